"""The one way by which stages reach classifiers, so that no stage knows which kind runs."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from neuevent.annotation.graph import Node
from neuevent.annotation.schema import Schema
from neuevent.arrays import Bools, Floats
from neuevent.encoders.encoding import Encoding
from neuevent.encoders.network import Network
from neuevent.features.columns import Columns, Lexicon
from neuevent.features.frames import Candidates
from neuevent.features.templates import Templates, TemplateSet
from neuevent.learning.classifier import Linear
from neuevent.stages.gold import Gold, Label
from neuevent.stages.verdicts import Verdicts
from neuevent.syntax.analysis import Analysis

_RULED_OUT = 5.0  # the log odds of "nothing"


@dataclass
class Classifier:
    written: TemplateSet
    classes: list[Label]
    linear: Linear
    platt: Floats
    encoder_share: float = 0.0

    @cached_property
    def templates(self) -> Templates:
        return Templates(self.written)

    def scores(self, columns: Columns, candidates: Candidates) -> Floats:
        blocks = self.templates.features(columns, candidates)
        return np.concatenate([self.linear.scores(block) for block in blocks])


@dataclass
class Knowledge:
    """All that training learns. `facts` is plain JSON, by who needs it."""

    schema: Schema
    lexicon: Lexicon
    classifiers: dict[str, Classifier] = field(default_factory=dict)
    facts: dict[str, Any] = field(default_factory=dict)
    network: Network | None = None


class Judge:
    """Scores the candidates of one batch. In training it has `gold`, and also learns."""

    gold: Gold | None = None

    def __init__(self, knowledge: Knowledge, analysis: Analysis, entities: list[Node]) -> None:
        self.knowledge, self.analysis = knowledge, analysis
        self.schema = knowledge.schema
        self.columns = Columns(analysis, entities, knowledge.lexicon)

    @cached_property
    def eventful(self) -> Bools:
        """Per token: whether its sentence could hold an event."""
        sentences = self.analysis.sentences
        possible = (self.columns.entity_counts > 0) | (not self.schema.needs_entities)
        return possible[sentences.sentence]

    def learn(self, stage: str, candidates: Candidates, answers: Sequence[Label]) -> None:
        raise NotImplementedError("only a judge with gold can learn")

    def linear_scores(self, stage: str, candidates: Candidates) -> Floats:
        return self.knowledge.classifiers[stage].scores(self.columns, candidates)

    @cached_property
    def encoding(self) -> Encoding:
        assert self.knowledge.network is not None
        return Encoding(self.knowledge.network, self.columns)

    def encoder_scores(self, stage: str, candidates: Candidates) -> Floats:
        return self.encoding.scores(stage, candidates)

    def score(self, stage: str, candidates: Candidates) -> Verdicts:
        classifier = self.knowledge.classifiers[stage]
        classes, platt, share = classifier.classes, classifier.platt, classifier.encoder_share
        if not (len(candidates) or self.gold):
            return Verdicts(classes, np.zeros((0, len(classes)), np.float32), platt)
        if share == 1:
            return Verdicts(classes, self.encoder_scores(stage, candidates), platt)
        sparse = Verdicts(classes, self.linear_scores(stage, candidates), platt)
        # What the sparse features rule out is not worth the encoder's time.
        if not (share and len(rows := np.flatnonzero(sparse.odds[:, 0] < _RULED_OUT))):
            return sparse
        scores = sparse.scores.copy()
        scores[rows] += share * (self.encoder_scores(stage, candidates.take(rows)) - scores[rows])
        return Verdicts(classes, scores, platt)
