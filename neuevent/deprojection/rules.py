"""The deprojectors that learn nothing: the 2010 paper's baseline and the 2009 rules."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product
from typing import Literal

from neuevent.annotation.graph import Drafts, Edge, Graph
from neuevent.annotation.schema import EventType, Role
from neuevent.arrays import ints
from neuevent.deprojection.walk import (
    add_events,
    by_role,
    inside_out,
    joined,
    least_change,
    slot_choices,
    valid_edges,
)
from neuevent.features.frames import Candidates, Frame
from neuevent.settings import Settings
from neuevent.stages.judge import Judge


class Baseline(Settings):
    """Changes no more than the schema demands: the arguments of a symmetric role stay together."""

    name: Literal["baseline"] = "baseline"

    def deproject(self, judge: Judge, graph: Graph) -> Drafts:
        drafts = Drafts()
        for node, kind, edges in inside_out(judge, graph, valid_edges(graph, judge.schema), drafts):
            add_events(judge, graph, drafts, node, least_change(kind, edges, drafts), edges)
        return drafts


class Rules(Settings):
    """Pairs the arguments of a symmetric role across their first dependencies (Björne et al. 2009).

    Where the extractor has scored sets of arguments, the longest of those are the events.
    """

    name: Literal["rules"] = "rules"

    def deproject(self, judge: Judge, graph: Graph) -> Drafts:
        drafts, valid = Drafts(), valid_edges(graph, judge.schema)
        first = _first_dependencies(judge, graph, valid)
        for node, kind, edges in inside_out(judge, graph, valid, drafts):
            parts: Iterable[Sequence[Edge]]
            if node in graph.argument_sets:
                parts = _longest(graph.argument_sets[node], kind, edges)
            else:
                groups = by_role(edges).items()
                parts = joined(_split(kind.roles[role], group, first) for role, group in groups)
            options = (option for part in parts for option in slot_choices(part, drafts))
            add_events(judge, graph, drafts, node, options, edges)
        return drafts


def _first_dependencies(judge: Judge, graph: Graph, edges: list[Edge]) -> dict[Edge, int]:
    """For the edges whose role repeats, the label that the path from the trigger starts with."""
    repeats = Counter(edge[:2] for edge in edges)
    edges = [edge for edge in edges if repeats[edge[:2]] > 1]
    ends = {
        "t": ints(graph.nodes[edge.source].head for edge in edges),
        "a": ints(graph.nodes[edge.target].head for edge in edges),
    }
    paths = Frame(judge.columns, Candidates(ends)).below("path", ("t", "a"))
    labels = zip(paths.owner[::-1].tolist(), paths["first"][::-1].tolist(), strict=True)
    return {edges[owner]: label for owner, label in labels}


def _split(role: Role, edges: list[Edge], first: dict[Edge, int]) -> Iterator[Sequence[Edge]]:
    groups: dict[int, list[Edge]] = defaultdict(list)
    for edge in edges:
        groups[first.get(edge, 0) if role.symmetric else 0].append(edge)
    if len(groups) == 1 or role.least > 2:
        return combinations(edges, max(1, role.least))
    return (pair for one, other in combinations(groups.values(), 2) for pair in product(one, other))


def _longest(
    sets: Iterable[frozenset[tuple[str, int]]], kind: EventType, edges: list[Edge]
) -> list[list[Edge]]:
    live = {(edge.role, edge.target): edge for edge in edges}
    kept = dict.fromkeys(arguments.intersection(live) for arguments in sets)
    shorter = {
        frozenset(part)
        for arguments in kept
        if kind.accepts([role for role, _ in arguments])
        for size in range(len(arguments))
        for part in combinations(arguments, size)
    }
    return [[live[key] for key in sorted(keys)] for keys in kept if keys not in shorter]
