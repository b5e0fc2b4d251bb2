"""A classifier over each trigger's possible combinations of arguments.

It sees the extractor's scores and near misses, so it may also reject and rescue nodes and edges.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import log
from typing import Literal

from neuevent.annotation.graph import NONE, Drafts, Edge, Graph, Slot
from neuevent.annotation.schema import EventType
from neuevent.deprojection.combination_features import Combination, describe
from neuevent.deprojection.walk import (
    bounded,
    inside_out,
    slot_choices,
    valid_edges,
)
from neuevent.learning.calibration import sigmoid
from neuevent.settings import Settings, ShareGrid, current
from neuevent.stages.gold import Gold
from neuevent.stages.judge import Judge
from neuevent.stages.verdicts import YES

Option = tuple[float, list[Edge]]  # a probability and a combination

_FEW_EDGES = 8  # among a node's best so many edges, combinations of any size are tried


class Combinations(Settings):
    name: Literal["combinations"] = "combinations"
    threshold: ShareGrid = (0.3,)  # the least probability of an event
    # The same for an event that contains others, whose doubts multiply.
    nested_threshold: ShareGrid = (0.25,)

    def deproject(self, judge: Judge, graph: Graph) -> Drafts:
        if judge.gold and not graph.certain:
            self._options(judge, judge.gold.graph)
        options = self._options(judge, graph)
        drafts, chances = Drafts(), list[float]()
        # A cycle breaks at the edge whose best combination is the least likely.
        strength = {e: p for o in options.values() for p, edges in reversed(o) for e in edges}
        edges = [edge._replace(score=chance) for edge, chance in strength.items()]
        for node, _, live in inside_out(judge, graph, edges, drafts, options):
            alive = {edge[:3] for edge in live}
            possible = [o for o in options[node] if all(edge[:3] in alive for edge in o[1])]
            chosen = _covering(possible) if graph.certain else _compatible(possible)
            events = (
                (chance, slots) for chance, part in chosen for slots in slot_choices(part, drafts)
            )
            for chance, slots in bounded(events, judge, graph, node):
                chance, least = self._whole(chance, slots, chances)
                if graph.certain or chance >= least:
                    chance = min(max(chance, 1e-6), 1 - 1e-6)
                    drafts.add(node, slots, log(chance / (1 - chance)))
                    chances.append(chance)
        return drafts

    def _whole(
        self, chance: float, slots: Sequence[Slot], chances: list[float]
    ) -> tuple[float, float]:
        """An event's probability with its inner events, and the threshold that it must reach."""
        inner = [chances[slot.draft] for slot in slots if slot.draft != NONE]
        if not inner:
            return chance, current(self.threshold)
        # The combination's probability already holds some of the doubt in the inner trigger.
        return chance * min(inner) ** 0.5, current(self.nested_threshold)

    def _options(self, judge: Judge, graph: Graph) -> dict[int, list[Option]]:
        """By node, the likeliest first."""
        edges = sorted(valid_edges(graph, judge.schema, near_misses=True), key=lambda e: -e.score)
        outgoing: dict[int, list[int]] = defaultdict(list)
        for number, edge in enumerate(edges):
            outgoing[edge.source].append(number)
        possible: list[Combination] = [
            (number, members)
            for number, node in enumerate(graph.nodes)
            if node.is_event
            and (kind := judge.schema.events.get(node.type))
            and (number in outgoing or not kind.least_arguments)
            for members in bounded(_subsets(kind, outgoing[number], edges), judge, graph, number)
        ]
        stage = "certain_combination" if graph.certain else "combination"
        candidates = describe(judge, graph, edges, possible)
        if judge.gold:
            answers = _answers(judge.gold, graph, edges, possible)
            judge.learn(stage, candidates, [YES * right for right in answers])
        chances = sigmoid(judge.score(stage, candidates).yes)
        least = 0 if graph.certain else min(current(self.threshold), current(self.nested_threshold))
        options: dict[int, list[Option]] = defaultdict(list)
        for row in (-chances).argsort(kind="stable")[: (chances >= least).sum()].tolist():
            node, members = possible[row]
            options[node].append((float(chances[row]), [edges[i] for i in members]))
        return options


def _subsets(kind: EventType, outgoing: list[int], edges: list[Edge]) -> Iterator[tuple[int, ...]]:
    """The valid ones, the smallest and then the best first. Members are in order of role."""
    order = {role: place for place, role in enumerate(kind.roles)}
    for size in range(kind.least_arguments, min(len(outgoing), kind.most_arguments) + 1):
        for members in combinations(outgoing if size <= 2 else outgoing[:_FEW_EDGES], size):
            if kind.accepts([edges[i].role for i in members]):
                yield tuple(sorted(members, key=lambda i: (order[edges[i].role], edges[i].target)))


def _answers(
    gold: Gold, graph: Graph, edges: list[Edge], possible: list[Combination]
) -> list[bool]:
    identity = gold.identities(graph.nodes)
    return [
        tuple(sorted((edges[i].role, identity[edges[i].target]) for i in members))
        in gold.arguments.get(identity[node], ())
        for node, members in possible
    ]


def _compatible(options: list[Option]) -> list[Option]:
    """The likeliest first, and none that contains or is part of a likelier one."""
    kept: list[Option] = []
    sets: list[set[Edge]] = []
    for option in options:
        edges = set(option[1])
        if not any(edges <= other or other <= edges for other in sets):
            kept.append(option)
            sets.append(edges)
    return kept


def _covering(options: list[Option]) -> list[Option]:
    """The likely ones, and as many more as it takes to use every edge, but no part of another."""
    kept: list[Option] = []
    used: set[Edge] = set()
    for chance, edges in options:
        if chance > 0.5 or not kept or not used.issuperset(edges):
            kept.append((chance, edges))
            used.update(edges)
    return [one for one in kept if not any(set(one[1]) < set(other[1]) for other in kept)]
