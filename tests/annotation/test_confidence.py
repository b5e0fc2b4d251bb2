from neuevent.annotation.confidence import at_least
from tests.notation import Sketch


def test_a_dropped_event_takes_its_containers_and_its_site():
    sketch = Sketch("A induces phosphorylation of B at Ser5 and binds C")
    site = sketch.site("Ser5")
    inner = sketch.event("Phosphorylation", "phosphorylation", Theme="B", Site=site, confidence=0.3)
    sketch.event("Positive_regulation", "induces", Theme=inner, Cause="A", confidence=0.9)
    kept = sketch.event("Binding", "binds", Theme="A", Theme2="C", confidence=0.5)
    document = sketch.document()

    filtered = at_least(document, 0.5)
    assert filtered.events == (kept,)
    assert [entity.text for entity in filtered.entities] == ["B", "A", "C"]
    assert at_least(document, 0.3) == document


def test_events_without_a_confidence_stay():
    sketch = Sketch("A binds")
    sketch.event("Binding", "binds", Theme="A")
    assert at_least(sketch.document(), 1.0) == sketch.document()
