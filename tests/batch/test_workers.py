import json
import logging
import os
import pickle
import zlib
from unittest.mock import patch

import pytest

from neuevent.batch import processes, workers
from neuevent.batch.job import Job
from neuevent.batch.packing import write_packed
from neuevent.errors import NeueventError
from neuevent.model.model import Model
from tests.batch.running import predict, write_input


def before_each_batch(action):
    original = Model.predict_batch

    def predict_batch(self, documents, **options):
        action(documents)
        return original(self, documents, **options)

    return patch.object(Model, "predict_batch", predict_batch)


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_results_do_not_depend_on_jobs(source, expected, method):
    with (
        patch.object(workers, "start_method", lambda job: method),
        patch.object(processes, "Processes", wraps=processes.Processes) as pool,
    ):
        assert predict(source, "--format", "jsonl", "--jobs", 2).stdout_bytes == expected
    assert pool.call_args.args[1:] == (2, method)
    ids = [
        [json.loads(line)["id"] for line in lines.splitlines()]
        for lines in (expected, source.read_bytes())
    ]
    assert ids[0] == ids[1]


def test_no_more_workers_than_shards(tmp_path):
    with patch.object(processes, "Processes", wraps=processes.Processes) as pool:
        predict("--text", "TRAF2 binds to CD40.", "--jobs", 8)
        assert not pool.called
        predict(*["--text", "TRAF2 binds to CD40. " * 10] * 3, "--jobs", 8)
        assert pool.call_args.args[1] == 3


def test_a_gpu_gets_a_few_spawned_workers():
    cpu, gpu = (Job(None, "", device, False, (), 0, "jsonl") for device in ("cpu", "cuda"))
    with patch("joblib.cpu_count", return_value=64):
        assert (workers.default_jobs(cpu), workers.default_jobs(gpu)) == (64, workers.GPU_JOBS)
    assert workers.start_method(gpu) == "spawn"


def test_only_a_few_shards_are_read_ahead():
    class Echo(list):
        def submit(self, shard):
            return lambda: shard

        def close(self):
            pass

    shards = iter(range(1000))
    results = workers._in_order(Echo("ab"), shards)
    assert [next(results)[1] for _ in range(10)] == list(range(10))
    assert next(shards) <= 10 + 2 * workers.SHARDS_AHEAD_PER_WORKER


def test_warnings_of_workers_are_shown_once(source):
    def warn(documents):
        logging.getLogger("neuevent.model").warning("100% the same")
        logging.getLogger("neuevent.model").warning("from %d", os.getpid())

    with before_each_batch(warn):
        lines = predict(source, "--jobs", 2).stderr.splitlines()
    assert lines.count("Warning: 100% the same") == 1
    assert len(lines) == 3
    assert f"Warning: from {os.getpid()}" not in lines


def test_a_document_that_breaks_the_model_costs_no_other(tmp_path):
    def fail(documents):
        if any(document.id == "3-5" for document in documents):
            raise IndexError("out of range")

    with before_each_batch(fail):
        result = predict(write_input(tmp_path / "in.jsonl"), "--format", "jsonl", "--jobs", 2)
    ids = [json.loads(line)["id"] for line in result.stdout.splitlines()]
    assert ids == [f"3-{number}" for number in range(16) if number != 5]
    assert result.exit_code == 1
    assert "3-5: the model failed on this document: IndexError" in result.stderr


def test_a_mistake_that_a_worker_finds_is_one_message(source):
    def fail(documents):
        raise NeueventError("no entities")

    with before_each_batch(fail):
        result = predict(source, "--jobs", 2)
    assert (result.exit_code, result.stderr) == (1, "Error: no entities\n")


def test_a_saved_shard_cannot_run_code():
    with pytest.raises(pickle.UnpicklingError, match="no part of a document"):
        write_packed(zlib.compress(pickle.dumps([print])), "standoff", None)
