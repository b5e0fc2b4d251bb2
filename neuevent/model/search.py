"""Chooses among a config's listed values, by the whole system's F on the devel set."""

import logging
from collections.abc import Container, Iterator
from hashlib import blake2b
from itertools import product
from typing import Any

import numpy as np
from tqdm import tqdm

from neuevent.annotation.document import Document
from neuevent.arrays import Floats
from neuevent.deprojection.events import annotated
from neuevent.features.frames import Candidates
from neuevent.model.config import Config
from neuevent.model.flow import add_details, primary_events
from neuevent.scoring import Scorer
from neuevent.settings import current
from neuevent.stages.judge import Judge
from neuevent.stages.trainer import Trainer

logger = logging.getLogger(__name__)

Choice = dict[str, float]  # by dotted key

# The task that shows a key's effect, by the stage that it names. The others show in task 1.
_TASKS = {"filler": "2", "secondary": "2", "modifier": "3"}
_UNSEARCHED = {"entity", "certain_combination"}
_LARGEST_PRODUCT = 40  # a section with a larger grid is searched one key at a time
_REMEMBERED = 24


class Rehearsal(Judge):
    """A judge that remembers scores, since most trials ask again what the last one asked."""

    def __init__(self, judge: Judge) -> None:
        vars(self).update(vars(judge))
        self._remembered: dict[tuple[object, ...], Floats] = {}

    def linear_scores(self, stage: str, candidates: Candidates) -> Floats:
        digest = blake2b()
        parts = [
            a for owner, values in candidates.parts.values() for a in (owner, *values.values())
        ]
        for array in (*candidates.values.values(), *parts, candidates.marks):
            digest.update(b"" if array is None else np.ascontiguousarray(array).tobytes())
        key = stage, id(self.knowledge.classifiers[stage].linear), digest.digest()
        scores = self._remembered.pop(key, None)
        self._remembered[key] = (
            super().linear_scores(stage, candidates) if scores is None else scores
        )
        if len(self._remembered) > _REMEMBERED:
            del self._remembered[next(iter(self._remembered))]
        return self._remembered[key]


def _grids(
    config: Config, stages: list[str], heads: Container[str]
) -> Iterator[dict[str, tuple[float, ...]]]:
    """The listed values, in groups to be searched together."""
    for section in ("extractor", "deprojector", "handicaps"):
        values = getattr(config, section).model_dump(by_alias=True)
        grids = {f"{section}.{key}": v for key, v in values.items() if isinstance(v, tuple)}
        if section != "handicaps" and np.prod([*map(len, grids.values())]) <= _LARGEST_PRODUCT:
            yield grids
        else:
            yield from ({key: grid} for key, grid in grids.items())
    for stage in stages:
        yield {f"stages.{stage}.c": config.hinge(stage).c}
        if stage in heads:
            yield {f"stages.{stage}.encoder_share": config.hinge(stage).encoder_share}


def _task(key: str) -> str:
    return _TASKS.get(key.split(".")[1], "1")


def search(config: Config, trainer: Trainer, judge: Judge, gold: list[Document]) -> Config:
    """The config with single values. The trainer's classifiers are left at the chosen ones."""
    stages = list(trainer.lessons)
    heads = set(judge.knowledge.network.heads) if judge.knowledge.network else set()
    groups = [group for group in _grids(config, stages, heads) if group]
    best: Choice = {key: current(grid) for group in groups for key, grid in group.items()}
    scorers = {task: Scorer(gold, task, conventions=judge.schema.conventions) for task in "123"}
    tried: dict[Any, float] = {}
    progress = tqdm(desc="Searching", unit=" trials", leave=False, disable=None)

    def applied(choice: Choice) -> Config:
        trial = config.changed(choice)
        for stage in stages:
            classifier, settings = trainer.knowledge.classifiers[stage], trial.hinge(stage)
            classifier.linear = trainer.fitted(stage, settings)
            classifier.encoder_share = current(settings.encoder_share) * (stage in heads)
        return trial

    def score(choice: Choice, task: str) -> float:
        key = task, *choice.values()
        if key not in tried:
            trial = applied(choice)
            graph, drafts = primary_events(trial, judge)
            if task != "1":
                add_details(trial, judge, graph, drafts)
            tried[key] = scorers[task].score(annotated(judge, graph, drafts, float)).total.f
            progress.update()
        return tried[key]

    def wanted(key: str) -> bool:
        name = key.split(".")[1]
        return name not in _UNSEARCHED and (name not in _TASKS or name in stages)

    groups = [g for g in groups if max(map(len, g.values())) > 1 and all(map(wanted, g))]
    for task in "123":
        for group in groups:
            if _task(next(iter(group))) == task:
                trials = [best | dict(zip(group, v, strict=True)) for v in product(*group.values())]
                # Of equally good trials the present one wins, so a small devel set changes little.
                best = max([best, *trials], key=lambda choice: score(choice, task))
    progress.close()
    if groups:
        chosen = (f"{key}={best[key]:g}" for g in groups for key in g if len(g[key]) > 1)
        logger.info("Chosen on the devel set: %s", " ".join(chosen))
    return applied(best)
