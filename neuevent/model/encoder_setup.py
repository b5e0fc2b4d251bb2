"""Gives a trained sparse system its encoder, and the encoder its exercises."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import torch
import yaml
from tqdm import tqdm

from neuevent import encoders
from neuevent.annotation.document import Document
from neuevent.arrays import Floats
from neuevent.encoders.network import Head, Network
from neuevent.errors import ConfigError
from neuevent.features.frames import Candidates
from neuevent.formats import read_documents
from neuevent.learning.checkpoints import Run
from neuevent.model.corpus import text_key
from neuevent.model.directory import load
from neuevent.model.model import Model, batches
from neuevent.settings import current
from neuevent.stages.encoder_training import Course, Exercise, train_network
from neuevent.stages.gold import Label
from neuevent.stages.judge import Judge
from neuevent.stages.trainer import Trainer
from neuevent.stages.verdicts import Verdicts
from neuevent.syntax.tokens import has_tokens

_SHARD_CHARACTERS = 1_500_000  # of unlabelled text; its sentences are batched by length within it


def add_encoder(
    model: Model,
    encoder: torch.nn.Module,
    trainer: Trainer,
    devel: list[Document],
    devel_f: Callable[[], float],
    run: Run,
) -> None:
    config, settings = model.config, model.config.encoder
    assert settings is not None
    hints = yaml.safe_load(Path(encoders.__file__).with_name("hints.yaml").read_bytes())
    lessons = {stage: one for stage, one in trainer.lessons.items() if stage in hints}
    heads = {
        stage: Head(
            hints[stage],
            len({*"tab"} & {*lesson.candidates.values}),
            len(lesson.classes),
            settings.dropout,
        )
        for stage, lesson in lessons.items()
    }
    exercises = []
    for stage, lesson in lessons.items():
        share = current(config.hinge(stage).encoder_share)
        sparse = (1 - share) * trainer.linear_scores(stage, lesson.candidates)
        questions = heads[stage].questions(trainer.columns, lesson.candidates)
        exercises.append(
            Exercise(stage, questions, sparse, lesson.answers, share, config.hinge(stage).loss)
        )
    network = Network(encoder, heads, settings.dropout).to(trainer.device)
    courses = [Course(trainer.columns, exercises), *_distilled(model, network, devel)]
    model.knowledge.network = network
    for exercise in exercises:
        model.knowledge.classifiers[exercise.stage].encoder_share = exercise.share
    train_network(network, courses, settings, devel_f, run, config.seed)


class _Panel(Judge):
    """Scores as the mean of the teachers, and keeps what it was asked and what it answered."""

    def __init__(self, judge: Judge, teachers: list[Model]) -> None:
        vars(self).update(vars(judge))
        self.teachers = [Judge(t.knowledge, judge.analysis, judge.columns.given) for t in teachers]
        self.asked: list[tuple[str, Candidates, Floats]] = []

    def score(self, stage: str, candidates: Candidates) -> Verdicts:
        classifier = self.knowledge.classifiers[stage]
        opinions = [_over(classifier.classes, t.score(stage, candidates)) for t in self.teachers]
        scores = np.mean(opinions, 0)
        self.asked.append((stage, candidates, scores))
        return Verdicts(classifier.classes, scores, classifier.platt)


def _over(classes: list[Label], verdicts: Verdicts) -> Floats:
    """The scores of these classes. One that the teacher lacks gets its lowest score."""
    scores = np.column_stack([verdicts.scores, verdicts.scores.min(1)])
    return scores[:, [verdicts.classes.index(c) if c in verdicts.classes else -1 for c in classes]]


def _distilled(model: Model, network: Network, devel: list[Document]) -> Iterator[Course]:
    settings = model.config.encoder
    if not (settings and settings.teachers):
        return
    teachers = [load(path, network.device) for path in settings.teachers]
    for path, teacher in zip(settings.teachers, teachers, strict=True):
        taught = set(teacher.knowledge.classifiers) >= set(model.knowledge.classifiers)
        if not taught or teacher.schema.events.keys() != model.schema.events.keys():
            raise ConfigError(
                f"encoder.teachers: {path} has other stages or event types than this model; train "
                "both on the same data, with the same extractor and deprojector"
            )
    held = {document.id for document in devel} | set(map(text_key, devel))
    documents = (
        document
        for document in read_documents(settings.unlabelled, answers=False)
        if has_tokens(document.text) and held.isdisjoint([document.id, text_key(document)])
    )
    for shard in batches(
        tqdm(documents, "Teaching", unit=" documents", leave=False, disable=None), _SHARD_CHARACTERS
    ):
        panel = _Panel(model.judge(shard, model.parses.of(shard)), teachers)
        model.draft(panel)
        exercises = [
            Exercise(stage, network.head(stage).questions(panel.columns, candidates), scores)
            for stage, candidates, scores in panel.asked
            if stage in network.heads
        ]
        yield Course(panel.columns, exercises)
