"""Trigger and theme in one decision (Liu, Bordes and Grandvalet 2013).

The paper's steps are the stages `theme` (T-T), `fusion` (B-T), `regulation_theme` (R-T) and
`regulation_cause` (R-C). A regulation is any type that can take an event as an argument.
"""

from collections import defaultdict
from itertools import product
from typing import Literal

import numpy as np
from pydantic import Field

from neuevent.annotation.graph import NONE, Edge, Graph, Node
from neuevent.arrays import Ints, ints
from neuevent.extraction.nodes import Found, candidate_tokens, find_fillers, make_nodes
from neuevent.features.frames import Candidates
from neuevent.settings import PositiveGrid, Settings, current
from neuevent.stages.gold import Gold, Label
from neuevent.stages.judge import Judge
from neuevent.stages.tables import Kind, NodeTable
from neuevent.stages.verdicts import Verdicts

_MOST_SECOND_ARGUMENTS = 6  # per role, when several roles multiply


class Pairwise(Settings):
    name: Literal["pairwise"] = "pairwise"
    # These multiply the probability of "nothing" in T-T, in R-T, and in the other two steps.
    beta: PositiveGrid = (1.0,)
    regulation_beta: PositiveGrid = (1.0,)
    second_beta: PositiveGrid = (1.0,)
    near_miss: float = Field(default=1.0, gt=0, le=1)  # rejected pairs more probable than this stay
    rounds: int = Field(default=5, ge=1)  # the most times that R-T runs; the paper's is 1

    def extract(self, judge: Judge, triggers: list[Node] | None = None) -> Graph:
        """`triggers`, if given, are the only ones that the steps may choose."""
        steps = _Steps(self, judge, triggers)
        entities = np.arange(len(steps.graph.nodes))
        steps.themeless()
        steps.themes("theme", entities)
        new = np.arange(len(steps.graph.nodes))
        for _ in range(self.rounds):
            known = len(steps.graph.nodes)
            steps.themes("regulation_theme", new)
            new = np.arange(known, len(steps.graph.nodes))
            if not len(new):
                break
        steps.second_arguments("fusion")
        steps.second_arguments("regulation_cause")
        return steps.graph


