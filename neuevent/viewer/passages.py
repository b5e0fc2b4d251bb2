"""A document cut into the pieces that the page draws one at a time."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from neuevent.annotation.confidence import weakest_confidences
from neuevent.annotation.document import Document, Entity, Event, Mention, Span
from neuevent.annotation.evidence import event_extents
from neuevent.annotation.stance import own_stance

Json = dict[str, Any]


class Passage:
    """A sentence, or several that an event joins. Offsets count from its start."""

    def __init__(self, text: str, start: int) -> None:
        self.text, self.start = text, start
        self.section = ""
        self._mentions: list[Json] = []
        self._events: list[Json] = []
        self._mention_numbers: dict[tuple[bool, str, tuple[Span, ...]], int] = {}
        self._event_numbers: dict[str, int] = {}

    def add_mention(self, mention: Mention) -> int:
        """The mention's number. Gold and answers share it where type and span agree."""
        key = (isinstance(mention, Entity), mention.type, mention.spans)
        if key not in self._mention_numbers:
            self._mention_numbers[key] = len(self._mentions)
            spans = [(start - self.start, end - self.start) for start, end in sorted(mention.spans)]
            entry: Json = {"type": mention.type, "spans": spans, "text": mention.text}
            if isinstance(mention, Entity):
                entry["references"] = mention.references
            self._mentions.append(entry)
        return self._mention_numbers[key]

    def add_event(self, event: Event, weakest: float, verdict: str | None) -> None:
        arguments = [
            {"role": a.numbered_role, "event": self._event_numbers[a.target.id]}
            if isinstance(a.target, Event)
            else {"role": a.numbered_role, "entity": self.add_mention(a.target)}
            for a in event.arguments
        ]
        self._event_numbers[event.id] = len(self._events)
        self._events.append(
            {
                "trigger": self.add_mention(event.trigger),
                "arguments": arguments,
                "modifiers": [modifier.type for modifier in event.modifiers],
                "stance": own_stance(event).name.lower(),
                "confidence": event.confidence,
                "weakest": weakest,
                "verdict": verdict,
            }
        )

    def as_json(self) -> Json:
        return {
            "text": self.text,
            "section": self.section,
            "mentions": self._mentions,
            "events": self._events,
        }


def passages(
    document: Document, sentences: Sequence[Span], verdicts: Mapping[str, str]
) -> list[Json]:
    extents = event_extents(document.events)
    entity_spans = [(entity.start, entity.end) for entity in document.entities]
    spans = _joined([*sentences, *extents.values(), *entity_spans])
    starts = [start for start, _ in spans]
    pieces = [Passage(document.text[start:end], start) for start, end in spans]

    def passage_at(offset: int) -> Passage:
        return pieces[bisect_right(starts, offset) - 1]

    for entity in document.entities:
        passage_at(entity.start).add_mention(entity)
    weakest = weakest_confidences(document)
    for event in document.events:
        passage_at(extents[event.id][0]).add_event(event, weakest[event.id], verdicts.get(event.id))
    for section in document.sections:
        first = bisect_right(starts, section.start - 1)
        if first < len(pieces) and starts[first] < section.end:
            pieces[first].section = section.name
    return [piece.as_json() for piece in pieces]


def _joined(spans: Iterable[Span]) -> list[Span]:
    """The spans in order, with those that overlap or touch made one."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return joined
