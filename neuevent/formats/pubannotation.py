"""Reading PubAnnotation JSON. An event is a denotation, and its arguments are `themeOf` links."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count
from typing import Any

from pydantic import Field

from neuevent.annotation.conventions import default_conventions
from neuevent.annotation.document import Document, Entity, Modifier, Trigger
from neuevent.errors import InputError
from neuevent.formats import tagged
from neuevent.formats.json_records import Name, Offset, Record, stream_records, validated
from neuevent.formats.linking import Draft, EventRecord, Link, Origin, attempt
from neuevent.formats.placement import Claim, Spans
from neuevent.formats.sources import Options, Source

FRAGMENT, CHAIN, EQUIVALENCE = "_FRAGMENT", "_lexicallyChainedTo", "equivalentTo"
IDENTIFIER, CONFIDENCE, ANSWER = "identifier", "confidence", "answer"
RELATION_ROLES = ("Arg1", "Arg2")

_IDENTIFIERS = (IDENTIFIER, "db_id", "tao:has_database_id")
_ROLE = re.compile(r"(.+?)([0-9]{1,5})?Of")
_EVENT_ID = re.compile(r"E[0-9]+")


class _Span(Record):
    begin: Offset
    end: Offset


class _Denotation(Record):
    id: str = ""
    span: _Span | tuple[_Span, ...]
    obj: Name


class _Modification(Record):
    id: str = ""
    pred: Name
    obj: Name


class _Relation(_Modification):
    subj: Name


class _Attribute(Record):
    id: str = ""
    subj: Name
    pred: Name
    obj: bool | float | str = True


class _Track(Record):
    denotations: list[_Denotation] = Field(default_factory=list)
    relations: list[_Relation] = Field(default_factory=list)
    modifications: list[_Modification] = Field(default_factory=list)
    attributes: list[_Attribute] = Field(default_factory=list)


class _Document(_Track):
    text: str
    id: str = ""
    sourcedb: str = ""
    sourceid: str = ""
    divid: str = ""
    pmid: str = ""
    tracks: tuple[_Track, ...] = ()


def read(source: Source, options: Options) -> Iterator[Document | InputError]:
    for value, origin in stream_records(source, options):
        yield attempt(_document, value, origin, source, options)


def _document(value: Any, origin: Origin, source: Source, options: Options) -> Document:
    record = validated(_Document, value, origin)
    merged = _merged(record)
    draft = _Reader(merged, record.text, origin, options).draft
    if not options.answers:
        draft = draft.without_answers()
    metadata = {"pmid": record.sourceid if record.sourcedb == "PubMed" else record.pmid}
    id = record.sourceid or record.id or source.stem
    if record.sourcedb == "PMC":
        id = metadata["pmcid"] = tagged.pmc_id(record.sourceid)
    if record.divid:
        id = f"{id}-{record.divid}"
    marked = bool(merged.denotations) or value.get("entities_marked") is True
    known = {key: entry for key, entry in metadata.items() if entry}
    return draft.link(Document(id, record.text, entities_marked=marked, metadata=known))


def _merged(record: _Document) -> _Track:
    """One track with everything. Ids are unique only within a track, so later ones get a suffix."""
    merged = _Track()
    tracks = [track for track in (record, *record.tracks) if track.denotations]
    for number, track in enumerate(tracks, 1):
        for kind, keys in [
            ("denotations", ["id"]),
            ("relations", ["id", "subj", "obj"]),
            ("modifications", ["id", "obj"]),
            ("attributes", ["id", "subj"]),
        ]:
            for item in getattr(track, kind):
                for key in keys if number > 1 else ():
                    setattr(item, key, getattr(item, key) and f"{getattr(item, key)}.{number}")
                getattr(merged, kind).append(item)
    return merged


class _Reader:
    def __init__(self, track: _Track, text: str, origin: Origin, options: Options) -> None:
        self.draft = Draft()
        self._track, self._origin, self._options = track, origin, options
        taken = {denotation.id for denotation in track.denotations}
        self._fresh_ids = (f"T{n}" for n in count(1) if f"T{n}" not in taken)
        for denotation in track.denotations:
            denotation.id = denotation.id or next(self._fresh_ids)
        self._attributes: dict[str, list[_Attribute]] = defaultdict(list)
        for attribute in track.attributes:
            self._attributes[attribute.subj].append(attribute)
        self._triggers: dict[tuple[str, Spans], Trigger] = {}
        self._add_denotations(text)
        self._add_relations()
        for number, mark in enumerate(track.modifications, 1):
            if mark.obj in self.draft.entities or _is_relation_id(mark.obj, taken):
                options.drop_answer("modifications of something other than an event")
            else:
                modifier = Modifier(mark.id or f"M{number}", mark.pred)
                self.draft.modifiers.append((modifier, mark.obj, origin))

    def _add_denotations(self, text: str) -> None:
        conventions = default_conventions()
        main_roles = (conventions.theme_role, conventions.cause_role)
        governors = {r.obj for r in self._track.relations if _role(r.pred)[0] in main_roles}
        whole = list(self._joined_fragments())
        claims = [(d.id, Claim(spans, None), self._origin) for d, spans in whole]
        for (denotation, _), placed in zip(whole, self.draft.place(text, claims), strict=True):
            if placed is None or not self.draft.declare(denotation.id, self._origin):
                continue
            numbered = (
                _EVENT_ID.match(denotation.id) and denotation.obj not in conventions.protein_types
            )
            add = self._add_event if numbered or denotation.id in governors else self._add_entity
            add(denotation.id, denotation.obj, *placed)

    def _joined_fragments(self) -> Iterator[tuple[_Denotation, Spans]]:
        """A discontinuous span is a list of spans, or a chain back through fragments."""
        fragments = {d.id: d for d in self._track.denotations if d.obj == FRAGMENT}
        previous = {r.subj: r.obj for r in self._track.relations if r.pred == CHAIN}
        for denotation in self._track.denotations:
            parts = [] if denotation.obj == FRAGMENT else [denotation]
            while parts and previous.get(parts[-1].id) in fragments:
                parts.append(fragments.pop(previous[parts[-1].id]))
            if parts:
                yield denotation, tuple(span for part in reversed(parts) for span in _spans(part))

    def _add_entity(self, id: str, type: str, spans: Spans, text: str) -> None:
        given, references = True, []
        for attribute in self._attributes.get(id, ()):
            if attribute.pred in _IDENTIFIERS:
                references += tagged.references(type, str(attribute.obj).removesuffix(".0"))
            elif attribute.pred == ANSWER:
                given = attribute.obj is not True
            else:
                self._options.drop_answer("attributes of entities")
        self.draft.entities[id] = Entity(id, type, spans, text, given, tuple(references))

    def _add_event(self, id: str, type: str, spans: Spans, text: str) -> None:
        if (type, spans) not in self._triggers:
            self._triggers[type, spans] = Trigger(next(self._fresh_ids), type, spans, text)
        trigger = self._triggers[type, spans]
        self.draft.triggers[trigger.id] = trigger
        confidence = None
        for attribute in self._attributes.get(id, ()):
            value = attribute.obj
            if attribute.pred == CONFIDENCE and isinstance(value, float) and 0 <= value <= 1:
                confidence = value
            elif value is True or value == "true":
                modifier = Modifier(attribute.id or "A1", attribute.pred)
                self.draft.modifiers.append((modifier, id, self._origin))
            else:
                self._options.drop_answer("attributes that have a value")
        self.draft.events[id] = EventRecord(id, type, trigger.id, [], self._origin, confidence)

    def _add_relations(self) -> None:
        draft = self.draft
        seen: Counter[tuple[str, str]] = Counter()
        pairs = []
        for number, relation in enumerate(self._track.relations, 1):
            role, stated = _role(relation.pred)
            ends = (relation.subj, relation.obj)
            if role and relation.obj in draft.events:
                seen[relation.obj, role] += 1
                link = Link(role, relation.subj, stated or seen[relation.obj, role])
                draft.events[relation.obj].links.append(link)
            elif relation.pred == EQUIVALENCE and all(end in draft.entities for end in ends):
                pairs.append(ends)
            elif relation.pred != CHAIN:
                links = [Link(*pair) for pair in zip(RELATION_ROLES, ends, strict=True)]
                draft.relations.append(
                    (relation.id or f"R{number}", relation.pred, links, self._origin)
                )
        draft.equivalences = [(group, self._origin) for group in _groups(pairs)]


def _spans(denotation: _Denotation) -> list[tuple[int, int]]:
    spans = denotation.span if isinstance(denotation.span, tuple) else [denotation.span]
    return [(span.begin, span.end) for span in spans]


def _role(predicate: str) -> tuple[str, int]:
    """`themeOf` is the role Theme with no number, and `site2Of` is Site with number 2."""
    match = _ROLE.fullmatch(predicate)
    return (match[1][0].upper() + match[1][1:], int(match[2] or 0)) if match else ("", 0)


def _is_relation_id(id: str, denotations: set[str]) -> bool:
    return id not in denotations and id.startswith("R")


def _groups(pairs: list[tuple[str, str]]) -> list[list[str]]:
    """The sets of ids that the pairs connect."""
    neighbours: dict[str, list[str]] = defaultdict(list)
    for subject, first in pairs:
        neighbours[first].append(subject)
        neighbours[subject].append(first)
    groups = []
    while neighbours:
        group = [next(iter(neighbours))]
        for id in group:
            group += neighbours.pop(id, ())
        groups.append(list(dict.fromkeys(group)))
    return groups
