"""The projected graph, which extractors make and deprojectors turn into events.

One graph covers a batch of documents. Its first nodes are the given entities, in order.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from neuevent.annotation.conventions import Conventions, default_conventions
from neuevent.annotation.document import Argument, Document, Entity, Event, Mention, Span

if TYPE_CHECKING:
    import networkx as nx

NONE = -1
CERTAIN = 5.0  # the score of what is given


class Node(NamedTuple):
    """A span and type: an entity, or all the events of one type on one trigger.

    A score is log odds. What is not `chosen` is a near miss.
    """

    document: int
    type: str
    spans: tuple[Span, ...]
    is_event: bool
    head: int = NONE  # the head token, once the documents are analysed
    entity: Entity | None = None  # set for a given entity
    score: float = CERTAIN
    chosen: bool = True


class Edge(NamedTuple):
    source: int
    role: str
    target: int
    score: float = CERTAIN
    chosen: bool = True
    anchor: int = NONE  # for a site or location, the node of the argument that it belongs to


@dataclass
class Graph:
    """`argument_sets` holds, by node, the sets of (role, target) that were scored as a whole.

    A `certain` graph comes from gold annotation, so none of it is to be rejected.
    """

    nodes: list[Node]
    edges: list[Edge]
    argument_sets: dict[int, dict[frozenset[tuple[str, int]], float]] = field(default_factory=dict)
    certain: bool = False

    def outgoing(self) -> dict[int, list[Edge]]:
        edges: dict[int, list[Edge]] = defaultdict(list)
        for edge in self.edges:
            edges[edge.source].append(edge)
        return edges

    def to_networkx(self) -> "nx.MultiDiGraph":
        import networkx as nx

        graph = nx.MultiDiGraph()
        graph.add_nodes_from((index, node._asdict()) for index, node in enumerate(self.nodes))
        graph.add_edges_from((edge.source, edge.target, edge._asdict()) for edge in self.edges)
        return graph


class Slot(NamedTuple):
    """An argument: a node and, if that is a trigger, which of its drafts."""

    role: str
    node: int
    draft: int = NONE


class Draft(NamedTuple):
    """An event over a graph's nodes, with its primary arguments only."""

    node: int
    slots: tuple[Slot, ...]  # sorted


class Drafts:
    """Distinct drafts, each after those that it contains."""

    def __init__(self) -> None:
        self.items: list[Draft] = []
        self.scores: list[float] = []
        self.of_node: dict[int, list[int]] = defaultdict(list)
        self.modifiers: dict[int, tuple[str, ...]] = {}
        self._index: dict[Draft, int] = {}

    def add(self, node: int, slots: Iterable[Slot], score: float = 1.0) -> int:
        draft = Draft(node, tuple(sorted(slots)))
        index = self._index.setdefault(draft, len(self.items))
        if index == len(self.items):
            self.items.append(draft)
            self.scores.append(score)
            self.of_node[node].append(index)
        return index


def project(
    documents: Sequence[Document], conventions: Conventions | None = None
) -> tuple[Graph, Drafts]:
    """The graph of annotated documents, and the drafts that a perfect deprojector would give."""
    conventions = conventions or default_conventions()
    given = [(i, e) for i, document in enumerate(documents) for e in document.entities if e.given]
    nodes = [Node(i, entity.type, entity.spans, False, entity=entity) for i, entity in given]
    index: dict[object, int] = {key: position for position, key in enumerate(given)}
    edges: dict[Edge, None] = {}
    drafts = Drafts()

    def node_of(document: int, thing: Entity | Event) -> int:
        if isinstance(thing, Entity) and thing.given:
            return index[document, thing]
        mention: Mention = thing.trigger if isinstance(thing, Event) else thing
        node = Node(document, mention.type, mention.spans, isinstance(thing, Event))
        if index.setdefault(node, len(nodes)) == len(nodes):
            nodes.append(node)
        return index[node]

    for number, document in enumerate(documents):
        draft_of: dict[str, int] = {}
        for event in document.events:
            source, slots = node_of(number, event), set()
            for argument in event.arguments:
                role, target = argument.role, node_of(number, argument.target)
                if role in conventions.secondary_roles:
                    owner = _anchor(event, argument, conventions)
                    anchor = NONE if owner is None else node_of(number, owner)
                    edges[Edge(source, role, target, anchor=anchor)] = None
                else:
                    edges[Edge(source, role, target)] = None
                    slots.add(Slot(role, target, draft_of.get(argument.target.id, NONE)))
            draft = draft_of[event.id] = drafts.add(source, slots)
            if event.modifiers:
                drafts.modifiers[draft] = tuple(sorted({mark.type for mark in event.modifiers}))
    return Graph(nodes, list(edges), certain=True), drafts


def anchor_role(role: str, conventions: Conventions) -> str:
    """The role of the argument that a secondary argument belongs to."""
    return conventions.anchored_roles.get(role, conventions.theme_role)


def _anchor(event: Event, secondary: Argument, conventions: Conventions) -> Entity | Event | None:
    wanted = (anchor_role(secondary.role, conventions), secondary.number)
    return next((a.target for a in event.arguments if (a.role, a.number) == wanted), None)
