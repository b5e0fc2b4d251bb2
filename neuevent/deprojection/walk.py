"""What all deprojectors share: valid edges, no cycles, and events built from the inside out."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from graphlib import TopologicalSorter
from itertools import combinations, islice, product
from typing import TypeVar

from neuevent.annotation.graph import NONE, Drafts, Edge, Graph, Slot
from neuevent.annotation.schema import EventType, Schema
from neuevent.stages.judge import Judge

logger = logging.getLogger(__name__)

MAX_COMBINATIONS = 1000  # per trigger
MAX_NESTING = 8  # corpora reach 5 or 6

T = TypeVar("T")
Argument = TypeVar("Argument", Edge, Slot)


def valid_edges(graph: Graph, schema: Schema, near_misses: bool = False) -> list[Edge]:
    """The primary edges that the schema allows, each once and with its best score."""
    nodes, best = graph.nodes, dict[tuple[int, str, int], Edge]()
    for edge in graph.edges:
        source, target = nodes[edge.source], nodes[edge.target]
        if (
            (near_misses or (edge.chosen and source.chosen and target.chosen))
            and source.is_event
            and edge.source != edge.target
            and edge.role not in schema.conventions.secondary_roles
            and schema.allows(source.type, edge.role, target.type, target.is_event)
            and edge.score > best.setdefault(edge[:3], edge).score
        ):
            best[edge[:3]] = edge
    return list(best.values())


def without_cycles(graph: Graph, edges: Iterable[Edge]) -> list[Edge]:
    """Leaves out each edge that would be the weakest of a cycle."""
    below: dict[int, list[int]] = defaultdict(list)

    def reaches(start: int, goal: int) -> bool:
        seen, waiting = {start}, [start]
        while waiting and goal not in seen:
            new = set(below.get(waiting.pop(), ())) - seen
            seen |= new
            waiting += new
        return goal in seen

    kept = []
    for edge in sorted(edges, key=lambda edge: -edge.score):
        if graph.nodes[edge.target].is_event:
            if reaches(edge.target, edge.source):
                continue
            below[edge.source].append(edge.target)
        kept.append(edge)
    return kept


def inside_out(
    judge: Judge,
    graph: Graph,
    edges: Iterable[Edge],
    drafts: Drafts,
    nodes: Iterable[int] | None = None,
) -> Iterator[tuple[int, EventType, list[Edge]]]:
    """Event nodes, by default the chosen ones, each after its arguments and with its edges.

    The caller adds each node's drafts. An edge to a node that got none is left out.
    """
    if nodes is None:
        nodes = (i for i, node in enumerate(graph.nodes) if node.is_event and node.chosen)
    outgoing: dict[int, list[Edge]] = {node: [] for node in nodes}
    for edge in without_cycles(graph, edges):
        outgoing[edge.source].append(edge)
    inner = {n: [e.target for e in out if e.target in outgoing] for n, out in outgoing.items()}
    depth: dict[int, int] = {}
    for node in TopologicalSorter(inner).static_order():
        live = [
            edge
            for edge in outgoing[node]
            if not graph.nodes[edge.target].is_event or edge.target in drafts.of_node
        ]
        if deep := [edge for edge in live if depth.get(edge.target, 0) >= MAX_NESTING]:
            _warn(judge, graph, node, f"would nest more than {MAX_NESTING} deep, and is cut there")
            live = [edge for edge in live if edge not in deep]
        depth[node] = 1 + max([depth.get(edge.target, 0) for edge in live], default=0)
        if kind := judge.schema.events.get(graph.nodes[node].type):
            yield node, kind, live


def bounded(options: Iterable[T], judge: Judge, graph: Graph, node: int) -> list[T]:
    """The first MAX_COMBINATIONS options, with a warning if there are more."""
    kept = list(islice(options, MAX_COMBINATIONS + 1))
    if len(kept) > MAX_COMBINATIONS:
        cut = f"has too many combinations of arguments; only {MAX_COMBINATIONS} were considered"
        _warn(judge, graph, node, cut)
    return kept[:MAX_COMBINATIONS]


def _warn(judge: Judge, graph: Graph, node: int, what: str) -> None:
    if not judge.gold:
        trigger = graph.nodes[node]
        document, start = judge.analysis.text.documents[trigger.document].id, trigger.spans[0][0]
        logger.warning("%s: the %s trigger at character %d %s", document, trigger.type, start, what)


def slot_choices(edges: Sequence[Edge], drafts: Drafts) -> Iterator[tuple[Slot, ...]]:
    """The edges as slots, once for each way to choose among their targets' drafts."""
    return product(
        *(
            [Slot(edge.role, edge.target, d) for d in drafts.of_node.get(edge.target, (NONE,))]
            for edge in edges
        )
    )


def by_role(arguments: Iterable[Argument]) -> dict[str, list[Argument]]:
    groups: dict[str, list[Argument]] = defaultdict(list)
    for argument in arguments:
        groups[argument.role].append(argument)
    return groups


def joined(choices: Iterable[Iterable[Sequence[T]]]) -> Iterator[list[T]]:
    """One choice from each role, in every way."""
    for parts in product(*(islice(one, MAX_COMBINATIONS + 1) for one in choices)):
        yield [argument for part in parts for argument in part]


def enforced(kind: EventType, arguments: Iterable[Argument]) -> Iterator[list[Argument]]:
    """Splits arguments into sets in which only symmetric roles repeat, and not too often."""
    return joined(
        combinations(group, min(len(group), role.most) if role.symmetric else max(1, role.least))
        for name, group in by_role(arguments).items()
        for role in [kind.roles[name]]
    )


def least_change(
    kind: EventType, edges: Sequence[Edge], drafts: Drafts
) -> Iterator[tuple[Slot, ...]]:
    """The edges as one event, split no further than the schema demands."""
    return (slots for part in enforced(kind, edges) for slots in slot_choices(part, drafts))


def add_events(
    judge: Judge,
    graph: Graph,
    drafts: Drafts,
    node: int,
    options: Iterable[Sequence[Slot]],
    edges: list[Edge],
) -> None:
    """Add those options that the schema accepts. An event is as sure as its weakest part."""
    kind = judge.schema.events[graph.nodes[node].type]
    score = {(edge.role, edge.target): edge.score for edge in edges}
    for slots in bounded(options, judge, graph, node):
        if kind.accepts([slot.role for slot in slots]):
            parts = [score[slot[:2]] for slot in slots]
            parts += [drafts.scores[slot.draft] for slot in slots if slot.draft != NONE]
            drafts.add(node, slots, min([graph.nodes[node].score, *parts]))
