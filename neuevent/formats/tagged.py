"""What the formats of PubMed and its taggers share: passages, mentions and database ids."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from neuevent.annotation.document import Entity
from neuevent.formats.placement import Spans, covered_text
from neuevent.formats.sources import Options

# PubTator leaves the database out of these types' ids.
_DATABASES = {"gene": "NCBIGene", "species": "NCBITaxon"}
_NO_ID = {"", "-", "-1", "none", "null"}
_NUMBER = re.compile(r"(?:(?:NCBI)?Gene(?:ID)?:|NCBI:)?([0-9]+)(?:\(Tax:[0-9]+\))?", re.IGNORECASE)


class Tag(NamedTuple):
    """A tagger's mention. It has no spans if it could not be placed."""

    type: str
    spans: Spans | None
    identifier: str


def references(type: str, identifier: str) -> tuple[str, ...]:
    """The ids in a tagger's identifier field. A mention of several genes lists several."""
    database = _DATABASES.get(type.lower())
    ids = []
    for part in re.split(r"[;,|]", identifier) if database else [identifier]:
        number = _NUMBER.fullmatch(part.strip()) if database else None
        ids.append(f"{database}:{number[1]}" if number else part.strip())
    return tuple(dict.fromkeys(id for id in ids if id.lower() not in _NO_ID))


def entities(text: str, tags: Iterable[Tag], options: Options) -> tuple[Entity, ...]:
    """Entities in text order, one for each span and type."""
    found: dict[tuple[Spans, str], tuple[str, ...]] = {}
    for type, spans, identifier in tags:
        if spans is None:
            options.dropped["mentions that lie beyond the text or do not match it"] += 1
        else:
            found[spans, type] = found.get((spans, type), ()) + references(type, identifier)
    return tuple(
        Entity(
            f"T{number}", type, spans, covered_text(text, spans), True, tuple(dict.fromkeys(ids))
        )
        for number, ((spans, type), ids) in enumerate(sorted(found.items()), 1)
    )
