"""Turns drafts into the events of documents, with their sites, modifiers and ids."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count, product

from neuevent.annotation.document import Argument, Document, Entity, Event, Modifier, Trigger
from neuevent.annotation.graph import NONE, Draft, Drafts, Edge, Graph, Node, anchor_role
from neuevent.deprojection.walk import bounded
from neuevent.stages.judge import Judge


class _Names:
    """New ids for one document, which avoid those of its entities."""

    def __init__(self, document: Document) -> None:
        self._taken = {entity.id for entity in document.entities}
        numbers = [
            int(i[1:]) for i in self._taken if i[:1] == "T" and i[1:19].isdecimal() and len(i) < 19
        ]
        self._next = {"T": count(max(numbers, default=0) + 1), "E": count(1), "M": count(1)}

    def new(self, letter: str) -> str:
        while (name := f"{letter}{next(self._next[letter])}") in self._taken:
            pass
        return name


def annotated(
    judge: Judge,
    graph: Graph,
    drafts: Drafts,
    confidence: Callable[[float], float | None],
) -> list[Document]:
    """The batch's documents with their events. `confidence` maps a draft's score."""
    secondary: dict[tuple[int, int], list[Edge]] = defaultdict(list)
    for edge in graph.edges:
        if edge.chosen and edge.role in judge.schema.conventions.secondary_roles:
            secondary[edge.source, edge.anchor].append(edge)
    numbers: dict[int, list[int]] = defaultdict(list)
    for number in sorted(range(len(drafts.items)), key=_reading_order(graph, drafts).__getitem__):
        numbers[graph.nodes[drafts.items[number].node].document].append(number)
    text = judge.analysis.text
    documents = []
    for index, spans in enumerate(text.sentence_spans()):
        document = replace(text.documents[index], sentences=spans)
        if index in numbers:
            builder = _Builder(judge, graph, document, secondary)
            for number in numbers[index]:
                marks = drafts.modifiers.get(number, ())
                builder.add(number, drafts.items[number], marks, confidence(drafts.scores[number]))
            document = builder.finished()
        documents.append(document)
    return documents


def _reading_order(graph: Graph, drafts: Drafts) -> list[tuple[object, ...]]:
    """Keys by place in the text, but inner events first. They do not depend on the batch."""
    keys: list[tuple[object, ...]] = []
    depths: list[int] = []
    for node, slots in drafts.items:
        depths.append(max([depths[s.draft] + 1 for s in slots if s.draft != NONE], default=0))
        arguments = sorted(
            (s.role, *_place(graph.nodes[s.node]), () if s.draft == NONE else keys[s.draft])
            for s in slots
        )
        keys.append((depths[-1], *_place(graph.nodes[node]), arguments))
    return keys


def _place(node: Node) -> tuple[object, ...]:
    return node.spans, node.type


class _Builder:
    def __init__(
        self,
        judge: Judge,
        graph: Graph,
        document: Document,
        secondary: dict[tuple[int, int], list[Edge]],
    ) -> None:
        self.judge, self.graph, self.document, self.secondary = judge, graph, document, secondary
        self.names = _Names(document)
        self.triggers: dict[int, Trigger] = {}
        self.fillers: dict[int, Entity] = {}
        self.events: dict[int, list[Event]] = {}  # by draft; one for each choice of sites

    def _mention(self, index: int) -> tuple[str, str, tuple[tuple[int, int], ...], str]:
        node = self.graph.nodes[index]
        text = " ".join(self.document.text[start:end] for start, end in node.spans)
        return self.names.new("T"), node.type, node.spans, text

    def _entity(self, index: int) -> Entity:
        if entity := self.graph.nodes[index].entity:
            return entity
        if index not in self.fillers:
            self.fillers[index] = Entity(*self._mention(index), given=False)
        return self.fillers[index]

    def _choices(self, draft: Draft) -> Iterator[Sequence[Argument]]:
        """For each argument of the event, what it can be."""
        conventions, nodes = self.judge.schema.conventions, self.graph.nodes
        roles = list(self.judge.schema.events[nodes[draft.node].type].roles)
        owners, seen = [(conventions.theme_role, NONE, 1)], defaultdict[str, int](int)
        for role, node, inner in sorted(
            draft.slots, key=lambda slot: (roles.index(slot.role), nodes[slot.node].spans)
        ):
            seen[role] += 1
            owners.append((role, node, seen[role]))
            targets = [self._entity(node)] if inner == NONE else self.events[inner]
            yield [Argument(role, target, seen[role]) for target in targets]
        fillers: dict[tuple[int, str], dict[int, Argument]] = defaultdict(dict)
        for role, node, number in owners[conventions.theme_role in seen :]:
            for edge in self.secondary.get((draft.node, node), ()):
                fits = node == NONE or anchor_role(edge.role, conventions) == role
                if fits and not nodes[edge.target].is_event:
                    # A site is its argument's own, but a location is the whole event's.
                    place = number if edge.role in conventions.anchored_roles else 1
                    filler = Argument(edge.role, self._entity(edge.target), place)
                    fillers[place, edge.role][edge.target] = filler
        yield from (list(fillers[key].values()) for key in sorted(fillers))

    def add(self, number: int, draft: Draft, marks: Sequence[str], chance: float | None) -> None:
        if draft.node not in self.triggers:
            self.triggers[draft.node] = Trigger(*self._mention(draft.node))
        self.events[number] = [
            Event(
                self.names.new("E"),
                self.triggers[draft.node],
                arguments,
                tuple(Modifier(self.names.new("M"), mark) for mark in marks),
                chance,
            )
            for arguments in bounded(
                product(*self._choices(draft)), self.judge, self.graph, draft.node
            )
        ]

    def finished(self) -> Document:
        events = tuple(event for group in self.events.values() for event in group)
        entities = (*self.document.entities, *self.fillers.values())
        return replace(self.document, entities=entities, events=events)
