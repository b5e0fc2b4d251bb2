"""Choosing who predicts, and getting their results in the order of the input."""

import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from itertools import chain, islice
from typing import Protocol

from neuevent.batch.job import Job
from neuevent.batch.shard import Result, Shard, predict_shard

# Each holds a CUDA context and a copy of the model on the device.
GPU_JOBS = 4
# A forked worker is ready at once. A spawned one must first import torch and load the model.
SHARDS_WORTH_WORKERS = {"fork": 2, "spawn": 8}
# Enough to keep workers busy behind a slow shard. It also bounds the memory.
SHARDS_AHEAD_PER_WORKER = 3

Results = Generator[tuple[Shard, Result], None, None]


class Workers(Protocol):
    def __len__(self) -> int: ...

    def submit(self, shard: Shard) -> Callable[[], Result]:
        """Start on a shard. The function that is returned waits for the result."""

    def close(self) -> None: ...


def predicted(
    job: Job, shards: Iterator[Shard], jobs: int | None, scheduler: str | None
) -> Results:
    if scheduler is not None:
        from neuevent.batch.cluster import Cluster

        return _in_order(Cluster(job, scheduler), shards)
    method = start_method(job)
    first = list(islice(shards, SHARDS_WORTH_WORKERS[method]))
    count = 1
    if len(first) == SHARDS_WORTH_WORKERS[method]:
        count = jobs or default_jobs(job)
        first += islice(shards, max(count - len(first), 0))
        count = min(count, len(first))
    shards = chain(first, shards)
    if count == 1:
        return ((shard, predict_shard(job, shard)) for shard in shards)
    from neuevent.batch.processes import Processes

    return _in_order(Processes(job, count, method), shards)


def start_method(job: Job) -> str:
    """CUDA does not survive a fork, nor do the system libraries of macOS."""
    return "fork" if sys.platform == "linux" and job.device == "cpu" else "spawn"


def default_jobs(job: Job) -> int:
    from joblib import cpu_count  # heeds the affinity mask and a container's quota

    return cpu_count() if job.device == "cpu" else min(cpu_count(), GPU_JOBS)


def _in_order(workers: Workers, shards: Iterator[Shard]) -> Results:
    pending: deque[tuple[Shard, Callable[[], Result]]] = deque()
    with closing(workers):
        while True:
            room = SHARDS_AHEAD_PER_WORKER * max(len(workers), 1) - len(pending)
            pending.extend((shard, workers.submit(shard)) for shard in islice(shards, max(room, 0)))
            if not pending:
                return
            shard, wait = pending.popleft()
            yield shard, wait()
