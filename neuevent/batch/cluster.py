"""Workers on a Dask cluster. Shards and results travel through Dask, and need no shared disk."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from neuevent.batch.job import Job
from neuevent.batch.shard import Result, Shard, WorkerError, predict_shard
from neuevent.errors import NeueventError

try:
    from distributed import Client, Future
except ImportError as error:
    raise NeueventError("--scheduler needs Dask: pip install 'neuevent[dask]'") from error

logger = logging.getLogger(__name__)


class Cluster:
    def __init__(self, job: Job, address: str) -> None:
        self._job, self._address = job, address
        self._submitted = 0
        # Its failures reach the user as one message.
        for name in ("distributed", "distributed.client"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
        with self._failures():
            self._client = Client(address, set_as_default=False)
        if not len(self):
            logger.info("Waiting for workers to join %s", address)

    def __len__(self) -> int:
        with self._failures():
            return len(self._client.nthreads())

    def submit(self, shard: Shard) -> Callable[[], Result]:
        self._submitted += 1
        # As an argument, Dask would search every document for tasks.
        task = partial(predict_shard, self._job, shard)
        with self._failures():
            future = self._client.submit(
                task,
                key=f"neuevent-{self._job.run.hex()}-{self._submitted}",
                priority=-self._submitted,  # the output waits for the earliest shard
            )
        return partial(self._result, future)

    def close(self) -> None:
        self._client.close()

    def _result(self, future: Future) -> Result:
        with self._failures():
            return future.result()

    @contextmanager
    def _failures(self) -> Iterator[None]:
        try:
            yield
        except NeueventError:
            raise
        except Exception as error:
            cause = f"{type(error).__name__}: {error}".partition("\n")[0].rstrip(".")
            raise WorkerError(f"the Dask cluster at {self._address} failed ({cause})") from error
