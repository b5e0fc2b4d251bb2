"""The judge of the training set. It fits each stage, and scores by cross-validation."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import torch
from tqdm import tqdm

from neuevent.arrays import Floats, Ints, Ragged, ints
from neuevent.features.frames import Candidates
from neuevent.features.templates import Templates, TemplateSet
from neuevent.learning.calibration import fit_platt
from neuevent.learning.classifier import Linear
from neuevent.learning.hinge import HingeSettings
from neuevent.settings import current
from neuevent.stages.gold import Gold, Label
from neuevent.stages.judge import Classifier, Judge, Knowledge
from neuevent.syntax.analysis import Analysis

FOLDS = 3
_FEWEST_CALIBRATED = 30
_FEWEST_COMBINED = 3  # a combined class with fewer examples counts as its commonest part


@dataclass
class Lesson:
    """A stage's training examples."""

    candidates: Candidates
    features: Ragged
    classes: list[Label]
    answers: Ints
    fitted: dict[float, Linear] = field(default_factory=dict)  # by the regularisation c
    folds: list[Linear] = field(default_factory=list)


class Trainer(Judge):
    """A score for training text comes from a classifier that has not seen its document, so that
    later stages learn from mistakes like those that they will meet.
    """

    gold: Gold

    def __init__(
        self,
        knowledge: Knowledge,
        analysis: Analysis,
        gold: Gold,
        templates: Mapping[str, TemplateSet],
        settings: Mapping[str, HingeSettings],
        device: torch.device,
        seed: int,
    ) -> None:
        super().__init__(knowledge, analysis, [node for node in gold.graph.nodes if node.entity])
        self.gold, self.templates, self.settings = gold, templates, settings
        self.device, self.seed = device, seed
        self.lessons: dict[str, Lesson] = {}
        self.progress = tqdm(desc="Fitting", unit=" classifiers", leave=False, disable=None)

    def _features(self, stage: str, candidates: Candidates) -> Ragged:
        blocks = Templates(self.templates[stage]).features(self.columns, candidates)
        return Ragged.joined(list(blocks))

    def learn(self, stage: str, candidates: Candidates, answers: Sequence[Label]) -> None:
        counts = Counter(answers)
        kept = {
            label: label
            if len(label) < 2 or count >= _FEWEST_COMBINED
            else (max(label, key=lambda name: counts[name,]),)
            for label, count in counts.items()
        }
        classes = sorted({(), *kept.values()})
        number = {label: classes.index(kept[label]) for label in kept}
        features = self._features(stage, candidates)
        self.lessons[stage] = Lesson(
            candidates, features, classes, ints(map(number.__getitem__, answers))
        )
        platt = np.array([[2.0], [0.0]], np.float32).repeat(len(classes), 1)
        linear = self.fitted(stage, self.settings[stage])
        self.knowledge.classifiers[stage] = Classifier(
            self.templates[stage], classes, linear, platt
        )

    def fitted(self, stage: str, settings: HingeSettings) -> Linear:
        lesson, c = self.lessons[stage], current(settings.c)
        if c not in lesson.fitted:
            lesson.fitted[c] = self._fit(stage, settings, np.arange(len(lesson.answers)))
        return lesson.fitted[c]

    def _fit(self, stage: str, settings: HingeSettings, rows: Ints) -> Linear:
        lesson = self.lessons[stage]
        self.progress.set_postfix_str(stage)
        features, answers = lesson.features[rows], lesson.answers[rows]
        linear = Linear.fit(
            features, answers, len(lesson.classes), settings, self.device, self.seed
        )
        self.progress.update()
        return linear

    def _fold(self, candidates: Candidates) -> Ints:
        return self.analysis.text.document[candidates.values["t"]] % FOLDS

    def linear_scores(self, stage: str, candidates: Candidates) -> Floats:
        lesson = self.lessons[stage]
        if not lesson.folds:
            fold = self._fold(lesson.candidates)
            lesson.folds = [
                self._fit(stage, self.settings[stage], np.flatnonzero(fold != number))
                for number in range(FOLDS)
            ]
            self._calibrate(stage)
        known = candidates is lesson.candidates
        features = lesson.features if known else self._features(stage, candidates)
        scores = np.empty((len(candidates), len(lesson.classes)), np.float32)
        fold = self._fold(candidates)
        for number, linear in enumerate(lesson.folds):
            rows = np.flatnonzero(fold == number)
            scores[rows] = linear.scores(features[rows])
            linear.release()
        return scores

    def _calibrate(self, stage: str) -> None:
        lesson, classifier = self.lessons[stage], self.knowledge.classifiers[stage]
        leads = self.score(stage, lesson.candidates).leads
        right = lesson.answers[:, None] == np.arange(len(lesson.classes))
        # Rare classes have too few outcomes of their own, and share one fit.
        rare = right.sum(0) < _FEWEST_CALIBRATED
        for group in [*np.flatnonzero(~rare)[:, None], np.flatnonzero(rare)]:
            if len(group):
                line = fit_platt(leads[:, group].ravel(), right[:, group].ravel())
                classifier.platt[:, group] = np.array(line)[:, None]
