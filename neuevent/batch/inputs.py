"""What can be known of the inputs before their documents are read."""

import io
import os
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from hashlib import file_digest, sha256
from itertools import filterfalse
from pathlib import Path

from neuevent.batch.messages import held_messages
from neuevent.errors import InputError
from neuevent.formats import read_documents
from neuevent.formats.sources import Source, find_sources, is_archive, is_pipe, split_name

_GOLD_SUFFIX = ".a2"
_SAMPLE_BYTES = 1 << 18
_SAMPLE_FILES = 3


def input_digest(inputs: Sequence[Path], texts: Sequence[str]) -> str:
    """A checksum of names and contents, so a file may be copied or touched. Pipes are left out."""
    digest = sha256(ascii(tuple(texts)).encode())
    for source in _files(inputs):
        names = {source.name, *(companion.name for companion in source.companions.values())}
        for name in sorted(filterfalse(is_pipe, names)):
            if split_name(name)[1] != _GOLD_SUFFIX:
                digest.update(os.fsencode(os.path.basename(name)))
                with suppress(OSError), open(name, "rb") as file:
                    digest.update(file_digest(file, "sha256").digest())
    return digest.hexdigest()


def estimated_documents(inputs: Sequence[Path], format: str | None, encoding: str) -> int | None:
    """A guess from the beginnings of a few files of each kind. Pipes and archives allow none."""
    if any(is_pipe(path) or is_archive(path) for path in inputs):
        return None
    total = 0.0
    kinds: dict[tuple[str, bool], list[str]] = defaultdict(list)
    for source in _files(inputs):
        if source.companions:
            total += 1
        elif not is_pipe(source.name):
            kinds[source.suffix, source.name.endswith(".gz")].append(source.name)
    with suppress(OSError):
        for names in kinds.values():
            sample = names[:: len(names) // _SAMPLE_FILES + 1]
            counts = [_documents_in(name, format, encoding) for name in sample]
            if set(counts) == {1}:
                total += len(names)
            elif size := sum(map(os.path.getsize, sample)):
                total += sum(counts) * sum(map(os.path.getsize, names)) / size
        return round(total) or None
    return None


def _files(inputs: Sequence[Path]) -> Iterator[Source]:
    """An archive counts as one file. Errors wait for the real reading."""
    for path in filterfalse(is_pipe, inputs):
        if is_archive(path) and path.is_file():
            yield Source(str(path), io.BytesIO)
        else:
            with suppress(InputError):
                yield from find_sources(path)


def _documents_in(name: str, format: str | None, encoding: str) -> float:
    with open(name, "rb") as file:
        head = file.read(_SAMPLE_BYTES)
    with tempfile.TemporaryDirectory() as folder, held_messages():
        sample = Path(folder, "".join(split_name(name)))
        with (
            suppress(InputError),  # a gzipped head ends too soon
            Source(name, lambda: io.BytesIO(head)).open() as stream,
            sample.open("wb") as copy,
        ):
            copy.writelines(iter(stream.read1, b""))
        documents = read_documents(
            sample, format=format, answers=False, encoding=encoding, on_error=lambda error: None
        )
        count = sum(1 for _ in documents)
    return count * os.path.getsize(name) / len(head) if count > 1 else count
