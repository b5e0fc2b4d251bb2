"""The work on one shard. It is the same in this process, in a worker and on a cluster."""

from __future__ import annotations

from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

from neuevent.annotation.confidence import at_least
from neuevent.annotation.document import Document
from neuevent.batch.job import Job, loaded
from neuevent.batch.messages import held_messages
from neuevent.batch.packing import pack
from neuevent.errors import InputError, NeueventError

if TYPE_CHECKING:
    from neuevent.model.model import Model

Shard = list[Document]

# What an odd document can set off. A lack of memory or a failing device is not its fault.
_DEFECTS = (ArithmeticError, AssertionError, LookupError, RecursionError, TypeError, ValueError)

# A Dask worker may have several threads, but it has one model and one logger.
_one_at_a_time = Lock()


class Result(NamedTuple):
    documents: int
    errors: list[str]  # one for each document that was skipped
    warnings: list[str]
    packed: bytes


class WorkerError(NeueventError):
    """A failure of the workers, which a second try may not meet."""


def predict_shard(job: Job, shard: Shard) -> Result:
    with _one_at_a_time, held_messages() as records:
        model = loaded(job)
        records.clear()  # `prepare` has shown what loading has to say
        documents, errors = _predicted(model, shard)
    if job.min_confidence:
        documents = [at_least(document, job.min_confidence) for document in documents]
    warnings = [record.getMessage() for record in records]
    return Result(len(documents), list(map(str, errors)), warnings, pack(documents, job.format))


def _predicted(model: Model, shard: Shard) -> tuple[list[Document], list[InputError]]:
    """A document that breaks the model is found by halving, or no run could get past it."""
    import torch

    # The order of a sum, and so its last digits, depends on the number of threads.
    torch.set_num_threads(1)
    errors: list[InputError] = []
    try:
        return model.predict_batch(shard, on_error=errors.append), errors
    except _DEFECTS as error:
        if len(shard) == 1:
            return [], [InputError(shard[0].id, f"the model failed on this document: {error!r}")]
    half = len(shard) // 2
    first, second = _predicted(model, shard[:half]), _predicted(model, shard[half:])
    return first[0] + second[0], first[1] + second[1]
