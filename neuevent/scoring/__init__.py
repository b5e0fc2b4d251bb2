"""Scores of answers against gold annotation, as the BioNLP shared tasks define them."""

from neuevent.scoring.confidence import (
    CurvePoint,
    expected_calibration_error,
    judged_confidences,
    precision_recall_curve,
)
from neuevent.scoring.counts import Counts, Scores
from neuevent.scoring.entities import evaluate_entities
from neuevent.scoring.matching import MATCHINGS
from neuevent.scoring.plot import curve_svg
from neuevent.scoring.scorer import TASKS, Judgement, Scorer, evaluate
from neuevent.scoring.significance import Comparison, compare

__all__ = [
    "MATCHINGS",
    "TASKS",
    "Comparison",
    "Counts",
    "CurvePoint",
    "Judgement",
    "Scorer",
    "Scores",
    "compare",
    "curve_svg",
    "evaluate",
    "evaluate_entities",
    "expected_calibration_error",
    "judged_confidences",
    "precision_recall_curve",
]