class _Steps:
    """One batch's graph as it grows. A base is an event so far: a node and its theme edge."""

    def __init__(self, settings: Pairwise, judge: Judge, triggers: list[Node] | None) -> None:
        self.settings, self.judge, self.events = settings, judge, judge.schema.events
        self.graph = Graph([*judge.columns.given, *find_fillers(judge)], [])
        self.given = None if triggers is None else {(n.head, n.type): n for n in triggers}
        self.tokens = candidate_tokens(judge, is_event=True)
        if triggers is not None:
            self.tokens = np.unique(ints(node.head for node in triggers))
        self.index: dict[object, int] = {}
        self.bases: list[tuple[int, Edge | None]] = []

    def _types(self, stage: str) -> set[str]:
        nests = stage.startswith("regulation")
        return {name for name, kind in self.events.items() if kind.roles and kind.nests == nests}

    def _found(self, verdicts: Verdicts, beta: float, tokens: Ints) -> list[tuple[int, Found]]:
        if self.given is not None:
            # What is known to be a trigger cannot be of another type.
            possible = [
                [all((token, name) in self.given for name in label) for label in verdicts.classes]
                for token in tokens.tolist()
            ]
            mask = np.array(possible, bool).reshape(verdicts.scores.shape)
            verdicts = Verdicts(
                verdicts.classes, np.where(mask, verdicts.scores, -9), verdicts.platt
            )
        found = verdicts.found(verdicts.likeliest(beta), self.settings.near_miss)
        return [(row, (int(tokens[row]), *rest)) for row, *rest in found]  # type: ignore[misc]

    def _add(self, found: list[Found]) -> list[int]:
        """The nodes of these triggers. A node is as good as its best pair."""
        nodes, indices = self.graph.nodes, []
        for node in make_nodes(self.judge, found, is_event=True):
            if self.given is not None:
                node = node._replace(spans=self.given[node.head, node.type].spans)
            index = self.index.setdefault(node[:3], len(nodes))
            if index == len(nodes):
                nodes.append(node)
            elif (node.chosen, node.score) > (nodes[index].chosen, nodes[index].score):
                nodes[index] = node
            indices.append(index)
        return indices

    def themeless(self) -> None:
        """Events that need no theme, which the paper's corpus lacks, are found by trigger alone."""
        optional = {
            name
            for name, kind in self.events.items()
            if kind.main_role is None or kind.roles[kind.main_role].least == 0
        }
        if not optional:
            return
        candidates = Candidates({"t": self.tokens})
        if gold := self.judge.gold:
            answers = [self._gold_types(gold, t, optional, None) for t in self.tokens.tolist()]
            self.judge.learn("trigger", candidates, answers)
        verdicts = self.judge.score("trigger", candidates)
        found = self._found(verdicts, current(self.settings.beta), self.tokens)
        self.bases += [(node, None) for node in self._add([one for _, one in found])]

    def _gold_types(self, gold: Gold, token: int, types: set[str], theme: int | None) -> Label:
        """The types of the token's events that have this theme, or no theme."""

        def fits(name: str) -> bool:
            source, main = gold.trigger(token, name), self.events[name].main_role
            if theme is not None:
                return main in gold.roles(source, theme)
            return any(main not in dict(arguments) for arguments in gold.arguments[source])

        return tuple(name for name in gold.types(token, True) if name in types and fits(name))

    def _theme_pairs(self, nodes: list[Node], targets: Ints) -> tuple[Candidates, Ints]:
        table = NodeTable(nodes, self.judge.columns)
        row, target = table.around(self.tokens, targets)
        values = {"t": self.tokens[row], "a": table.head[target], "kind": table.type[target]}
        return Candidates(values), target

    def themes(self, stage: str, targets: Ints) -> None:
        types, judge, nodes = self._types(stage), self.judge, self.graph.nodes
        if not types:
            return
        if (gold := judge.gold) and stage not in judge.knowledge.classifiers:
            # Regulations are not found yet, so those that can be themes come from gold.
            known = nodes + [n for n in gold.answers(True) if n.type in types] * (stage != "theme")
            taught = np.concatenate([targets, np.arange(len(nodes), len(known))])
            examples, target = self._theme_pairs(known, taught)
            identity = gold.identities(known)
            pairs = zip(examples.values["t"].tolist(), target.tolist(), strict=True)
            answers = [self._gold_types(gold, t, types, identity[a]) for t, a in pairs]
            judge.learn(stage, examples, answers)
        candidates, target = self._theme_pairs(nodes, targets)
        beta = current(self.settings.beta if stage == "theme" else self.settings.regulation_beta)
        found = [
            (int(target[row]), role, one)
            for row, one in self._found(
                judge.score(stage, candidates), beta, candidates.values["t"]
            )
            if (role := self.events[one[1]].main_role)
            and judge.schema.allows(
                one[1], role, nodes[target[row]].type, nodes[target[row]].is_event
            )
        ]
        for source, (theme, role, one) in zip(self._add([f[2] for f in found]), found, strict=True):
            if source != theme:
                self.graph.edges.append(Edge(source, role, theme, *one[2:]))
                self.bases.append((source, self.graph.edges[-1]))

    def _second_roles(self, name: str, target: Kind) -> list[str]:
        kind = self.events[name]
        return [
            label
            for label, role in kind.roles.items()
            if (label != kind.main_role or role.symmetric)
            and self.judge.schema.allows(name, label, *target)
        ]

    def second_arguments(self, stage: str) -> None:
        judge, nodes, types = self.judge, self.graph.nodes, self._types(stage)
        if not types:
            return
        bases = [(node, edge) for node, edge in self.bases if nodes[node].type in types]
        table = NodeTable(nodes, judge.columns)
        source = ints(node for node, _ in bases)
        theme = ints(edge.target if edge else NONE for _, edge in bases)
        base, other = table.around(table.head[source], np.arange(len(nodes)))
        possible = table.allowed(source[base], other, lambda *pair: bool(self._second_roles(*pair)))
        base, other = (column[possible & (other != theme[base])] for column in (base, other))
        score = np.array([edge.score if edge else nodes[node].score for node, edge in bases])
        values = {
            "t": table.head[source[base]],
            "a": np.append(table.head, NONE)[theme[base]],
            "b": table.head[other],
            "type": table.type[source[base]],
            "kind": table.type[other],
            "source": score[base],
        }
        candidates = Candidates(values, marks=table.marks)
        if gold := judge.gold:
            identity = gold.identities(nodes)
            pairs = zip(base.tolist(), other.tolist(), strict=True)
            answers = [
                _gold_roles(gold, identity, bases[one][0], bases[one][1], two) for one, two in pairs
            ]
            judge.learn(stage, candidates, answers)
        verdicts = judge.score(stage, candidates)
        best = verdicts.likeliest(current(self.settings.second_beta))
        seconds: dict[int, list[Edge]] = defaultdict(list)
        for row, role, margin, chosen in verdicts.found(best, self.settings.near_miss):
            node, target = bases[base[row]][0], nodes[other[row]]
            if role in self._second_roles(nodes[node].type, (target.type, target.is_event)):
                seconds[int(base[row])].append(Edge(node, role, int(other[row]), margin, chosen))
        for number, (node, edge) in enumerate(bases):
            self._combine(node, edge, seconds[number])

    def _combine(self, node: int, theme: Edge | None, seconds: list[Edge]) -> None:
        """Record the longest combinations: the theme with one chosen argument of each role."""
        base_chosen = theme.chosen if theme else self.graph.nodes[node].chosen
        self.graph.edges += [edge._replace(chosen=edge.chosen and base_chosen) for edge in seconds]
        by_role: dict[str, list[Edge]] = defaultdict(list)
        for edge in sorted(seconds, key=lambda edge: -edge.score):
            if edge.chosen and self.graph.nodes[edge.target].chosen:
                by_role[edge.role].append(edge)
        if base_chosen:
            most = _MOST_SECOND_ARGUMENTS if len(by_role) > 1 else None
            for others in product(*(edges[:most] for edges in by_role.values())):
                edges = [theme, *others] if theme else others
                arguments = frozenset((edge.role, edge.target) for edge in edges)
                score = min([edge.score for edge in edges], default=self.graph.nodes[node].score)
                self.graph.argument_sets.setdefault(node, {})[arguments] = score


def _gold_roles(
    gold: Gold, identity: list[int], node: int, theme: Edge | None, other: int
) -> Label:
    """The roles that `other` has in the gold events with this trigger and theme."""
    roles = set()
    for arguments in gold.arguments.get(identity[node], ()):
        rest = list(arguments)
        if theme:
            if (theme.role, identity[theme.target]) not in rest:
                continue
            rest.remove((theme.role, identity[theme.target]))
        roles |= {role for role, target in rest if target == identity[other]}
    return tuple(sorted(roles))
