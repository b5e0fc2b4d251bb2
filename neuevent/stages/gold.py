"""The right answers for a batch, looked up by what a predicted node and a gold one share."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence

from neuevent.annotation.conventions import Conventions
from neuevent.annotation.document import Document
from neuevent.annotation.graph import NONE, Node, project
from neuevent.syntax.analysis import Analysis

Label = tuple[str, ...]  # all the names that apply; none is the negative class
Arguments = tuple[tuple[str, int], ...]  # sorted (role, identity)


class Gold:
    """Nodes are known by an identity, which is NONE for one that gold does not have.

    Equivalent entities share one, and so do triggers of one type with one head token.
    """

    def __init__(
        self, analysis: Analysis, documents: Sequence[Document], conventions: Conventions
    ) -> None:
        self.documents = documents
        self.graph, self.drafts = project(documents, conventions)
        self.graph.nodes[:] = analysis.located(self.graph.nodes)
        self._same = {
            (number, entity.id): members[0].id
            for number, document in enumerate(documents)
            for members in document.equivalences
            for entity in members
        }
        self._identities: dict[Hashable, int] = {}
        for node in self.graph.nodes:
            self._identities.setdefault(self._key(node), len(self._identities))
        identity = self.identities(self.graph.nodes)

        types: dict[tuple[int, bool], set[str]] = defaultdict(set)
        for node in self.graph.nodes:
            if not node.entity:
                types[node.head, node.is_event].add(node.type)
        self._types = {key: tuple(sorted(names)) for key, names in types.items()}

        roles: dict[tuple[int, int, int, bool], set[str]] = defaultdict(set)
        for edge in self.graph.edges:
            anchor = NONE if edge.anchor == NONE else identity[edge.anchor]
            key = identity[edge.source], identity[edge.target], anchor
            roles[*key, edge.role in conventions.secondary_roles].add(edge.role)
        self._roles = {key: tuple(sorted(names)) for key, names in roles.items()}

        self.arguments: dict[int, set[Arguments]] = defaultdict(set)
        for draft in self.drafts.items:
            slots = sorted((slot.role, identity[slot.node]) for slot in draft.slots)
            self.arguments[identity[draft.node]].add(tuple(slots))

    def _key(self, node: Node) -> Hashable:
        if node.entity:
            return node.document, self._same.get((node.document, node.entity.id), node.entity.id)
        return node.head, node.type, node.is_event

    def identities(self, nodes: Iterable[Node]) -> list[int]:
        return [self._identities.get(self._key(node), NONE) for node in nodes]

    def trigger(self, token: int, type: str) -> int:
        return self._identities.get((token, type, True), NONE)

    def types(self, token: int, is_event: bool) -> Label:
        """Of the triggers, or else the fillers, that the token heads."""
        return self._types.get((token, is_event), ())

    def roles(self, source: int, target: int) -> Label:
        return self._roles.get((source, target, NONE, False), ())

    def secondary_roles(self, source: int, target: int, anchor: int) -> Label:
        return self._roles.get((source, target, anchor, True), ())

    def answers(self, is_event: bool) -> list[Node]:
        """The triggers, or else the fillers."""
        return [n for n in self.graph.nodes if not n.entity and n.is_event == is_event]
