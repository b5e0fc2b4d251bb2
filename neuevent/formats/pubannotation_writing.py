"""Writing PubAnnotation JSON: an array with an object for each document."""

from collections import Counter
from collections.abc import Iterator
from itertools import count, pairwise
from typing import Any

from neuevent.annotation.conventions import default_conventions
from neuevent.annotation.document import Document, Event, Mention
from neuevent.formats.encoders import JsonArray
from neuevent.formats.identifiers import Identifiers
from neuevent.formats.pubannotation import (
    ANSWER,
    CHAIN,
    CONFIDENCE,
    EQUIVALENCE,
    FRAGMENT,
    IDENTIFIER,
)

_Triple = tuple[str, str, Any]


class PubAnnotation(JsonArray):
    def write(self, document: Document) -> None:
        ids = Identifiers(document)
        mentions: list[tuple[str, Mention]] = [(ids[e], e) for e in document.entities]
        mentions += [(ids[event], event.trigger) for event in document.events]
        denotations, chains = _denotations(mentions)
        marks = [(m.type, ids[event]) for event in document.events for m in event.modifiers]
        record: dict[str, Any] = {
            **_source(document),
            "text": document.text,
            "denotations": denotations,
            "relations": _numbered("R", [*_relations(document, ids), *chains]),
            "modifications": [
                {"id": f"M{number}", "pred": type, "obj": event}
                for number, (type, event) in enumerate(marks, 1)
            ],
            "attributes": _numbered("A", list(_attributes(document, ids))),
        }
        if document.entities_marked and not denotations:
            record["entities_marked"] = True
        self.append(record)


def _source(document: Document) -> dict[str, str]:
    pmid = document.metadata.get("pmid")
    if document.id == pmid:
        return {"sourcedb": "PubMed", "sourceid": document.id}
    source = {"sourcedb": "local", "sourceid": document.id}
    if document.id == document.metadata.get("pmcid"):
        source = {"sourcedb": "PMC", "sourceid": document.id.removeprefix("PMC")}
    return source | {"pmid": pmid} if pmid else source


def _numbered(letter: str, triples: list[_Triple]) -> list[dict[str, Any]]:
    return [
        {"id": f"{letter}{number}", "subj": subject, "pred": predicate, "obj": value}
        for number, (subject, predicate, value) in enumerate(triples, 1)
    ]


def _denotations(mentions: list[tuple[str, Mention]]) -> tuple[list[dict[str, Any]], list[_Triple]]:
    """A discontinuous mention is its last span, chained back through the others."""
    denotations = []
    chains: list[_Triple] = []
    fragment_ids = (f"F{number}" for number in count(1))
    for id, mention in mentions:
        parts = [next(fragment_ids) for _ in mention.spans[1:]] + [id]
        for part, (begin, end) in zip(parts, mention.spans, strict=True):
            type = mention.type if part == id else FRAGMENT
            denotations.append({"id": part, "span": {"begin": begin, "end": end}, "obj": type})
        chains += [(later, CHAIN, earlier) for earlier, later in pairwise(parts)]
    return denotations, chains


def _relations(document: Document, ids: Identifiers) -> Iterator[_Triple]:
    for event in document.events:
        yield from _arguments(event, ids)
    for group in document.equivalences:
        yield from ((ids[entity], EQUIVALENCE, ids[group[0]]) for entity in group[1:])
    for relation in document.relations:
        if len(relation.arguments) == 2:
            first, second = relation.arguments
            yield ids[first.target], relation.type, ids[second.target]


def _arguments(event: Event, ids: Identifiers) -> Iterator[_Triple]:
    """A role's number is written only where a site depends on it and order does not give it."""
    anchored = any(a.role in default_conventions().anchored_roles for a in event.arguments)
    seen: Counter[str] = Counter()
    for argument in event.arguments:
        role = argument.role
        seen[role] += 1
        number = argument.number if anchored and argument.number != seen[role] else ""
        yield ids[argument.target], f"{role[:1].lower()}{role[1:]}{number}Of", ids[event]


def _attributes(document: Document, ids: Identifiers) -> Iterator[_Triple]:
    for entity in document.entities:
        yield from ((ids[entity], IDENTIFIER, reference) for reference in entity.references)
        if not entity.given:
            yield ids[entity], ANSWER, True
    for event in document.events:
        if event.confidence is not None:
            yield ids[event], CONFIDENCE, float(event.confidence)
