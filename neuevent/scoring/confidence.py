"""How well the answers' confidences tell right from wrong."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from neuevent.annotation.confidence import weakest_confidences
from neuevent.annotation.document import Document
from neuevent.errors import NeueventError
from neuevent.scoring.counts import Counts
from neuevent.scoring.scorer import Scorer, without_surplus


class CurvePoint(NamedTuple):
    """The total that is left after `at_least(document, confidence)`."""

    confidence: float
    counts: Counts


@dataclass
class _Tally:
    """The answers of one type in one document that have been let in so far."""

    answers: int = 0
    right: int = 0
    found: set[int] = field(default_factory=set)

    def admit(self, matches: list[int]) -> Counts:
        """Lets one more answer in, and returns what that adds to the total."""
        before = self._counts()
        self.answers += 1
        self.right += bool(matches)
        self.found.update(matches)
        return self._counts() - before

    def _counts(self) -> Counts:
        return without_surplus(0, len(self.found), self.answers, self.right)


def precision_recall_curve(scorer: Scorer, answers: Iterable[Document]) -> list[CurvePoint]:
    """One point for each distinct confidence, from the highest down."""
    total = Counts()
    tallies: dict[tuple[str, str], _Tally] = defaultdict(_Tally)
    ranked = []
    for document in scorer.answers_in_order(answers):
        _require_confidences(document)
        weakest = weakest_confidences(document)
        weakest |= {m.id: weakest[event.id] for event in document.events for m in event.modifiers}
        judgement = scorer.judge(document)
        total += Counts(gold=len(judgement.gold))
        for item, matches in zip(judgement.answers, judgement.matches, strict=True):
            confidence = max(weakest[name] for name in item.ids)
            ranked.append((confidence, tallies[document.id, item.type], matches))

    curve = []
    ranked.sort(key=itemgetter(0), reverse=True)
    for confidence, tied in groupby(ranked, key=itemgetter(0)):
        total = sum((tally.admit(matches) for _, tally, matches in tied), total)
        curve.append(CurvePoint(confidence, total))
    return curve


def judged_confidences(scorer: Scorer, answers: Iterable[Document]) -> list[tuple[float, bool]]:
    """Each answer event's confidence and whether it is right. Empty for task 3."""
    judged = []
    for document in scorer.answers_in_order(answers):
        _require_confidences(document)
        judgement = scorer.judge(document)
        scored = {name for item in judgement.answers for name in item.ids}
        right = judgement.matched_answers
        judged += [(e.confidence or 0.0, e.id in right) for e in document.events if e.id in scored]
    return judged


def expected_calibration_error(judged: Sequence[tuple[float, bool]], bins: int = 10) -> float:
    """The mean gap between confidence and precision, over confidence bins of equal width."""
    gaps = [0.0] * bins
    for confidence, right in judged:
        gaps[min(int(confidence * bins), bins - 1)] += confidence - right
    return sum(map(abs, gaps)) / len(judged) if judged else 0.0


def _require_confidences(document: Document) -> None:
    if any(event.confidence is None for event in document.events):
        raise NeueventError(
            f"the answers for {document.id!r} have no confidences, which standoff cannot hold. "
            "Predict with `-o answers.jsonl` and evaluate that file."
        )
