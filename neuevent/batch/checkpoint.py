"""The finished shards of a run, kept in a hidden folder until the output is whole.

A resumed run writes its output from the start, out of these. So no format has to be able to
continue a file, and the bytes are those of an undisturbed run.
"""

import json
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from neuevent.batch.shard import Result, Shard
from neuevent.errors import NeueventError

SUFFIX = ".neuevent-run"
# The workers of a killed run hold its lock for a moment longer.
LOCK_SECONDS = 5.0


class Checkpoint:
    """One file for each shard: a checksum, a line of JSON, and the packed documents."""

    def __init__(self, output: Path, folder: Path) -> None:
        self.scratch = folder / "output"
        self._output, self._shards = output, folder / "shards"
        self._facts: Mapping[str, Any] = {}

    @property
    def has_work(self) -> bool:
        return self._read(0) is not None

    def begin(self, facts: Mapping[str, Any], resume: bool) -> None:
        """`facts` holds all that the results depend on, each under its name in a refusal."""
        self._facts = json.loads(json.dumps(facts))
        if resume and (first := self._read(0)):
            for name, fact in self._facts.items():
                if first[0]["facts"].get(name) != fact:
                    raise self._changed(name)
        else:
            self.discard()
            self._shards.mkdir()

    def saved(self, number: int, shard: Shard | None) -> Result | None:
        """The result of the shard with this number. `shard` is None past the end of the input."""
        if (found := self._read(number)) is None:
            return None
        header, packed = found
        if shard is None or header["shard"] != _digest(shard):
            raise self._changed("the input")
        return Result(header["documents"], header["errors"], header["warnings"], packed)

    def save(self, number: int, shard: Shard, result: Result) -> None:
        header = {"facts": self._facts, "shard": _digest(shard), **result._asdict()}
        del header["packed"]
        content = json.dumps(header).encode() + b"\n" + result.packed
        self._path(number).write_bytes(_checksum(content) + b"\n" + content)

    def discard(self) -> None:
        shutil.rmtree(self._shards, ignore_errors=True)

    def _path(self, number: int) -> Path:
        return self._shards / f"{number:08}"

    def _read(self, number: int) -> tuple[dict[str, Any], bytes] | None:
        """A file cut short by a kill, a full disk or a power cut counts as missing."""
        if not self._path(number).exists():
            return None
        checksum, _, content = self._path(number).read_bytes().partition(b"\n")
        if checksum != _checksum(content):
            return None
        header, _, packed = content.partition(b"\n")
        return json.loads(header), packed

    def _changed(self, what: str) -> NeueventError:
        return NeueventError(
            f"cannot resume {self._output}: {what} has changed since the run began; "
            "to start again, pass --overwrite in place of --resume"
        )


@contextmanager
def open_checkpoint(output: Path, *, resume: bool, overwrite: bool) -> Iterator[Checkpoint]:
    """The folder outlives the block only if that fails and there is work to keep."""
    folder = _folder_for(output.resolve())
    folder.mkdir(parents=True, exist_ok=True)
    checkpoint = Checkpoint(output, folder)
    lock = FileLock(folder / "lock")
    try:
        lock.acquire(LOCK_SECONDS)
    except Timeout as error:
        raise NeueventError(f"another run is writing {output}") from error
    try:
        if checkpoint.has_work and not (resume or overwrite):
            raise NeueventError(
                f"{output} has an unfinished run; pass --resume to go on with it, "
                "or --overwrite to start again"
            )
        shutil.rmtree(checkpoint.scratch, ignore_errors=True)
        checkpoint.scratch.mkdir()
        yield checkpoint
        checkpoint.discard()
    finally:
        keep = checkpoint.has_work
        lock.release()
        if not keep:
            shutil.rmtree(folder, ignore_errors=True)


def _folder_for(output: Path) -> Path:
    """On the output's file system, which for a folder that exists may not be its parent's."""
    beside = output.parent / f".{output.name}{SUFFIX}"
    return output / SUFFIX if output.is_dir() and not beside.exists() else beside


def _checksum(content: bytes) -> bytes:
    return sha256(content).hexdigest().encode()


def _digest(shard: Shard) -> str:
    # A document's repr leaves its parse out.
    return sha256(repr([(document, document.parse) for document in shard]).encode()).hexdigest()
