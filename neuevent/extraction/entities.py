"""Finds the entities of documents that bring none."""

from copy import copy
from dataclasses import replace

import numpy as np

from neuevent.annotation.document import Document, Entity
from neuevent.arrays import Floats, Ints, ints, offsets_of, ranges
from neuevent.features.columns import Columns
from neuevent.features.frames import Candidates
from neuevent.stages.judge import Judge
from neuevent.stages.verdicts import NEVER
from neuevent.syntax.analysis import Analysis
from neuevent.syntax.decoding import best_spans, span_labels

STAGE = "entity"
_EAGERNESS = 1.5  # off the log probability of "outside": left alone, recall trails precision


def _class_names(types: list[str]) -> list[tuple[str, ...]]:
    return [(), *((f"{part}-{name}",) for name in types for part in "BIES")]


def _candidates(analysis: Analysis, tokens: Ints) -> Candidates:
    return Candidates({"t": tokens, "protein": analysis.syntax.protein_scores[tokens].argmax(1)})


def learn_entities(judge: Judge) -> None:
    """Fit a tagger for the corpus's own entity types. It builds on the analyser's proteins."""
    analysis, types, given = judge.analysis, judge.schema.entity_types, judge.columns.given
    kinds = ints(types.index(node.type) for node in given)
    labels = span_labels(judge.columns.count, *analysis.extents(given), kinds)
    blind, names = copy(judge), _class_names(types)
    blind.columns = Columns(analysis, [], judge.knowledge.lexicon)
    candidates = _candidates(analysis, np.arange(len(labels)))
    blind.learn(STAGE, candidates, [names[label] for label in labels.tolist()])


def with_entities(judge: Judge, protein_type: str) -> list[Document]:
    """The judge's documents, all marked. The judge must have been given no entities."""
    text, sentences = judge.analysis.text, judge.analysis.sentences
    unmarked = np.array([document.needs_entities for document in text.documents], bool)
    chosen = np.flatnonzero(unmarked[text.document[sentences.offsets[:-1]]])
    _, tokens = ranges(sentences.offsets[chosen], sentences.offsets[chosen + 1])
    if STAGE in judge.knowledge.classifiers:
        types, scores = judge.schema.entity_types, _tagger_scores(judge, tokens)
    else:
        types, scores = [protein_type], judge.analysis.syntax.protein_scores[tokens]
        scores[:, 0] -= _EAGERNESS
    first, stop, kind = best_spans(scores, offsets_of(sentences.lengths[chosen]))
    first, stop = tokens[first], tokens[stop - 1] + 1
    found: list[list[Entity]] = [[] for _ in text.documents]
    for number, (start, end), index in zip(
        text.document[first].tolist(), text.spans_of(first, stop), kind.tolist(), strict=True
    ):
        name, words = f"T{len(found[number]) + 1}", text.documents[number].text[start:end]
        found[number].append(Entity(name, types[index], ((start, end),), words))
    return [
        replace(d, entities=tuple(entities), entities_marked=True) if d.needs_entities else d
        for d, entities in zip(text.documents, found, strict=True)
    ]


def _tagger_scores(judge: Judge, tokens: Ints) -> Floats:
    verdicts = judge.score(STAGE, _candidates(judge.analysis, tokens))
    names = _class_names(judge.schema.entity_types)
    scores = np.full((len(tokens), len(names)), NEVER, np.float32)
    scores[:, [names.index(label) for label in verdicts.classes]] = verdicts.scores
    return scores
