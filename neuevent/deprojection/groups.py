"""Nests a trigger's arguments in groups, by role and then by syntax (Heimonen et al. 2010)."""

from collections import defaultdict
from collections.abc import Container, Sequence
from dataclasses import dataclass

from neuevent.annotation.graph import NONE, Edge, Graph
from neuevent.deprojection.walk import by_role
from neuevent.syntax.dependencies import Dependencies

_DEEPEST = 6  # below it groups stay flat, so a long chain of words cannot exhaust the stack


@dataclass(frozen=True)
class Group:
    """Two or more parts, in the order of the text. The outermost group stands for the trigger."""

    parts: "list[Group | Edge]"
    edges: list[Edge]  # at any depth
    depth: int  # steps up to the trigger
    token: int  # the word that the parts hang from, or NONE


Part = Group | Edge


def edges_of(part: Part) -> list[Edge]:
    return part.edges if isinstance(part, Group) else [part]


class Grouper:
    def __init__(self, graph: Graph, dependencies: Dependencies) -> None:
        self.nodes, self.dependencies = graph.nodes, dependencies
        self._lineages: dict[int, list[int]] = {}

    def grouped(self, edges: Sequence[Edge]) -> Part:
        """All of one trigger's edges. A group of one part would decide nothing, so none is made."""
        edges = sorted(edges, key=lambda edge: (self._head(edge), self.nodes[edge.target].spans))
        trigger, roles = self.nodes[edges[0].source].head, by_role(edges)
        if len(roles) == 1:
            return self._by_syntax(edges, trigger, 0)
        parts = [self._by_syntax(same, trigger, 1) for same in roles.values()]
        return Group(parts, edges, 0, trigger)

    def _head(self, edge: Edge) -> int:
        return self.nodes[edge.target].head

    def _lineage(self, token: int) -> list[int]:
        """From the root of the sentence down to the token."""
        if token not in self._lineages:
            chain, above = {token: None}, token
            while (above := int(self.dependencies.governor[above])) not in chain:
                chain[above] = None
            self._lineages[token] = list(reversed(chain))
        return self._lineages[token]

    def _by_syntax(self, edges: list[Edge], token: int, depth: int) -> Part:
        if len(edges) == 1:
            return edges[0]
        heads = {self._head(edge) for edge in edges}
        # The word and its governors go, as far up as the first that is an argument.
        removed = set()
        for above in reversed(self._lineage(token)):
            if above in heads:
                break
            removed.add(above)
        components = self._components(edges, removed)
        if len(components) == 1:
            token = self._shared_governor(edges)
            components = self._components(edges, {token})
        if len(components) == 1 or depth >= _DEEPEST:
            return Group(list(edges), edges, depth, token)
        parts = [self._by_syntax(component, token, depth + 1) for component in components]
        return Group(parts, edges, depth, token)

    def _shared_governor(self, edges: list[Edge]) -> int:
        levels = zip(*(self._lineage(self._head(edge)) for edge in edges), strict=False)
        shared = [tokens[0] for tokens in levels if len(set(tokens)) == 1]
        return shared[-1] if shared else NONE

    def _components(self, edges: list[Edge], removed: Container[int]) -> list[list[Edge]]:
        """The arguments that stay connected once these words are taken out of the parse."""
        by_top: dict[int, list[Edge]] = defaultdict(list)
        for edge in edges:
            top = self._head(edge)
            for above in reversed(self._lineage(top)):
                if above in removed:
                    break
                top = above
            by_top[top].append(edge)
        return list(by_top.values())
