"""Streaming documents from any mix of inputs."""

import io
import logging
import re
from collections.abc import Callable, Iterable, Iterator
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
)

logger = logging.getLogger(__name__)

# What lies in most corpus folders, and is passed over without a word.
_FURNITURE = re.compile(
    r"(readme|licen[cs]e|copying|changelog)(\.\w+)?|.*\.conf|thumbs\.db|desktop\.ini", re.IGNORECASE
)

_Results = Iterator[Document | InputError]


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
    if format is not None and format not in INPUT_FORMATS:
        raise NeueventError(f"unknown input format {format!r}; use {', '.join(INPUT_FORMATS)}")
    try:
        io.TextIOWrapper(io.BytesIO(), encoding)
    except LookupError as error:
        raise NeueventError(f"unknown encoding {encoding!r}; try cp1252 or utf-16") from error
    paths = [inputs] if isinstance(inputs, str | Path) else list(inputs)
    options = Options(answers, encoding, on_misplaced)
    named: set[str] = set()
    for path in paths:
        for result in until_error(_read_input(path, format, options, named)):
            if isinstance(result, Document):
                yield result if answers else result.without_answers()
            elif on_error is None:
                raise result
            else:
                on_error(result)
    for kind, count in (+options.dropped).items():
        logger.warning("Left out %s: %s", kind, f"{count:,}")
    for kind, count in (+options.outdated).items():
        logger.warning("Kept citations that a later PubMed record %s: %s", kind, f"{count:,}")


def _read_input(
    path: str | Path, format: str | None, options: Options, named: set[str]
) -> _Results:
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
                yield too_long(source.name, f"the document {result.id}", MAX_DOCUMENT_CHARACTERS)
            else:
                yield result
    if collection and empty:
        raise InputError(path, f"holds no {format + ' ' if format else ''}documents")
    if strays:
        logger.warning(
            "Skipped files that hold no documents: %d, such as %s", len(strays), strays[0]
        )


def _read_source(
    source: Source, format: str | None, options: Options, collection: bool
) -> _Results:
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
        detected = detect(stream.peek(), source.suffix)
        name = format or detected
        if name is None or (collection and not _belongs(source, name, detected)):
            cause = f"its format is not one of {', '.join(INPUT_FORMATS)}"
            raise _Stray(source.name, f"{cause}; if it is, name it with --input-format")
        yield from load(INPUT_FORMATS[name].reader)(source.reading(stream), options)


def _belongs(source: Source, format: str, detected: str | None) -> bool:
    """Anything can pass for plain text, so in a folder that takes the right suffix too."""
    return source.suffix in INPUT_FORMATS[format].suffixes or format == detected != "text"
