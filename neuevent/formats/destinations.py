"""Where results go: whole or not at all, and never over an input or gold annotation."""

import os
import secrets
import shutil
import sys
import tarfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from neuevent.errors import NeueventError
from neuevent.formats.registry import INPUT_FORMATS
from neuevent.formats.sources import (
    ANNOTATION_SUFFIXES,
    COMPANION_SUFFIXES,
    STDIN,
    TEXT_SUFFIX,
    is_archive,
    is_pipe,
    split_name,
)

# Lists the files that neuevent wrote in a folder. Nothing else tells them from gold annotation.
MANIFEST = ".neuevent-output"

_READABLE = {suffix for format in INPUT_FORMATS.values() for suffix in format.suffixes}


class OutputError(NeueventError):
    """An output that cannot or must not be written."""


def is_stream(path: Path | None) -> bool:
    """Standard output, a pipe or a device: what is written there cannot be taken back."""
    return path is None or str(path) == STDIN or (path.exists() and is_pipe(path))


@contextmanager
def output_file(
    path: Path | None, overwrite: bool, inputs: Sequence[Path], scratch: Path | None
) -> Iterator[IO[bytes]]:
    """A binary stream for `path`, or for standard output. The file appears only on success."""
    if path is None:
        sys.stdout.flush()
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    if path.is_dir():
        raise OutputError(f"{path} is a folder, and this format is one file; name the file")
    if is_stream(path):
        with path.open("wb") as stream:
            yield stream
        return
    _check_file(path, overwrite, inputs)
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = _partial_in(scratch or path.parent)
    try:
        with partial.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


class Folder:
    """An output folder's new files, which stay out of sight until all are written."""

    def __init__(self, path: Path, staging: Path, earlier: set[str]) -> None:
        self._path, self._staging, self._earlier = path, staging, earlier
        self._merging = path.exists()

    def has(self, name: str) -> bool:
        return os.path.exists(os.path.join(self._staging, name))

    def add(self, name: str, content: bytes) -> None:
        if self._merging and name not in self._earlier and os.path.lexists(self._path / name):
            raise _not_ours(self._path / name)
        with open(os.path.join(self._staging, name), "xb") as file:
            file.write(content)

    def publish(self) -> None:
        names = set(os.listdir(self._staging))
        if not self._merging:
            self._write_manifest(self._staging, names)
            self._staging.rename(self._path)
            return
        # The manifest covers old and new files alike while they are mixed, in case of a kill.
        self._write_manifest(self._path, names | self._earlier)
        for name in names:
            (self._staging / name).replace(self._path / name)
        for name in self._earlier - names:
            (self._path / name).unlink(missing_ok=True)
        self._write_manifest(self._path, names)

    def _write_manifest(self, folder: Path, names: set[str]) -> None:
        partial = _partial_in(self._staging)
        partial.write_bytes(b"".join([os.fsencode(name) + b"\n" for name in sorted(names)]))
        partial.replace(folder / MANIFEST)


@contextmanager
def output_folder(
    path: Path, overwrite: bool, inputs: Sequence[Path], scratch: Path | None
) -> Iterator[Folder]:
    """With `overwrite`, the new files replace all that neuevent wrote in `path` before."""
    earlier = _check_folder(path, overwrite, inputs) if path.exists() else set()
    path = path.resolve()
    staging = _partial_in(scratch or (path if path.exists() else path.parent))
    staging.mkdir(parents=True)
    try:
        folder = Folder(path, staging, earlier)
        yield folder
        folder.publish()
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _partial_in(folder: Path) -> Path:
    return folder / f".neuevent-partial-{secrets.token_hex(6)}"


def _existing(inputs: Sequence[Path]) -> list[Path]:
    # Standard input may be a file too, as in `< a.jsonl`.
    paths = [Path("/dev/stdin" if str(path) == STDIN else path) for path in inputs]
    return [path for path in paths if os.path.exists(path)]


def _check_file(path: Path, overwrite: bool, inputs: Sequence[Path]) -> None:
    if not path.exists():
        return
    stem, suffix = split_name(path.resolve().name)
    for given in _existing(inputs):
        inside = given.is_dir() and path.resolve().is_relative_to(given.resolve())
        if path.samefile(given) or (inside and suffix in _READABLE):
            raise _is_input(path, given)
    beside = [path.resolve().with_name(stem + other) for other in ANNOTATION_SUFFIXES]
    annotated = suffix == TEXT_SUFFIX and any(other.exists() for other in beside)
    if annotated or suffix in COMPANION_SUFFIXES or _is_corpus_archive(path):
        raise _not_ours(path)
    if path.stat().st_size and not overwrite:
        raise OutputError(f"{path} exists; pass --overwrite to replace it")


def _is_corpus_archive(path: Path) -> bool:
    """A submission holds `.a2` files alone."""
    if not is_archive(path):
        return False
    try:
        with tarfile.open(path) as archive:
            return any(member.isfile() and not member.name.endswith(".a2") for member in archive)
    except (tarfile.TarError, EOFError):
        return False


def _check_folder(path: Path, overwrite: bool, inputs: Sequence[Path]) -> set[str]:
    """The files in an existing folder that may be replaced."""
    if not path.is_dir():
        raise OutputError(f"{path} is a file, and this format is a folder of files")
    names = set(os.listdir(path))
    listed = (path / MANIFEST).read_bytes().split(b"\n") if MANIFEST in names else []
    earlier = names & {os.fsdecode(name) for name in listed}
    for given in _existing(inputs):
        real = given.resolve()
        reads_results = (earlier and path.resolve().is_relative_to(real)) or (
            real.name in earlier and real.parent.samefile(path)
        )
        if path.samefile(given) or reads_results:
            raise _is_input(path, given)
    for name in sorted(names - earlier):
        if split_name(name)[1] in ANNOTATION_SUFFIXES and not name.startswith("."):
            raise _not_ours(path / name)
    if earlier and not overwrite:
        raise OutputError(f"{path} already holds results; pass --overwrite to replace them")
    return earlier


def _is_input(path: Path, given: Path) -> OutputError:
    return OutputError(f"writing {path} would overwrite the input {given}; choose another output")


def _not_ours(path: Path) -> OutputError:
    return OutputError(
        f"{path} exists and may be an input or gold annotation, which even --overwrite does not "
        "replace; choose another output"
    )
