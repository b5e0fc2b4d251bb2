"""Worker processes on this machine.

Each has a pipe of its own. The standard pools share one, and wait for ever if a worker is killed
while it sends a result.
"""

import multiprocessing
import os
import signal
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from threading import Thread
from typing import Any

from neuevent.batch.job import Job
from neuevent.batch.shard import Result, Shard, WorkerError, predict_shard


class Processes:
    def __init__(self, job: Job, count: int, start_method: str) -> None:
        context: Any = multiprocessing.get_context(start_method)
        self._processes: list[BaseProcess] = []
        self._idle: SimpleQueue[tuple[BaseProcess, Connection]] = SimpleQueue()
        self._couriers = ThreadPoolExecutor(count)
        # Ctrl-C reaches the workers too. They inherit this, and leave the message to their parent.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            for _ in range(count):
                ours, theirs = context.Pipe()
                process = context.Process(target=_serve, args=(job, theirs), daemon=True)
                process.start()
                theirs.close()
                self._processes.append(process)
                self._idle.put((process, ours))
        finally:
            signal.signal(signal.SIGINT, handler)

    def __len__(self) -> int:
        return len(self._processes)

    def submit(self, shard: Shard) -> Callable[[], Result]:
        return self._couriers.submit(self._exchange, shard).result

    def close(self) -> None:
        for process in self._processes:
            process.kill()
        self._couriers.shutdown(cancel_futures=True)
        for process in self._processes:
            process.join()

    def _exchange(self, shard: Shard) -> Result:
        process, connection = self._idle.get()
        try:
            connection.send(shard)
            answer = connection.recv()
        except (EOFError, OSError) as error:
            raise WorkerError(
                f"worker process {process.pid} died; if memory ran out, use fewer --jobs"
            ) from error
        finally:
            self._idle.put((process, connection))
        if isinstance(answer, Exception):
            raise answer
        return answer


def _serve(job: Job, connection: Connection) -> None:
    Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):  # the parent has gone
        while True:
            connection.send(_answer(job, connection.recv()))


def _answer(job: Job, shard: Shard) -> Result | Exception:
    try:
        return predict_shard(job, shard)
    except Exception as error:
        error.add_note(f"In a worker:\n{traceback.format_exc()}")
        return error


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
