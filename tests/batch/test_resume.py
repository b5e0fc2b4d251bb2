import multiprocessing
import os
import resource
import shutil
import signal
import sys
from contextlib import contextmanager
from functools import partial
from itertools import count
from unittest.mock import patch

import pytest

from neuevent.batch import checkpoint, workers
from neuevent.formats import OUTPUT_FORMATS, read_documents, write_documents
from neuevent.storage import SHIPPED
from tests.batch.running import (
    after_shard,
    interrupted,
    predict,
    predict_apart,
    tree,
    write_input,
)
from tests.examples import FILES, write


def kill():
    os.kill(os.getpid(), signal.SIGKILL)


def press_ctrl_c():
    os.killpg(0, signal.SIGINT)


def kill_a_worker():
    multiprocessing.active_children()[0].kill()


def fill_the_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))


@contextmanager
def killed_at_step(number):
    """Die just before the file operation with this number, from the last shard on."""
    steps = count()

    def watch(event, arguments):
        if event in ("os.rename", "os.remove", "os.rmdir") and next(steps) == number:
            kill()

    with after_shard(1, lambda: sys.addaudithook(watch)):
        yield


def counting_shards():
    return patch.object(workers, "predict_shard", wraps=workers.predict_shard)


@pytest.mark.parametrize(
    ("mishap", "code", "message"),
    [
        (kill, -signal.SIGKILL, None),
        (press_ctrl_c, 130, "Interrupted."),
        (kill_a_worker, 1, "Error: worker process"),
        (fill_the_disk, 1, "Error: no room for the output"),
    ],
)
def test_a_run_that_was_stopped_resumes(tmp_path, source, expected, mishap, code, message):
    out = tmp_path / "results/out.jsonl"
    arguments = source, "-o", out, "--jobs", 2
    ended, stderr = predict_apart(tmp_path / "log", partial(after_shard, 2, mishap), *arguments)
    assert ended == code
    if message:
        (line,) = stderr.splitlines()
        assert line.startswith(message)
        assert line.endswith("--resume")
    else:
        assert not stderr
    assert not out.exists()
    result = predict(*arguments, "--resume")
    assert (result.exit_code, result.stderr.splitlines()[0]) == (0, "Resuming")
    assert tree(out.parent) == {"out.jsonl": expected}


@pytest.mark.parametrize("existing", [False, True])
def test_a_kill_at_each_step_of_publishing(tmp_path, existing):
    def arguments(name):
        (tmp_path / name / ("out" if existing else "")).mkdir(parents=True, exist_ok=True)
        return "--text", "TRAF2 binds to CD40.", "-o", tmp_path / name / "out"

    predict(*arguments("whole"))
    for step in count():
        again = arguments(str(step))
        code, _ = predict_apart(tmp_path / "log", partial(killed_at_step, step), *again)
        assert predict(*again, "--resume").exit_code == 0
        assert tree(tmp_path / str(step)) == tree(tmp_path / "whole")
        if code == 0:
            break
    assert step > 3


@pytest.mark.parametrize("format", OUTPUT_FORMATS)
def test_every_format_resumes_to_the_same_bytes(tmp_path, source, expected, format):
    (tmp_path / "predicted.jsonl").write_bytes(expected)
    name = "out" if OUTPUT_FORMATS[format].folder else "out.gz"
    write_documents(read_documents(tmp_path / "predicted.jsonl"), tmp_path / "a" / name, format)
    arguments = source, "-o", tmp_path / "b" / name, "--format", format
    interrupted(*arguments, "--jobs", 1, shards=5)
    assert predict(*arguments, "--jobs", 2, "--resume").exit_code == 0
    assert tree(tmp_path / "b") == tree(tmp_path / "a")


def test_only_missing_and_damaged_shards_are_predicted_again(tmp_path, source, expected):
    arguments = source, "-o", tmp_path / "out.jsonl", "--jobs", 1
    interrupted(*arguments, shards=4)
    last = max(tmp_path.glob(".*/shards/*"))
    last.write_bytes(last.read_bytes()[:-1])
    with counting_shards() as resumed:
        predict(*arguments, "--resume")
    assert tree(tmp_path) == {"out.jsonl": expected}
    with counting_shards() as afresh:
        assert predict(*arguments, "--resume").exit_code == 0
    assert tree(tmp_path) == {"out.jsonl": expected}
    assert resumed.call_count == afresh.call_count - 3


def test_refuses_what_has_changed(tmp_path):
    source, out = write_input(tmp_path / "in.jsonl"), tmp_path / "results/out.jsonl"
    model = shutil.copytree(SHIPPED, tmp_path / "model")
    arguments = source, "-o", out, "--jobs", 1
    interrupted(*arguments)

    def refusal(*more):
        result = predict(*arguments, *more)
        assert result.exit_code == 1
        return result.stderr

    assert "has an unfinished run" in refusal()
    for option, value in [
        ("--min-confidence", 0.5),
        ("--format", "tsv"),
        ("--entity-type", "Chemical=Protein"),
        ("--encoding", "cp1252"),
    ]:
        assert f"{option} has changed" in refusal("--resume", option, value)
    (model / "model.json").write_text((model / "model.json").read_text() + " ")
    assert "the model or the version of neuevent has changed" in refusal("--resume", "-m", model)
    original = source.read_text()
    source.write_text(original + '{"text": "One more."}\n')
    assert "the input has changed" in refusal("--resume")

    source.write_text(original)
    shutil.copy(SHIPPED / "model.json", model)
    assert predict(*arguments, "--resume", "-m", model).stderr.startswith("Resuming")
    assert list(tree(out.parent)) == ["out.jsonl"]


def test_overwrite_drops_an_unfinished_run(tmp_path, source):
    out = tmp_path / "out.jsonl"
    interrupted(source, "-o", out, "--jobs", 1)
    assert predict("--text", "Other.", "-o", out, "--overwrite").exit_code == 0
    assert [content.count(b"\n") for content in tree(tmp_path).values()] == [1]


def test_a_pipe_is_compared_shard_by_shard(tmp_path, source, expected):
    arguments = "-o", tmp_path / "out.jsonl", "--jobs", 1, "--resume"
    text = source.read_text()
    interrupted(*arguments, input=text)
    for other in (text.replace("3-1", "x", 1), text.splitlines()[0]):
        assert "the input has changed" in predict(*arguments, input=other).stderr
    predict(*arguments, input=text)
    assert tree(tmp_path) == {"out.jsonl": expected}


def test_entities_are_input_and_gold_is_not(tmp_path):
    corpus = write(tmp_path / "corpus", FILES["standoff"]).parent
    arguments = corpus, "-o", tmp_path / "out.jsonl", "--resume"
    interrupted(*arguments, shards=1)
    given = (corpus / "101.a1").read_bytes()
    (corpus / "101.a1").write_text("")
    assert "the input has changed" in predict(*arguments).stderr
    (corpus / "101.a1").write_bytes(given)
    (corpus / "101.a2").unlink()
    assert predict(*arguments).stderr.startswith("Resuming")


def test_two_runs_cannot_share_an_output(tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoint, "LOCK_SECONDS", 0)
    with checkpoint.open_checkpoint(tmp_path / "out", resume=False, overwrite=False) as first:
        result = predict("--text", "Text.", "-o", tmp_path / "out", "--resume")
        assert first.scratch.is_dir()
    assert "another run is writing" in result.stderr
