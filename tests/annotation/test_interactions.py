import pytest

from neuevent.annotation.interactions import interactions
from tests.notation import Sketch

UP, DOWN = "Positive_regulation", "Negative_regulation"


@pytest.fixture
def sketch():
    return Sketch("A B C first second third")


def resolved(sketch):
    return [(str(found), found.effect) for found in interactions(sketch.document())]


def test_signs_multiply_down_the_themes(sketch):
    expression = sketch.event("Gene_expression", "first", Theme="B")
    repression = sketch.event(DOWN, "second", Theme=expression, Cause="A")
    sketch.event(DOWN, "third", Theme=repression, Cause="C")
    assert resolved(sketch) == [
        ("A inhibits Gene_expression of B", -1),
        ("C promotes Gene_expression of B", 1),
    ]


def test_promoting_degradation_lowers_the_target(sketch):
    sketch.event(
        UP, "second", Theme=sketch.event("Protein_catabolism", "first", Theme="B"), Cause="A"
    )
    assert resolved(sketch) == [("A promotes Protein_catabolism of B", -1)]


@pytest.mark.parametrize(
    ("cause", "expected"),
    [
        (DOWN, ("A inhibits B", -1)),
        ("Protein_catabolism", ("A inhibits B", -1)),
        ("Gene_expression", ("A promotes B", 1)),
        ("Phosphorylation", ("A regulates B", 0)),
        ("Regulation", ("A regulates B", 0)),
    ],
)
def test_an_event_as_the_cause(sketch, cause, expected):
    sketch.event(UP, "second", Theme="B", Cause=sketch.event(cause, "first", Theme="A"))
    assert resolved(sketch) == [expected]


def test_a_process_may_have_its_own_cause(sketch):
    sketch.event("Phosphorylation", "first", Theme="B", Cause="A")
    assert resolved(sketch) == [("A promotes Phosphorylation of B", 0)]


def test_a_negated_cause_gives_nothing(sketch):
    absent = sketch.event("Gene_expression", "first", "Negation", Theme="A")
    sketch.event(UP, "second", Theme="B", Cause=absent)
    assert resolved(sketch) == []
