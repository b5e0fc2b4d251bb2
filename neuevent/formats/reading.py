"""Streaming documents from any mix of inputs."""

import io
import logging
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import filterfalse
from pathlib import Path

from neuevent.annotation.document import Document
from neuevent.errors import InputError, NeueventError
from neuevent.formats.detection import detect
from neuevent.formats.limits import MAX_DOCUMENT_CHARACTERS, too_long
from neuevent.formats.linking import until_error
from neuevent.formats.registry import INPUT_FORMATS, load
from neuevent.formats.sources import (
    ANNOTATION_SUFFIXES,
    Options,
    Source,
    find_sources,
    is_collection,
    is_pipe,
)

logger = logging.getLogger(__name__)

# What lies in most corpus folders, and is passed over without a word.
_FURNITURE = re.compile(
    r"(readme|licen[cs]e|copying|changelog)(\.\w+)?|.*\.conf|thumbs\.db|desktop\.ini", re.IGNORECASE
)

_NamedResults = Iterator[tuple[str, Document | InputError]]


class _Stray(InputError):
    """A file that holds no documents. Only one that the user named is an error."""


def read_documents(
    inputs: str | Path | Iterable[str | Path],
    *,
    format: str | None = None,
    answers: bool = True,
    encoding: str = "utf-8",
    on_error: Callable[[InputError], None] | None = None,
    on_misplaced: Callable[[InputError], None] | None = None,
) -> Iterator[Document]:
    """Stream the documents of files, folders, `.tar.gz` archives and "-" (standard input).

    Without `answers`, documents hold only text and given entities, and no `.a2` is opened.
    A bad document raises InputError, or is passed to `on_error` and skipped. A tagger's mention
    that does not fit its text is counted in a warning, and passed to `on_misplaced`.
    """
    options = Options(answers, encoding, on_misplaced)
    for _, result in read_results(inputs, format, options):
        if isinstance(result, Document):
            yield result if answers else result.without_answers()
        elif on_error is None:
            raise result
        else:
            on_error(result)


def read_results(
    inputs: str | Path | Iterable[str | Path], format: str | None, options: Options
) -> _NamedResults:
    """Each document or error, after the name of its file."""
    if format is not None and format not in INPUT_FORMATS:
        raise NeueventError(f"unknown input format {format!r}; use {', '.join(INPUT_FORMATS)}")
    try:
        io.TextIOWrapper(io.BytesIO(), options.encoding)
    except LookupError as error:
        message = f"unknown encoding {options.encoding!r}; try cp1252 or utf-16"
        raise NeueventError(message) from error
    paths = [inputs] if isinstance(inputs, str | Path) else list(inputs)
    options.sources_in = partial(_sources_in, paths, format)
    named: set[str] = set()
    with options.cleanup:
        for path in paths:
            try:
                yield from _read_input(path, format, options, named)
            except InputError as error:
                yield str(path), error
    for kind, count in (+options.dropped).items():
        logger.warning("Left out %s: %s", kind, f"{count:,}")


def _sources_in(paths: list[str | Path], format: str | None, wanted: str) -> Iterator[Source]:
    """The files in the `wanted` format that can be read twice. Errors wait for the real reading."""
    for path in filterfalse(is_pipe, paths):
        with suppress(InputError):
            for source in find_sources(path):
                if any(suffix in source.companions for suffix in ANNOTATION_SUFFIXES):
                    continue
                with suppress(InputError), source.open() as stream:
                    if _format_of(source, stream.peek(), format, is_collection(path)) == wanted:
                        yield source.reading(stream)


def _read_input(
    path: str | Path, format: str | None, options: Options, named: set[str]
) -> _NamedResults:
    collection = is_collection(path)
    strays = []
    empty = True
    for source in find_sources(path):
        if source.companions and not collection:
            # `corpus/*` names each document three times.
            if source.name in named:
                return
            named.add(source.name)
        for result in until_error(_read_source(source, format, options, collection)):
            if isinstance(result, _Stray) and collection:
                if not _FURNITURE.fullmatch(Path(source.name).name):
                    strays.append(source.name)
                continue
            empty = False
            if isinstance(result, Document) and len(result.text) > MAX_DOCUMENT_CHARACTERS:
                result = too_long(source.name, f"the document {result.id}", MAX_DOCUMENT_CHARACTERS)
            yield source.name, result
    if collection and empty:
        raise InputError(path, f"holds no {format + ' ' if format else ''}documents")
    if strays:
        logger.warning(
            "Skipped files that hold no documents: %d, such as %s", len(strays), strays[0]
        )


def _read_source(
    source: Source, format: str | None, options: Options, collection: bool
) -> Iterator[Document | InputError]:
    if any(suffix in source.companions for suffix in ANNOTATION_SUFFIXES):
        if collection and format not in (None, "text", "standoff", "brat"):
            raise _Stray(source.name, f"is not {format}")
        if format == "text" and source.suffix in ANNOTATION_SUFFIXES:
            raise _Stray(source.name, "is annotation with no text beside it")
        yield from load(INPUT_FORMATS[format or "standoff"].reader)(source, options)
        return
    if collection and _FURNITURE.fullmatch(Path(source.name).name):
        return
    with source.open() as stream:
        name = _format_of(source, stream.peek(), format, collection)
        if name is None and not stream.peek():
            raise _Stray(source.name, "is empty")
        if name is None:
            cause = f"its format is not one of {', '.join(INPUT_FORMATS)}"
            raise _Stray(source.name, f"{cause}; if it is, name it with --input-format")
        yield from load(INPUT_FORMATS[name].reader)(source.reading(stream), options)


def _format_of(source: Source, head: bytes, format: str | None, collection: bool) -> str | None:
    detected = detect(head, source.suffix)
    name = format or detected
    if name is None or not collection:
        return name
    # Anything can pass for plain text, so in a folder that takes the right suffix too.
    belongs = source.suffix in INPUT_FORMATS[name].suffixes or name == detected != "text"
    return name if belongs else None
