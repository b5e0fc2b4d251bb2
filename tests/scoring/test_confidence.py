import random
from xml.etree import ElementTree

import pytest

from neuevent.annotation.confidence import at_least
from neuevent.errors import NeueventError
from neuevent.scoring import (
    Scorer,
    curve_svg,
    expected_calibration_error,
    judged_confidences,
    precision_recall_curve,
)
from tests.notation import Sketch


def random_document(name, generator):
    sketch = Sketch("A and B raise the level of C", name)
    for _ in range(8):
        sketch.event(
            "Regulation",
            generator.choice(["raise", "raise the", "level"]),
            *generator.choice([[], ["Negation"]]),
            Theme=generator.choice(["A", "B", *sketch.events[:2]]),
            confidence=generator.randrange(1, 10) / 10,
        )
    return sketch.document()


@pytest.fixture
def sides():
    generator = random.Random(0)
    return [[random_document(str(i), generator) for i in range(20)] for _ in range(2)]


@pytest.mark.parametrize("task", ["1", "3", "full"])
def test_each_point_is_the_score_after_filtering(sides, task):
    gold, answers = sides
    scorer = Scorer(gold, task)
    curve = precision_recall_curve(scorer, answers)
    assert [point.confidence for point in curve] == [n / 10 for n in range(9, 0, -1)]
    for confidence, counts in curve:
        assert counts == scorer.score(at_least(d, confidence) for d in answers).total


def test_the_picture_has_every_point(sides):
    gold, answers = sides
    curve = precision_recall_curve(Scorer(gold), answers)
    picture = ElementTree.fromstring(curve_svg(curve, "a < b"))
    points = picture.find("{*}polyline").get("points").split()
    assert len(points) == len(curve)
    last = curve[-1].counts
    expected = [60 + 4 * last.recall, 460 - 4 * last.precision]
    assert [float(n) for n in points[-1].split(",")] == pytest.approx(expected, abs=0.06)


def test_calibration_error():
    judged = [(0.9, True), (1.0, False), (0.25, True), (0.25, False)]
    assert expected_calibration_error(judged) == pytest.approx((0.45 + 0.25) / 2)


def test_confidences_are_judged_and_required():
    gold, answer = Sketch("A or B binds"), Sketch("A or B binds")
    gold.event("Binding", "binds", Theme="A")
    answer.event("Binding", "binds", Theme="A", confidence=0.8)
    answer.event("Binding", "binds", Theme="B", confidence=0.3)
    scorer = Scorer([gold.document()])
    assert judged_confidences(scorer, [answer.document()]) == [(0.8, True), (0.3, False)]
    with pytest.raises(NeueventError, match="no confidences"):
        precision_recall_curve(scorer, [gold.document()])
