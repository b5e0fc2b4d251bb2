"""Writing a brat collection: `.txt` and `.ann` files, and the `annotation.conf` for them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from neuevent.annotation.document import Argument, Document, Entity, Mention, Span
from neuevent.formats.encoders import FolderEncoder
from neuevent.formats.identifiers import Identifiers
from neuevent.formats.placement import covered_text
from neuevent.formats.standoff_writing import LINE_BREAK, link_lines, mention_line, name

# brat wants a database in every reference.
UNKNOWN_DATABASE = "ID"


class _Roles:
    """The arguments seen with one type of event or relation."""

    def __init__(self) -> None:
        self._total = 0
        self._having: Counter[str] = Counter()
        self._repeated: set[str] = set()
        self._types: dict[str, set[str]] = defaultdict(set)

    def add(self, arguments: Iterable[Argument]) -> None:
        roles: Counter[str] = Counter()
        for argument in arguments:
            roles[name(argument.role)] += 1
            self._types[name(argument.role)].add(name(argument.target.type))
            if argument.number > 1:
                self._repeated.add(name(argument.role))
        self._total += 1
        self._having.update(roles.keys())
        self._repeated.update(role for role, times in roles.items() if times > 1)

    def __str__(self) -> str:
        marks = {(True, True): "+", (True, False): "", (False, True): "*", (False, False): "?"}
        return ", ".join(
            f"{role}{marks[self._having[role] == self._total, role in self._repeated]}:"
            + "|".join(sorted(types))
            for role, types in self._types.items()
        )


class Brat(FolderEncoder):
    def __init__(self) -> None:
        self._entities: set[str] = set()
        self._events: dict[str, _Roles] = defaultdict(_Roles)
        self._relations: dict[str, _Roles] = defaultdict(_Roles)
        self._modifiers: set[str] = set()

    def document_files(self, document: Document) -> Mapping[str, str]:
        self._entities.update(name(entity.type) for entity in document.entities)
        for event in document.events:
            self._events[name(event.type)].add(event.arguments)
            self._modifiers.update(name(modifier.type) for modifier in event.modifiers)
        for relation in document.relations:
            self._relations[name(relation.type)].add(relation.arguments)
        ids = Identifiers(document)
        lines = [mention_line(ids[m], _within_lines(m, document.text)) for m in ids.mentions]
        lines += link_lines(document, ids, "AM")
        lines += self._reference_lines(document.entities, ids)
        return {".txt": document.text, ".ann": "".join(lines)}

    def shared_files(self) -> Mapping[str, str]:
        sections = {
            "entities": sorted(self._entities - self._events.keys()),
            "relations": [
                "<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>",
                "Equiv\tArg1:<ENTITY>, Arg2:<ENTITY>, <REL-TYPE>:symmetric-transitive",
                *_definitions(self._relations),
            ],
            "events": _definitions(self._events),
            "attributes": [f"{type}\tArg:<EVENT>" for type in sorted(self._modifiers)],
        }
        blocks = ["\n".join([f"[{title}]", *lines, ""]) for title, lines in sections.items()]
        return {"annotation.conf": "\n".join(blocks)}

    def _reference_lines(self, entities: Iterable[Entity], ids: Identifiers) -> Iterator[str]:
        pairs = [(entity, reference) for entity in entities for reference in entity.references]
        for number, (entity, reference) in enumerate(pairs, 1):
            qualified = reference if ":" in reference else f"{UNKNOWN_DATABASE}:{reference}"
            yield f"N{number}\tReference {ids[entity]} {'_'.join(qualified.split())}\t{entity}\n"


def _definitions(roles: Mapping[str, _Roles]) -> list[str]:
    return [f"{type}\t{roles[type]}".rstrip() for type in sorted(roles)]


def _within_lines(mention: Mention, text: str) -> Mention:
    """brat rejects a span that crosses a line break, and itself cuts one into fragments."""
    if not LINE_BREAK.search(mention.text):
        return mention
    spans: list[Span] = []
    for start, end in mention.spans:
        for line in LINE_BREAK.split(text[start:end]):
            if line:
                spans.append((start, start + len(line)))
            start += len(line) + 1
    fragments = tuple(spans) or ((mention.start, mention.start),)
    return replace(mention, spans=fragments, text=covered_text(text, fragments))
