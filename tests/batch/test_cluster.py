"""A real scheduler and real workers, on loopback."""

import subprocess
import sys
from contextlib import contextmanager

import dask
from distributed import Client

from tests.batch.running import after_shard, interrupted, predict, tree, wait_until

LOOPBACK = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"


@contextmanager
def started(program, *arguments):
    command = [sys.executable, "-m", f"distributed.cli.dask_{program}", *LOOPBACK]
    with subprocess.Popen([*command, *map(str, arguments)], stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


def loads():
    from neuevent.batch.job import loaded

    return loaded.cache_info().misses


def test_a_cluster_loses_a_worker_and_then_its_scheduler(tmp_path, source, expected):
    file = tmp_path / "scheduler.json"
    worker = "--scheduler-file", file, "--no-nanny", "--nthreads", 2, "--local-directory", tmp_path
    with (
        started("scheduler", "--port", 0, "--scheduler-file", file) as scheduler,
        started("worker", *worker) as doomed,
        Client(scheduler_file=str(file), set_as_default=False) as client,
    ):
        cluster = "--scheduler", client.scheduler.address
        client.wait_for_workers(1, timeout=120)
        with started("worker", *worker):
            client.wait_for_workers(2, timeout=120)

            def kill_a_worker():
                # Results that the run has not fetched yet go down with it.
                wait_until(lambda: all(client.has_what().values()))
                doomed.kill()

            with after_shard(1, kill_a_worker):
                result = predict(source, "-o", tmp_path / "a/out.jsonl", *cluster)
            assert (result.exit_code, doomed.wait()) == (0, -9)
            assert tree(tmp_path / "a") == {"out.jsonl": expected}
            assert list(client.run(loads).values()) == [1]

            arguments = source, "-o", tmp_path / "b/out.jsonl"
            interrupted(*arguments, "--jobs", 1)
            with after_shard(4, scheduler.kill), quick_to_give_up():
                result = predict(*arguments, *cluster, "--resume")
                client.close()
    assert result.exit_code == 1
    _, message = result.stderr.splitlines()
    assert message.startswith(f"Error: the Dask cluster at {cluster[1]} failed")
    assert message.endswith("--resume")

    with quick_to_give_up():
        assert "Error: the Dask cluster at" in predict(*arguments, *cluster, "--resume").stderr
    assert predict(*arguments, "--resume", "--jobs", 1).stderr.startswith("Resuming")
    assert tree(tmp_path / "b") == {"out.jsonl": expected}


def quick_to_give_up():
    return dask.config.set({"distributed.comm.timeouts.connect": "3s"})


def test_without_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, "neuevent.batch.cluster", raising=False)
    assert "neuevent[dask]" in predict("--text", "Text.", "--scheduler", "unused").stderr
