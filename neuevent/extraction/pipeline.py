"""Triggers, then edges (Björne et al. 2009)."""

from typing import Literal

import numpy as np
from pydantic import Field

from neuevent.annotation.graph import Edge, Graph, Node
from neuevent.arrays import Floats, rank_within
from neuevent.extraction.nodes import candidate_tokens, distinct, find_fillers, make_nodes
from neuevent.features.frames import Candidates
from neuevent.learning.calibration import logit, sigmoid
from neuevent.settings import PositiveGrid, Settings, ShareGrid, current
from neuevent.stages.judge import Judge
from neuevent.stages.tables import NodeTable
from neuevent.stages.verdicts import Verdicts

_TOP_CLASSES = 5
_MOST_NEAR_MISSES = 12  # edges of one trigger, unless more are likely


class Pipeline(Settings):
    name: Literal["pipeline"] = "pipeline"
    # The share of the first of two trigger detectors. At 1 the second is not trained.
    lambda_: ShareGrid = Field(default=(1.0,), alias="lambda")
    beta: PositiveGrid = (1.0,)  # multiplies the confidence in "no trigger"
    # Rejected triggers and edges that are more probable than this stay in the graph.
    near_miss: float = Field(default=1.0, gt=0, le=1)

    def extract(self, judge: Judge, triggers: list[Node] | None = None) -> Graph:
        """`triggers`, if given, take the place of trigger detection."""
        nodes = [*judge.columns.given, *find_fillers(judge)]
        nodes += self._triggers(judge) if triggers is None else triggers
        return Graph(nodes, self._edges(judge, nodes))

    def _edges(self, judge: Judge, nodes: list[Node]) -> list[Edge]:
        """An edge's score covers its ends: it is the log odds that all three are right."""
        pairs = _Pairs(judge, nodes, self.near_miss)
        if judge.gold:
            _Pairs(judge, judge.gold.graph.nodes, 1).teach()
        verdicts = judge.score("edge", pairs.candidates)
        score = logit(sigmoid(verdicts.name_odds) * pairs.chance[:, None])
        chosen = verdicts.holds[verdicts.best()]
        row, role = np.nonzero(chosen | (sigmoid(score) > self.near_miss))
        rank = rank_within(pairs.source[row], -score[row, role])
        kept = (rank < _MOST_NEAR_MISSES) | (score[row, role] > -1) | (self.near_miss == 1)
        row, role = row[kept], role[kept]
        roles = map(verdicts.names.__getitem__, role.tolist())
        source, target = pairs.source[row].tolist(), pairs.target[row].tolist()
        return list(
            map(Edge, source, roles, target, score[row, role].tolist(), chosen[row, role].tolist())
        )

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
        found = verdicts.found(confidence.argmax(1), self.near_miss)
        return distinct(make_nodes(judge, [(int(tokens[f[0]]), *f[1:]) for f in found], True))


class _Pairs:
    """Each trigger with the nodes near it that the schema allows, unless both are too doubtful."""

    def __init__(self, judge: Judge, nodes: list[Node], near_miss: float) -> None:
        self.judge, self.nodes = judge, nodes
        table = NodeTable(nodes, judge.columns)
        sources = np.flatnonzero(table.is_event)
        row, target = table.around(table.head[sources], np.arange(len(nodes)))
        source = sources[row]
        chance = sigmoid(table.score[source]) * sigmoid(table.score[target])
        kept = (chance > near_miss) | (table.chosen[source] & table.chosen[target])
        kept &= table.allowed(source, target, judge.schema.links)
        self.source, self.target, self.chance = source[kept], target[kept], chance[kept]
        values = {
            "t": table.head[self.source],
            "a": table.head[self.target],
            "type": table.type[self.source],
            "kind": table.type[self.target],
            "nested": table.is_event[self.target],
        }
        self.candidates = Candidates(values, marks=table.marks)

    def teach(self) -> None:
        gold = self.judge.gold
        assert gold is not None
        identity = np.array(gold.identities(self.nodes), int)
        answers = map(gold.roles, identity[self.source].tolist(), identity[self.target].tolist())
        self.judge.learn("edge", self.candidates, list(answers))


def renormalised(scores: Floats) -> Floats:
    """Each row's five best scores stretched over [0, 1], and the others 0."""
    top = np.sort(scores, 1)[:, -_TOP_CLASSES:]
    low, high = top[:, :1], top[:, -1:]
    return np.maximum(scores - low, 0) / np.maximum(high - low, 1e-9)
