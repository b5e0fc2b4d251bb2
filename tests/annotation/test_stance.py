import pytest

from neuevent.annotation.stance import stances
from tests.notation import Sketch


def chain(*marks):
    """Stances from the inside out, for a binding inside two regulations."""
    sketch = Sketch("D blocks what A induces: binding of B to C")
    inner, middle, outer = ([mark] if mark else [] for mark in marks)
    binding = sketch.event("Binding", "binding", *inner, Theme="B", Theme2="C")
    induces = sketch.event("Positive_regulation", "induces", *middle, Theme=binding, Cause="A")
    sketch.event("Negative_regulation", "blocks", *outer, Theme=induces, Cause="D")
    return [stance.name.lower() for stance in stances(sketch.document()).values()]


@pytest.mark.parametrize(
    ("marks", "expected"),
    [
        (("", "", ""), "asserted asserted asserted"),
        (("Negation", "", ""), "negated unasserted unasserted"),
        (("", "", "Negation"), "unasserted unasserted negated"),
        (("Negation", "", "Negation"), "negated unasserted negated"),
        (("", "Speculation", ""), "speculated speculated speculated"),
    ],
)
def test_modifiers_reach_every_depth(marks, expected):
    assert chain(*marks) == expected.split()


def test_one_asserting_container_is_enough():
    sketch = Sketch("D but not A induced binding of B to C")
    binding = sketch.event("Binding", "binding", Theme="B", Theme2="C")
    sketch.event("Positive_regulation", "induced", Theme=binding, Cause="D")
    sketch.event("Positive_regulation", "induced", "Negation", Theme=binding, Cause="A")
    names = [stance.name for stance in stances(sketch.document()).values()]
    assert names == ["ASSERTED", "ASSERTED", "NEGATED"]
