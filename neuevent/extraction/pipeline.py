"""Triggers, then edges (Björne et al. 2009)."""

from typing import Literal

import numpy as np
from pydantic import Field

from neuevent.annotation.graph import Edge, Graph, Node
from neuevent.arrays import Floats, Ints
from neuevent.extraction.nodes import candidate_tokens, distinct, find_fillers, make_nodes
from neuevent.features.frames import Candidates
from neuevent.settings import PositiveGrid, Settings, ShareGrid, current
from neuevent.stages.judge import Judge
from neuevent.stages.tables import NodeTable
from neuevent.stages.verdicts import Verdicts

_TOP_CLASSES = 5


class Pipeline(Settings):
    name: Literal["pipeline"] = "pipeline"
    # The share of the first of two trigger detectors. At 1 the second is not trained.
    lambda_: ShareGrid = Field((1.0,), alias="lambda")
    beta: PositiveGrid = (1.0,)  # multiplies the confidence in "no trigger"
    # How far below the margin triggers and edges stay in the graph, as near misses.
    trigger_reach: float = Field(0.0, ge=0)
    edge_reach: float = Field(0.0, ge=0)
    train_on: Literal["gold", "predicted"] = "gold"  # the triggers that the edge classifier sees

    def extract(self, judge: Judge, triggers: list[Node] | None = None) -> Graph:
        """`triggers`, if given, take the place of trigger detection."""
        nodes = [*judge.columns.given, *find_fillers(judge)]
        nodes += self._triggers(judge) if triggers is None else triggers
        candidates, source, target = self._pairs(judge, nodes)
        if gold := judge.gold:
            known = gold.graph.nodes if self.train_on == "gold" else nodes
            examples, *ends = (
                self._pairs(judge, known) if known is not nodes else (candidates, source, target)
            )
            identity = np.array(gold.identities(known), int)
            answers = map(gold.roles, *(identity[end].tolist() for end in ends))
            judge.learn("edge", examples, list(answers))
        verdicts = judge.score("edge", candidates)
        sources, targets = source.tolist(), target.tolist()
        edges = [
            Edge(sources[row], role, targets[row], margin, chosen)
            for row, role, margin, chosen in verdicts.found(verdicts.best(), self.edge_reach)
        ]
        return Graph(nodes, edges)

    def _triggers(self, judge: Judge) -> list[Node]:
        tokens = candidate_tokens(judge, is_event=True)
        candidates, share = Candidates({"t": tokens}), current(self.lambda_)
        shares = {"trigger": share, "trigger_context": 1 - share}
        if min(self.lambda_) == 1:
            del shares["trigger_context"]
        if judge.gold:
            answers = [judge.gold.types(token, True) for token in tokens.tolist()]
            for stage in shares:
                judge.learn(stage, candidates, answers)
        opinions = [(judge.score(stage, candidates), share) for stage, share in shares.items()]
        confidence = np.sum([share * renormalised(v.scores) for v, share in opinions], 0)
        confidence[:, 0] *= current(self.beta)
        first = opinions[0][0]
        mixed = np.sum([share * v.scores for v, share in opinions], 0)
        verdicts = Verdicts(first.classes, mixed, first.platt)
        found = verdicts.found(confidence.argmax(1), self.trigger_reach)
        return distinct(make_nodes(judge, [(int(tokens[f[0]]), *f[1:]) for f in found], True))

    def _pairs(self, judge: Judge, nodes: list[Node]) -> tuple[Candidates, Ints, Ints]:
        table = NodeTable(nodes, judge.columns)
        sources = np.flatnonzero(table.is_event)
        row, target = table.around(table.head[sources], np.arange(len(nodes)))
        possible = table.allowed(sources[row], target, judge.schema.links)
        source, target = sources[row[possible]], target[possible]
        # Gold nodes have no scores to learn from.
        score = table.score * (self.train_on == "predicted")
        values = {
            "t": table.head[source],
            "a": table.head[target],
            "type": table.type[source],
            "kind": table.type[target],
            "nested": table.is_event[target],
            "source": score[source],
            "target": score[target] * table.is_event[target],
        }
        return Candidates(values, marks=table.marks), source, target


def renormalised(scores: Floats) -> Floats:
    """Each row's five best scores stretched over [0, 1], and the others 0."""
    top = np.sort(scores, 1)[:, -_TOP_CLASSES:]
    low, high = top[:, :1], top[:, -1:]
    return np.maximum(scores - low, 0) / np.maximum(high - low, 1e-9)
