"""A whole run: first the shards that were saved, then the rest."""

from __future__ import annotations

import logging
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from itertools import chain, count
from typing import TYPE_CHECKING

from neuevent.annotation.document import Document
from neuevent.batch.job import Job
from neuevent.batch.packing import write_packed
from neuevent.batch.shard import Result, Shard
from neuevent.batch.workers import predicted
from neuevent.formats import Writer

if TYPE_CHECKING:
    from neuevent.batch.checkpoint import Checkpoint

logger = logging.getLogger(__name__)


def run(
    job: Job,
    items: Iterable[str | Document],
    writer: Writer,
    *,
    checkpoint: Checkpoint | None,
    jobs: int | None,
    scheduler: str | None,
    on_error: Callable[[str], None],
    on_progress: Callable[[int, bool], None],
) -> int:
    """Predict and write in the order of `items`, and return the number of documents written.

    After each shard, `on_progress` gets that number so far, and whether the shard was a saved one.
    """
    from neuevent.model.model import batches

    written = 0
    shown: set[str] = set()
    with closing(_results(job, batches(items), checkpoint, jobs, scheduler)) as results:
        for result, was_saved in results:
            for warning in result.warnings:
                if warning not in shown:
                    shown.add(warning)
                    logger.warning(warning)
            for error in result.errors:
                on_error(error)
            write_packed(result.packed, job.format, writer)
            written += result.documents
            on_progress(written, was_saved)
    return written


def _results(
    job: Job,
    shards: Iterator[Shard],
    checkpoint: Checkpoint | None,
    jobs: int | None,
    scheduler: str | None,
) -> Generator[tuple[Result, bool], None, None]:
    for start in count():
        shard = next(shards, None)
        if checkpoint is None or (saved := checkpoint.saved(start, shard)) is None:
            break
        yield saved, True
    if shard is None:
        return
    with closing(predicted(job, chain([shard], shards), jobs, scheduler)) as results:
        for number, (shard, result) in enumerate(results, start):
            if checkpoint is not None:
                checkpoint.save(number, shard, result)
            yield result, False
