"""A training run, from corpus folders to a model."""

import logging
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from hashlib import sha256
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import torch

from neuevent.annotation.document import Document
from neuevent.annotation.harmonise import harmonised
from neuevent.annotation.schema import Schema
from neuevent.deprojection.events import annotated
from neuevent.extraction.entities import learn_entities
from neuevent.features.columns import Lexicon
from neuevent.features.gazetteer import Gazetteer
from neuevent.features.protein_table import read_protein_table
from neuevent.features.templates import default_templates
from neuevent.learning.calibration import fit_platt, sigmoid
from neuevent.learning.checkpoints import Run
from neuevent.learning.devices import choose_device
from neuevent.model.ceiling import ceiling
from neuevent.model.config import Config, load_config
from neuevent.model.corpus import read_corpus
from neuevent.model.encoder_setup import add_encoder
from neuevent.model.flow import add_details, primary_events
from neuevent.model.model import Model
from neuevent.model.parses import ParseScheme
from neuevent.model.search import Rehearsal, search
from neuevent.scoring import Scorer, judged_confidences, precision_recall_curve
from neuevent.stages.gold import Gold
from neuevent.stages.judge import Judge, Knowledge
from neuevent.stages.trainer import Trainer
from neuevent.storage import SHIPPED
from neuevent.syntax.analyser import Analyser
from neuevent.syntax.analysis import Analysis
from neuevent.syntax.external import placed_sentences

logger = logging.getLogger(__name__)

_UNSAVED = Run()


def train(
    config: str | Path | Mapping[str, Any],
    data: str | Path | Iterable[str | Path],
    *,
    overrides: Mapping[str, Any] = {},
    device: str | torch.device = "auto",
    encoding: str = "utf-8",
    checkpoints: str | Path | None = None,
    resume: bool = False,
) -> Model:
    """Train on the `train/` of each folder in `data`, and choose thresholds on its `devel/`.

    `config` is a file, a packaged name or a mapping, and `overrides` has dotted keys. An encoder
    keeps its checkpoint and metrics in the folder `checkpoints`, from which it can `resume`.
    """
    settings, place = load_config(config, overrides), choose_device(device)
    folders = [Path(data)] if isinstance(data, str | Path) else [Path(path) for path in data]
    documents = read_corpus(folders, encoding)
    digest = sha256(settings.model_dump_json().encode())
    for document in chain(*documents) if settings.encoder else ():
        digest.update(repr((document.text, document.entities, document.events)).encode())
    run = Run(Path(checkpoints) if checkpoints else None, resume, digest.hexdigest())
    return train_on(settings, *documents, place, run)


def train_on(
    config: Config,
    train: list[Document],
    devel: list[Document],
    device: torch.device,
    run: Run = _UNSAVED,
) -> Model:
    rules = config.corpus.drop_types, config.corpus.lift_causes, config.resolved_conventions()
    train, devel = ([harmonised(d, *rules) for d in documents] for documents in (train, devel))
    analyser = Analyser.read(Path(config.analyser or SHIPPED)).to(device)
    torch.manual_seed(config.seed)
    # Built first, so that a wrong name fails before any work is done.
    encoder = config.encoder.build(analyser, None) if config.encoder else None
    logger.info("Training on %d documents, with %d for devel", len(train), len(devel))
    model, trainer = fit_stages(config, analyser, train, device)
    logger.info("Training set: %s", ceiling(trainer, trainer.gold))

    judge = Rehearsal(model.judge(devel, model.parses.of(devel)))
    gold = Gold(judge.analysis, devel, model.schema.conventions)
    logger.info("Devel set: %s", ceiling(judge, gold))
    if encoder is not None:
        devel_f = partial(
            _best_f, config, judge, Scorer(devel, conventions=judge.schema.conventions)
        )
        add_encoder(model, encoder, trainer, devel, devel_f, run)
    model.config = search(config, trainer, judge, devel)
    _measure(model, judge, devel)
    if config.retrain:
        logger.info("Training again with the devel set; the scores are those from before")
        del trainer
        final, trainer = fit_stages(model.config, analyser, train + devel, device)
        if config.encoder:
            add_encoder(final, config.encoder.build(analyser, None), trainer, [], float, _UNSAVED)
        return replace(model, knowledge=final.knowledge, parses=final.parses)
    return model


def fit_stages(
    config: Config, analyser: Analyser, documents: list[Document], device: torch.device
) -> tuple[Model, Trainer]:
    schema = Schema.learn(documents, config.resolved_conventions())
    table = config.features.protein_table
    attributes = read_protein_table(Path(table)) if table else {}
    proteins = schema.conventions.protein_types
    tags_entities = bool(schema.entity_types) and (
        config.entities == "learned"
        or (config.entities == "auto" and not set(schema.entity_types) <= set(proteins))
    )
    parses = {n: placed_sentences(d) for n, d in enumerate(documents) if d.parse}
    scheme = ParseScheme.learn(analyser.labels, parses.values(), len(parses) < len(documents))
    types = schema.entity_types if schema.needs_entities and not tags_entities else None
    analysis = Analysis.of(analyser, [d.without_answers() for d in documents], parses, types)

    gold = Gold(analysis, documents, schema.conventions)
    triggers, fillers = (Gazetteer.learn(analysis, gold.answers(kind)) for kind in (True, False))
    lexicon = Lexicon(triggers, fillers, proteins, config.features.longest_path, attributes)
    knowledge = Knowledge(schema, lexicon)
    trainer = Trainer(
        knowledge,
        analysis,
        gold,
        {stage: config.features.of(stage) for stage in default_templates()},
        {stage: config.hinge(stage) for stage in default_templates()},
        device,
        config.seed,
    )
    if tags_entities:
        learn_entities(trainer)
    add_details(config, trainer, *primary_events(config, trainer))
    trainer.progress.close()
    return Model(config, knowledge, analyser, scheme), trainer


def _best_f(config: Config, judge: Judge, scorer: Scorer) -> float:
    """F at the best threshold, since an encoder grows surer as it trains."""
    grids = config.deprojector.model_dump().items()
    lenient = config.changed({f"deprojector.{k}": min(v) for k, v in grids if isinstance(v, tuple)})
    answers = annotated(
        judge, *primary_events(lenient, judge), lambda score: sigmoid(np.array(score)).item()
    )
    vars(judge).pop("encoding", None)  # the weights are about to change
    return round(max([p.counts.f for p in precision_recall_curve(scorer, answers)], default=0), 2)


def _measure(model: Model, judge: Judge, devel: list[Document]) -> None:
    """Set the model's calibration and scores."""
    schema = model.schema
    answers = annotated(judge, *model.draft(judge), float)
    scorers = {
        task: Scorer(devel, task, conventions=schema.conventions)
        for task in ("1", "2", "3", "full")
    }
    if judged := judged_confidences(scorers["1"], answers):
        scores, right = map(np.array, zip(*judged, strict=True))
        model.calibration = fit_platt(scores, right)
    has_secondary = any(kind.secondary for kind in schema.events.values())
    relevant = {
        "1": True,
        "2": has_secondary,
        "3": schema.modifiers,
        "full": has_secondary or schema.modifiers,
    }
    results = {task: scorers[task].score(answers) for task, wanted in relevant.items() if wanted}
    model.scores = {task: scores.as_dict() for task, scores in results.items()}
    others = [f"{scores.measure}: F {scores.total.f:.2f}" for scores in [*results.values()][1:]]
    model.report = "\n".join([results["1"].table(), *others])
