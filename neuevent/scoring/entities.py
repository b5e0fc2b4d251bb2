"""Scores of entity recognition."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from neuevent.annotation.conventions import default_conventions
from neuevent.annotation.document import Document
from neuevent.scoring.counts import Counts, Scores
from neuevent.scoring.nodes import Spans
from neuevent.scoring.pairing import answers_for


def evaluate_entities(gold: Sequence[Document], answers: Iterable[Document]) -> Scores:
    """Scores given entities by type and exact span.

    The names for a protein are one type, reported under the gold's most frequent name for it.
    """
    protein_types = default_conventions().protein_types
    gold_types = [entity.type for document in gold for entity in document.entities]
    renamed = dict.fromkeys(protein_types, max(protein_types, key=gold_types.count))

    def spans_by_type(document: Document) -> dict[str, set[Spans]]:
        spans = defaultdict(set)
        for entity in document.entities:
            if entity.given:
                spans[renamed.get(entity.type, entity.type)].add(entity.spans)
        return spans

    counts: dict[str, dict[str, Counts]] = {}
    for document, answer in zip(gold, answers_for(gold, answers), strict=True):
        expected, found = spans_by_type(document), spans_by_type(answer)
        counts[document.id] = {}
        for name in expected.keys() | found.keys():
            both = len(expected[name] & found[name])
            counts[document.id][name] = Counts(len(expected[name]), both, len(found[name]), both)
    return Scores(counts, "Given entities, exact spans")
