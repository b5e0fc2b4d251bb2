import json
import os
import pty
import subprocess
import sys
import termios
from contextlib import suppress
from unittest.mock import patch

import pytest

from neuevent.model import directory
from tests.batch.running import predict, tree, write_input
from tests.examples import A1, FILES, PUBTATOR, citation, contents, pubmed, write

SENTENCE = "TRAF2 binds to CD40."


def records(*arguments, **options):
    result = predict(*arguments, "--format", "jsonl", **options)
    return [json.loads(line) for line in result.stdout.splitlines()]


def python(code, *arguments, **options):
    command = [sys.executable, "-c", f"from neuevent.cli import main\n{code}", *map(str, arguments)]
    return subprocess.Popen(command, text=True, **options)


def test_texts_are_printed():
    result = predict("--text", SENTENCE, "--text", "Nothing.")
    assert result.stdout.startswith(f"1\n  {SENTENCE}\n    Binding(")
    assert result.stdout.endswith("\n2\n  (no events)\n")
    assert (result.exit_code, result.stderr) == (0, "")


def test_a_pipe_is_the_default_input():
    assert "Binding" in predict(input=SENTENCE).stdout


def test_no_input_is_a_usage_error():
    with python("main()", "predict", stdin=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        assert "give an INPUT or --text" in process.stderr.read()
    assert process.returncode == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--resume"], "name one with -o"),
        (["--jobs", 0], "--jobs"),
        (["--jobs", 2, "--scheduler", "unused"], "--jobs is for this machine"),
        (["--entity-type", "Gene"], "is not OLD=NEW"),
        (["--entity-type", "Gene=Planet", "-o", "out"], "no entity type Planet; it knows Protein"),
        (["-m", ".", "-o", "out.jsonl"], "model.json is missing"),
    ],
)
def test_mistakes_leave_nothing_behind(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    result = predict("--text", SENTENCE, *arguments)
    assert result.exit_code
    assert message in result.stderr
    assert not tree(tmp_path)


def test_entity_types_can_be_mapped(tmp_path):
    a1 = "T1\tThing 0 5\tTRAF2\nT2\tThing 15 19\tCD40\n"
    text = write(tmp_path, {"a.txt": SENTENCE, "a.a1": a1})
    unmapped, mapped = predict(text), predict(text, "--entity-type", "Thing=Protein")
    assert "(no events)" in unmapped.stdout
    assert "--entity-type Thing=Protein" in unmapped.stderr
    assert "Binding" in mapped.stdout
    assert not mapped.stderr


def test_min_confidence(tmp_path):
    def confidences(*options):
        found = records(write_input(tmp_path / "in.jsonl"), "--jobs", 1, *options)
        return sorted(event["confidence"] for record in found for event in record["events"])

    every = confidences()
    kept = confidences("--min-confidence", every[len(every) // 2])
    assert 0 < len(kept) < len(every)
    assert kept[0] >= every[len(every) // 2]


def test_trust_is_passed_on_only_when_given():
    with patch.object(directory, "load", return_value=directory.load(None, "cpu")) as load:
        predict("--text", SENTENCE)
        predict("--text", SENTENCE, "--trust-code")
    assert [call.kwargs for call in load.call_args_list] == [
        {"trust_code": on} for on in (False, True)
    ]


def test_pubmed_updates_apply_across_files(tmp_path):
    write(tmp_path, {"a.xml": pubmed(citation(1), citation(2))})
    write(tmp_path, {"b.xml": pubmed(citation(1, title=SENTENCE))})
    found = records(tmp_path / "a.xml", tmp_path / "b.xml")
    assert [record["id"] for record in found] == ["2", "1"]
    assert found[1]["text"].startswith(SENTENCE)


def test_a_bad_document_is_skipped(tmp_path):
    source = write(tmp_path, {"in.jsonl": '{"text": "One."}\n{"text"\n{"text": "Two."}\n'})
    result = predict(source, "-o", tmp_path / "out.jsonl")
    assert result.exit_code == 1
    assert "in.jsonl:2" in result.stderr
    assert "skipped: 1; the rest were written" in result.stderr
    before = tree(tmp_path)
    assert sorted(before) == ["in.jsonl", "out.jsonl"]
    assert before["out.jsonl"].count(b"\n") == 2

    assert predict("-o", tmp_path / "out.jsonl", "--overwrite", input=b"\xff\0").exit_code == 1
    assert tree(tmp_path) == before


def test_results_are_replaced_only_when_asked(tmp_path):
    out = tmp_path / "out"
    predict("--text", SENTENCE, "-o", out)
    assert "--overwrite" in predict("-o", out, input=PUBTATOR).stderr
    assert sorted(contents(out)) == ["1.a1", "1.a2", "1.txt"]
    predict("-o", out, "--overwrite", input=PUBTATOR)
    assert sorted(contents(out)) == ["101.a1", "101.a2", "101.txt"]


def test_gold_is_never_opened(tmp_path):
    gold = write(tmp_path / "gold", FILES["standoff"]).parent
    opened = []
    watching = [True]
    sys.addaudithook(lambda event, what: watching and event == "open" and opened.append(what[0]))
    predict(gold, "-o", tmp_path / "a")
    watching.clear()
    assert str(gold / "101.a1") in map(str, opened)
    assert str(gold / "101.a2") not in map(str, opened)
    (gold / "101.a2").unlink()
    predict(gold, "-o", tmp_path / "b")
    assert contents(tmp_path / "a") == contents(tmp_path / "b")
    assert contents(tmp_path / "a")["101.a1"] == A1.encode()


def test_events_in_the_input_change_nothing(tmp_path):
    (record,) = records("--text", SENTENCE)
    planted = json.loads(json.dumps(record).replace("Binding", "Planted"))
    assert records(input=json.dumps(planted) + "\n")[0]["events"] == record["events"]


@pytest.mark.parametrize("flag", ["--overwrite", "--resume"])
@pytest.mark.parametrize(
    ("given", "output"),
    [("gold", "gold"), ("in.jsonl", "gold"), ("gold", "gold/101.txt"), ("in.jsonl", "in.jsonl")],
)
def test_inputs_and_gold_are_never_overwritten(tmp_path, given, output, flag):
    write(tmp_path / "gold", FILES["standoff"])
    write_input(tmp_path / "in.jsonl")
    before = tree(tmp_path)
    result = predict(tmp_path / given, "-o", tmp_path / output, flag)
    assert "choose another output" in result.stderr
    assert tree(tmp_path) == before


def test_a_file_on_stdin_is_an_input_too(tmp_path):
    source = write_input(tmp_path / "in.jsonl")
    arguments = "predict", "-o", source, "--overwrite"
    with (
        source.open() as stdin,
        python("main()", *arguments, stdin=stdin, stderr=subprocess.PIPE) as process,
    ):
        assert "would overwrite the input" in process.stderr.read()


def test_help_needs_no_torch():
    code = """
import sys
for arguments in ["--help"], ["predict", "--help"]:
    main(arguments, standalone_mode=False)
sys.exit("torch" in sys.modules)
"""
    assert python(code, stdout=subprocess.DEVNULL).wait() == 0


def test_progress_on_a_terminal(tmp_path):
    source = write_input(tmp_path / "in.jsonl")
    source.write_text(source.read_text() + "{\n")
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 100))
    code = "from neuevent.model import model; model.BATCH_CHARACTERS = 200; main()"
    arguments = "predict", source, "-o", tmp_path / "out.jsonl", "--jobs", 1
    shown = b""
    with python(code, *arguments, stderr=theirs, env=os.environ | {"TQDM_MININTERVAL": "0"}):
        os.close(theirs)
        with suppress(OSError):  # how Linux ends a terminal
            while piece := os.read(ours, 4096):
                shown += piece
    os.close(ours)
    lines = shown.decode().splitlines()
    assert any(
        "of about 16 documents" in line and "/s" in line and "left" in line for line in lines
    )
    assert any(line.startswith(f"Error: {source}:17") for line in lines)
