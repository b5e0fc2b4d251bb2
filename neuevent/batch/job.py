"""What every worker is told, and the model that it loads from that."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from neuevent.batch.interpreter import starting_up
from neuevent.errors import ModelError, NeueventError

if TYPE_CHECKING:
    from neuevent.model.model import Model


@dataclass(frozen=True)
class Job:
    model: Path | None
    fingerprint: str
    device: str
    trust_code: bool
    entity_types: tuple[tuple[str, str], ...]
    min_confidence: float
    format: str
    # A model gives some warnings only once, so a worker that outlives a run must not reuse it.
    run: bytes = field(default_factory=lambda: os.urandom(8))


def prepare(
    model: Path | None,
    *,
    device: str,
    trust_code: bool,
    entity_types: Mapping[str, str],
    min_confidence: float,
    format: str,
) -> Job:
    """Load the model here, so that a mistake shows before any input is read."""
    with starting_up():
        from neuevent.learning.devices import choose_device

        job = Job(
            model and model.absolute(),
            _fingerprint(model),
            str(choose_device(device)),
            trust_code,
            tuple(sorted(entity_types.items())),
            min_confidence,
            format,
        )
        loaded(job)
    return job


@lru_cache(maxsize=2)
def loaded(job: Job) -> Model:
    with starting_up():
        import torch

        from neuevent.model.directory import load

        # A process whose thread pool has started cannot be forked safely.
        torch.set_num_threads(1)
        model = load(job.model, job.device, trust_code=job.trust_code)
    if _fingerprint(job.model) != job.fingerprint:
        raise ModelError(
            f"a worker finds another {job.model or 'shipped model'}, or another version of "
            "neuevent, than the run began with"
        )
    known = model.schema.entity_types
    for old, new in job.entity_types:
        if new not in known:
            raise NeueventError(
                f"--entity-type {old}={new}: the model has no entity type {new}; "
                f"it knows {', '.join(known) or 'none'}"
            )
        model.entity_types[old] = new
    return model


def _fingerprint(model: Path | None) -> str:
    """Each JSON file holds the checksum of its weights. `load` reports one that is missing."""
    from neuevent.storage import SHIPPED

    digest = sha256(version("neuevent").encode())
    for name in ("model.json", "analyser.json"):
        if (path := (model or SHIPPED) / name).is_file():
            digest.update(path.read_bytes())
    return digest.hexdigest()
