"""What the formats of PubMed and its taggers share: passages, mentions and database ids."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from neuevent.annotation.document import Document, Entity, Section
from neuevent.errors import InputError
from neuevent.formats.linking import Origin, until_error
from neuevent.formats.placement import (
    Claim,
    Spans,
    check_extent,
    covered_text,
    place_tagged,
    shifted,
)
from neuevent.formats.sources import Options

# How many documents are held back to see whether their file brings any mentions.
_LOOKAHEAD = 100
# PubTator leaves the database out of these types' ids.
_DATABASES = {"gene": "NCBIGene", "species": "NCBITaxon"}
_NO_ID = {"", "-", "-1", "none", "null"}
_NUMBER = re.compile(r"(?:NCBI|(?:NCBI)?Gene(?:ID)?)?:?([0-9]+)(?:\(Tax:[0-9]+\))?", re.IGNORECASE)


class Tag(NamedTuple):
    """A tagger's mention, as its file states it."""

    type: str
    claim: Claim
    identifier: str
    origin: Origin


def joined(id: str, passages: Iterable[tuple[str, str]], metadata: Mapping[str, str]) -> Document:
    """A document with a line and a section for each named passage that has text."""
    texts, sections = [], []
    start = 0
    for name, text in passages:
        if text:
            texts.append(text)
            sections.append(Section(name, start, start + len(text)))
            start += len(text) + 1
    known = {key: value for key, value in metadata.items() if value}
    return Document(id, "\n".join(texts), sections=tuple(sections), metadata=known)


def marked_together(results: Iterator[Document | InputError]) -> Iterator[Document | InputError]:
    """In a file that has mentions, a document with none was tagged too, and has no entities."""
    waiting: list[Document | InputError] = []
    marked = False
    for number, result in enumerate(until_error(results)):
        marked = marked or (isinstance(result, Document) and result.entities_marked)
        waiting.append(result)
        if marked or number >= _LOOKAHEAD:
            for item in waiting:
                if marked and isinstance(item, Document) and not item.entities_marked:
                    item = replace(item, entities_marked=True)
                yield item
            waiting.clear()
    yield from waiting


def placed(
    text: str, tags: Sequence[Tag], options: Options, *, start: int = 0, bases: Sequence[int] = (0,)
) -> list[tuple[Spans, Tag]]:
    """The tags that fit a passage, with their spans in a document where it begins at `start`.

    `bases` are the offsets that the file may give to the passage's first character.
    """
    if not tags:
        return []
    claims = [tag.claim for tag in tags]
    check_extent(text, claims, *tags[0].origin)
    kept = []
    for tag, spans in zip(tags, place_tagged(text, claims, bases), strict=True):
        if spans is not None:
            kept.append((shifted(spans, start), tag))
            continue
        options.dropped["mentions that lie beyond the text or do not match it"] += 1
        if options.on_misplaced:
            where = ";".join(f"{first} {end}" for first, end in tag.claim.spans)
            cause = f"the mention {tag.claim.quote!r} is not in the text at {where or 'any offset'}"
            options.on_misplaced(InputError(tag.origin.source, cause, tag.origin.line))
    return kept


def entities(text: str, tags: Iterable[tuple[Spans, Tag]]) -> tuple[Entity, ...]:
    """Entities in text order, one for each span and type."""
    found: dict[tuple[Spans, str], dict[str, None]] = {}
    for spans, tag in tags:
        ids = found.setdefault((spans, tag.type), {})
        ids.update(dict.fromkeys(references(tag.type, tag.identifier)))
    return tuple(
        Entity(
            f"T{number}", type, spans, covered_text(text, spans), True, tuple(found[spans, type])
        )
        for number, (spans, type) in enumerate(sorted(found), 1)
    )


def references(type: str, identifier: str) -> list[str]:
    """The ids in a tagger's identifier field. A mention of several genes lists several."""
    database = _DATABASES.get(type.lower())
    ids = []
    for part in re.split(r"[;,|]", identifier) if database else [identifier]:
        number = _NUMBER.fullmatch(part.strip()) if database else None
        ids.append(f"{database}:{number[1]}" if number else part.strip())
    return [id for id in ids if id.lower() not in _NO_ID]


def pmc_id(number: str) -> str:
    return number if not number or number.startswith("PMC") else f"PMC{number}"
