from neuevent.annotation.document import Section
from neuevent.annotation.evidence import evidence
from tests.notation import Sketch


def test_evidence_covers_every_sentence_of_the_event():
    sketch = Sketch("Title\nWe took A. It binds\nB. Done.")
    sketch.event("Binding", "binds", Theme="B")
    sketch.event("Binding", "binds", Theme="A")
    document = sketch.document(
        sentences=((0, 5), (6, 16), (17, 28), (29, 34)),
        sections=(Section("title", 0, 5), Section("abstract", 6, 34)),
    )
    assert evidence(document) == {
        "E1": ("It binds B.", "abstract"),
        "E2": ("We took A. It binds B.", "abstract"),
    }
    assert evidence(sketch.document())["E2"] == ("We took A. It binds", "")
