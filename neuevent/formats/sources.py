"""The files behind an input, whether it is a file, a folder, an archive or standard input."""

from __future__ import annotations

import gzip
import io
import os
import shutil
import sys
import tarfile
import tempfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path, PurePath, PurePosixPath
from typing import IO, Any

from neuevent.errors import InputError
from neuevent.formats.limits import MAX_RECORD_SIZE, too_long

STDIN = "-"
ARCHIVE_SUFFIXES = (".tar.gz", ".tgz", ".tar")
TEXT_SUFFIX = ".txt"
ANNOTATION_SUFFIXES = (".a1", ".a2", ".ann")
COMPANION_SUFFIXES = (*ANNOTATION_SUFFIXES, ".conllu")
HEAD_SIZE = 1 << 16

_DAMAGE = (OSError, EOFError, zlib.error, tarfile.TarError)


@dataclass
class Options:
    """What the caller asked of the readers, and what they note down for the closing warnings."""

    answers: bool = True
    encoding: str = "utf-8"
    on_misplaced: Callable[[InputError], None] | None = None
    dropped: Counter[str] = field(default_factory=Counter)
    # A pass of its own over the inputs' files in one format, for a reader that must look ahead.
    sources_in: Callable[[str], Iterable[Source]] = lambda format: ()
    pubmed_history: Any = None
    cleanup: ExitStack = field(default_factory=ExitStack)  # closed after the last input

    def drop_answer(self, kind: str, count: int = 1) -> None:
        """Count something that only a caller who wants the answers would miss."""
        if self.answers and count:
            self.dropped[kind] += count


@dataclass(frozen=True)
class Source:
    """One file. `companions` are the annotation files that share its stem, by suffix."""

    name: str
    opener: Callable[[], IO[bytes]]
    companions: Mapping[str, Source] = field(default_factory=dict)

    @cached_property
    def stem(self) -> str:
        return split_name(self.name)[0]

    @cached_property
    def suffix(self) -> str:
        return split_name(self.name)[1]

    @contextmanager
    def open(self) -> Iterator[io.BufferedReader[Any]]:
        """The file's bytes, unzipped. `peek` gives the first `HEAD_SIZE` of them."""
        try:
            with self.opener() as raw:
                stream = _buffered(raw)
                if stream.peek().startswith(b"\x1f\x8b"):
                    stream = _buffered(gzip.GzipFile(fileobj=stream))
                yield stream
        except _DAMAGE as error:
            raise _unreadable(self.name, error) from error

    def reading(self, stream: IO[bytes]) -> Source:
        """This file, read from a stream that is open already."""
        return replace(self, opener=lambda: stream)

    @contextmanager
    def open_text(self, encoding: str, newline: str | None = None) -> Iterator[IO[str]]:
        with self.open() as stream:
            try:
                yield io.TextIOWrapper(stream, encoding, newline=newline)
            except UnicodeError as error:
                cause = f"is not {encoding} text; name its encoding with --encoding"
                raise InputError(self.name, cause) from error

    def text(self, encoding: str, limit: int) -> str:
        """The whole file exactly as written, line endings and byte order mark included."""
        with self.open_text(encoding, newline="") as stream:
            pieces = []
            size = 0
            while piece := stream.read(HEAD_SIZE):
                pieces.append(_without_nul(piece))
                size += len(piece)
                if size > limit:
                    raise too_long(self.name, "the file", limit)
        return "".join(pieces)

    def lines(self, encoding: str) -> Iterator[tuple[int, str]]:
        """The numbered lines that are not blank, without their endings."""
        with self.open_text(encoding) as stream:
            for number, line in enumerate(iter(partial(stream.readline, MAX_RECORD_SIZE), ""), 1):
                if len(line) == MAX_RECORD_SIZE:
                    raise too_long(self.name, "the line", MAX_RECORD_SIZE, number)
                # Files joined with `cat` have a byte order mark in the middle too.
                line = _without_nul(line).lstrip("\ufeff").rstrip("\n")
                if line.strip():
                    yield number, line


def split_name(name: str) -> tuple[str, str]:
    """The stem and lower-case suffix of a file name, looking past `.gz`."""
    base = os.path.basename(name)
    stem, suffix = os.path.splitext(base[:-3] if base.lower().endswith(".gz") else base)
    return stem, suffix.lower()


def is_archive(path: str | PurePath) -> bool:
    return str(path).lower().endswith(ARCHIVE_SUFFIXES)


def forget_members(archive: Any) -> None:
    """`tarfile` remembers every member, which would make memory grow with the archive."""
    archive.members.clear()


def is_collection(path: str | Path) -> bool:
    return os.path.isdir(path) or is_archive(path)


