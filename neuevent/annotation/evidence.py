"""Where in its document an event is stated."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from neuevent.annotation.document import Document, Event, Mention, Span


class Evidence(NamedTuple):
    """The sentences that hold all of an event, on one line, and the name of their section."""

    sentence: str
    section: str


def event_extents(events: Iterable[Event]) -> dict[str, Span]:
    """By event id, the span from its first mention to its last, nested events included."""
    extents: dict[str, Span] = {}
    for event in events:
        parts: list[Mention | Event] = [event.trigger, *(a.target for a in event.arguments)]
        spans = [extents[p.id] if isinstance(p, Event) else (p.start, p.end) for p in parts]
        extents[event.id] = (min(spans)[0], max(end for _, end in spans))
    return extents


def sentences_or_lines(document: Document) -> Sequence[Span]:
    return document.sentences or [line.span() for line in re.finditer(".+|^", document.text)]


def evidence(document: Document) -> dict[str, Evidence]:
    """The evidence for each event, by id."""
    starts, ends = zip(*sentences_or_lines(document), strict=True)
    extents = event_extents(document.events)
    found = {}
    for event in document.events:
        start, end = extents[event.id]
        first, last = (max(0, bisect_right(starts, offset) - 1) for offset in (start, end - 1))
        text = document.text[min(start, starts[first]) : max(end, ends[last])]
        sections = (s.name for s in document.sections if s.start <= event.trigger.start < s.end)
        found[event.id] = Evidence(" ".join(text.split()), next(sections, ""))
    return found
