"""Model directories: JSON beside safetensors, replaced whole or not at all."""

import json
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any

import torch
from safetensors import torch as safetensors

from neuevent.errors import ModelError

Tensors = dict[str, torch.Tensor]

SHIPPED = Path(__file__).parent / "shipped"


def write_part(folder: Path, name: str, facts: Mapping[str, Any], tensors: Tensors) -> None:
    """Write `NAME.safetensors`, and `NAME.json` with its checksum."""
    weights = safetensors.save({key: value.cpu().contiguous() for key, value in tensors.items()})
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.safetensors").write_bytes(weights)
    described = {**facts, "sha256": sha256(weights).hexdigest()}
    (folder / f"{name}.json").write_text(json.dumps(described) + "\n", "utf-8")


@contextmanager
def read_part(folder: Path, name: str, version: int) -> Iterator[tuple[dict[str, Any], Tensors]]:
    """Read what `write_part` wrote. Whatever the block finds missing or malformed is damage."""
    described, stored = folder / f"{name}.json", folder / f"{name}.safetensors"
    for path in (described, stored):
        if not path.is_file():
            raise ModelError(f"{folder} is not a whole {name} directory: {path.name} is missing")
    try:
        facts = json.loads(described.read_bytes())
        if facts["format"] > version:
            raise ModelError(
                f"{described} has format {facts['format']} and this release reads up to {version}; "
                "upgrade neuevent"
            )
        weights = stored.read_bytes()
        if sha256(weights).hexdigest() != facts["sha256"]:
            raise ModelError(
                f"{stored} is damaged: its checksum is not the one in {described.name}"
            )
        yield facts, safetensors.load(weights)
    except (ValueError, KeyError, TypeError, RuntimeError) as error:
        raise ModelError(f"{described} is damaged ({type(error).__name__}: {error})") from error


def check_replaceable(folder: Path, name: str) -> None:
    """Refuse to save over anything but an empty folder or what was saved the same way."""
    if not folder.exists():
        return
    ours = {f"{part}.{kind}" for part in (name, "analyser") for kind in ("json", "safetensors")}
    if not folder.is_dir():
        raise ModelError(f"{folder} is a file; give a directory to save the {name} in")
    if others := sorted(path.name for path in folder.iterdir() if path.name not in ours):
        raise ModelError(
            f"{folder} holds {others[0]}, which is no part of a saved {name}; choose another place"
        )


@contextmanager
def replacing(folder: Path, name: str) -> Iterator[Path]:
    """A new directory that takes the place of `folder` once the block has filled it."""
    check_replaceable(folder, name)
    folder = folder.resolve()
    folder.parent.mkdir(parents=True, exist_ok=True)
    scratch = Path(tempfile.mkdtemp(prefix=f".{folder.name}.", dir=folder.parent))
    new, old = scratch / "new", scratch / "old"
    try:
        new.mkdir()
        yield new
        if folder.exists():
            folder.rename(old)
        new.rename(folder)
    finally:
        if old.exists() and not folder.exists():
            old.rename(folder)
        shutil.rmtree(scratch)
