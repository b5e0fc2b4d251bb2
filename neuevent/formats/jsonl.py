"""JSON Lines: one document to a line, with everything that a Document holds."""

from collections.abc import Iterable, Iterator
from typing import Any

from pydantic import Field

from neuevent.annotation.document import (
    Argument,
    Document,
    Entity,
    Event,
    Mention,
    Modifier,
    Parse,
    Section,
    Trigger,
)
from neuevent.errors import InputError
from neuevent.formats.encoders import Encoder, json_line
from neuevent.formats.json_records import Name, Offset, Probability, Record, parse_line, validated
from neuevent.formats.linking import Draft, EventRecord, Link, Origin, attempt
from neuevent.formats.placement import Claim
from neuevent.formats.sources import Options, Source

VERSION = 1


class JsonLines(Encoder):
    def write(self, document: Document) -> None:
        self.put(json_line(to_record(document)) + "\n")


def to_record(document: Document) -> dict[str, Any]:
    """A document as the plain values of its JSON line."""
    record = {
        "neuevent": VERSION,
        "id": document.id,
        "metadata": dict(document.metadata),
        "text": document.text,
        "sections": [{"name": s.name, "start": s.start, "end": s.end} for s in document.sections],
        "sentences": document.sentences,
        "entities_marked": document.entities_marked,
        "entities": [
            {**_mention(entity), "given": entity.given, "references": entity.references}
            for entity in document.entities
        ],
        "events": [_event(event) for event in document.events],
        "equivalences": [[entity.id for entity in group] for group in document.equivalences],
        "relations": [
            {"id": relation.id, "type": relation.type, "arguments": _arguments(relation.arguments)}
            for relation in document.relations
        ],
    }
    if document.parse is not None:
        record["parse"] = {"source": document.parse.source, "conllu": document.parse.conllu}
    return record


def _mention(mention: Mention) -> dict[str, Any]:
    return {"id": mention.id, "type": mention.type, "spans": mention.spans, "text": mention.text}


def _arguments(arguments: Iterable[Argument]) -> list[dict[str, Any]]:
    return [{"role": a.role, "number": a.number, "target": a.target.id} for a in arguments]


def _event(event: Event) -> dict[str, Any]:
    return {
        "id": event.id,
        "type": event.type,
        "trigger": _mention(event.trigger),
        "arguments": _arguments(event.arguments),
        "modifiers": [{"id": modifier.id, "type": modifier.type} for modifier in event.modifiers],
        "confidence": None if event.confidence is None else float(event.confidence),
    }


class _Typed(Record):
    id: Name
    type: Name


class _Mention(_Typed):
    spans: tuple[tuple[Offset, Offset], ...] = Field(min_length=1)
    text: str | None = None


class _Entity(_Mention):
    given: bool = True
    references: tuple[str, ...] = ()


class _Argument(Record):
    role: Name
    target: Name
    number: Offset = 1


class _Relation(_Typed):
    arguments: tuple[_Argument, ...] = ()

    @property
    def links(self) -> list[Link]:
        return [Link(a.role, a.target, a.number) for a in self.arguments]


class _Event(_Relation):
    trigger: _Mention
    modifiers: tuple[_Typed, ...] = ()
    confidence: Probability | None = None


class _Section(Record):
    name: str
    start: Offset
    end: Offset


class _Parse(Record):
    source: str
    conllu: str


class _Input(Record):
    text: str
    id: str | None = None
    pmid: str | None = None
    metadata: dict[str, Any] = Field(default_factory=dict)
    sections: tuple[_Section, ...] = ()
    sentences: tuple[tuple[Offset, Offset], ...] = ()
    entities_marked: bool | None = None
    entities: tuple[_Entity, ...] = ()
    parse: _Parse | None = None


class _Answers(Record):
    events: tuple[_Event, ...] = ()
    equivalences: tuple[tuple[str, ...], ...] = ()
    relations: tuple[_Relation, ...] = ()


def read(source: Source, options: Options) -> Iterator[Document | InputError]:
    for number, line in source.lines(options.encoding):
        yield attempt(_document, line, Origin(source.name, number), source.stem, options.answers)


def _document(line: str, origin: Origin, stem: str, with_answers: bool) -> Document:
    value = parse_line(line, origin)
    if isinstance(value, dict) and value.get("neuevent", VERSION) not in (VERSION, str(VERSION)):
        cause = (
            f"format version {value['neuevent']!r} is not {VERSION}; upgrade neuevent to read it"
        )
        raise InputError(origin.source, cause, origin.line)
    record = validated(_Input, value, origin)
    answers = validated(_Answers, value if with_answers else {}, origin)
    draft = _draft(record, answers, origin)
    sections = tuple(Section(s.name, s.start, s.end) for s in record.sections)
    for start, end in (*record.sentences, *((s.start, s.end) for s in sections)):
        if not start <= end <= len(record.text):
            draft.complain(origin, f"the section or sentence {start} {end} is not within the text")
    listed = "entities" in record.model_fields_set  # an empty list is like an empty `.a1`
    metadata = {
        key: item if isinstance(item, str) else json_line(item)
        for key, item in record.metadata.items()
        if item is not None
    }
    document = Document(
        id=record.id if record.id is not None else record.pmid or f"{stem}-{origin.line}",
        text=record.text,
        entities_marked=listed if record.entities_marked is None else record.entities_marked,
        sections=sections,
        sentences=record.sentences,
        metadata=({"pmid": record.pmid} if record.pmid else {}) | metadata,
        parse=Parse(record.parse.source, record.parse.conllu) if record.parse else None,
    )
    return draft.link(document)


def _draft(record: _Input, answers: _Answers, origin: Origin) -> Draft:
    draft = Draft()
    mentions = [*record.entities, *(event.trigger for event in answers.events)]
    claims = [(mention.id, Claim(mention.spans, mention.text), origin) for mention in mentions]
    for mention, placed in zip(mentions, draft.place(record.text, claims), strict=True):
        if placed is None:
            continue
        if not isinstance(mention, _Entity):
            trigger = Trigger(mention.id, mention.type, *placed)
            if draft.triggers.setdefault(trigger.id, trigger) != trigger:
                draft.complain(origin, f"two different triggers have the id {trigger.id}")
        elif draft.declare(mention.id, origin):
            entity = Entity(mention.id, mention.type, *placed, mention.given, mention.references)
            draft.entities[entity.id] = entity
    for event in answers.events:
        if draft.declare(event.id, origin):
            draft.events[event.id] = EventRecord(
                event.id, event.type, event.trigger.id, event.links, origin, event.confidence
            )
            draft.modifiers += [(Modifier(m.id, m.type), event.id, origin) for m in event.modifiers]
    draft.equivalences = [(list(ids), origin) for ids in answers.equivalences]
    draft.relations = [(r.id, r.type, r.links, origin) for r in answers.relations]
    return draft