def find_sources(path: str | Path) -> Iterator[Source]:
    """The files of one input, each `.txt` with its companions. Use each before taking the next."""
    if str(path) == STDIN:
        yield Source("stdin", lambda: sys.stdin.buffer)
    elif not os.path.exists(path):
        raise InputError(path, "no such file or folder")
    elif os.path.isdir(path):
        yield from _folder_sources(str(path))
    elif is_archive(path):
        yield from _archive_sources(str(path))
    else:
        yield _named_source(str(path))


def is_pipe(path: str | Path) -> bool:
    return str(path) == STDIN or not (os.path.isfile(path) or os.path.isdir(path))


@contextmanager
def copied(source: Source) -> Iterator[Source]:
    """A scratch copy of a source, which can be read more than once."""
    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, "copy")
        with source.open() as stream, open(path, "wb") as copy:
            shutil.copyfileobj(stream, copy)
        yield replace(source, opener=partial(io.FileIO, path))


def _without_nul(text: str) -> str:
    """Binary files, and UTF-16 with no byte order mark, often decode as UTF-8 all the same."""
    if "\0" in text:
        raise UnicodeError
    return text


def _buffered(stream: Any) -> io.BufferedReader[Any]:
    return io.BufferedReader(stream, HEAD_SIZE)


def _unreadable(name: str, error: Exception) -> InputError:
    return InputError(name, f"cannot be read: {_first_line(error)}")


def _first_line(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).partition("\n")[0].rstrip(":")


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "__MACOSX")) and name not in (".", "..")


def _file_source(path: str) -> Source:
    return Source(path, partial(io.FileIO, path))


def _grouped(names: list[str], source_of: Callable[[str], Source]) -> Iterator[Source]:
    """One source for each text and its companions, and one for every other file, sorted."""
    families: dict[tuple[str, str], dict[str, str]] = {}
    for name in sorted(names):
        stem, suffix = split_name(name)
        related = suffix == TEXT_SUFFIX or suffix in COMPANION_SUFFIXES
        key = (os.path.dirname(name), stem)
        if not related or suffix in families.get(key, ()):
            key = (name, "")
        families.setdefault(key, {})[suffix] = name
    for family in families.values():
        sources = {suffix: source_of(name) for suffix, name in family.items()}
        main = sources.get(TEXT_SUFFIX) or next(iter(sources.values()))
        companions = {s: source for s, source in sources.items() if s in COMPANION_SUFFIXES}
        yield replace(main, companions=companions)


def _named_source(path: str) -> Source:
    """A text or annotation file that is named alone still brings the files beside it."""
    stem, suffix = split_name(path)
    if suffix != TEXT_SUFFIX and suffix not in ANNOTATION_SUFFIXES:
        return _file_source(path)
    names = [path]
    for other in {TEXT_SUFFIX, *COMPANION_SUFFIXES} - {suffix}:
        spellings = [stem + ending for ending in (other, other.upper(), other + ".gz")]
        paths = [os.path.join(os.path.dirname(path), name) for name in spellings]
        names += [name for name in paths if os.path.isfile(name)][:1]
    return next(_grouped(names, _file_source))


def _folder_sources(folder: str) -> Iterator[Source]:
    def refuse(error: OSError) -> None:
        raise _unreadable(error.filename, error)

    for parent, folders, files in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not _is_hidden(name))
        paths = [os.path.join(parent, name) for name in files if not _is_hidden(name)]
        yield from _grouped(paths, _file_source)


def _archive_sources(path: str) -> Iterator[Source]:
    """Members are never unpacked under their own names, and links are never followed.

    A text's companions may lie anywhere in the archive, so those files wait in one scratch file
    until the end. Every other member is read as it passes.
    """
    places: dict[str, tuple[int, int]] = {}

    def spooled(name: str) -> IO[bytes]:
        start, size = places[name]
        spool.seek(start)
        return io.BytesIO(spool.read(size))

    with tempfile.TemporaryFile() as spool:
        try:
            with tarfile.open(path, "r:*") as archive:
                while member := archive.next():
                    forget_members(archive)
                    parts = PurePosixPath(member.name).parts
                    if any(map(_is_hidden, parts)):
                        continue
                    name = "/".join([path, *parts])
                    stream = archive.extractfile(member) if member.isfile() else None
                    if stream is None:
                        continue
                    related = split_name(name)[1] in (TEXT_SUFFIX, *COMPANION_SUFFIXES)
                    if related and member.size <= MAX_RECORD_SIZE and name not in places:
                        places[name] = (spool.tell(), member.size)
                        shutil.copyfileobj(stream, spool)
                    else:
                        yield Source(name, io.BytesIO).reading(stream)
        except _DAMAGE as error:
            raise InputError(
                path, f"cannot be read as a tar archive: {_first_line(error)}"
            ) from error
        yield from _grouped(list(places), lambda name: Source(name, partial(spooled, name)))
