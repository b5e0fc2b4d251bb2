import csv
import io

from neuevent.annotation.document import Document, Section
from neuevent.formats import tsv
from tests.notation import Sketch


def read_back(document):
    return list(csv.DictReader(io.StringIO(tsv.HEADER + tsv.rows(document)), delimiter="\t"))


def test_a_row_holds_the_event_and_its_evidence():
    sketch = Sketch("Aims. IL-4 may block phosphorylation of STAT1 at Tyr701.")
    sketch.entity("IL-4", references=("NCBIGene:3565",))
    sketch.entity("STAT1", references=("NCBIGene:6772",))
    inner = sketch.event(
        "Phosphorylation", "phosphorylation", Theme="STAT1", Site=sketch.site("Tyr701")
    )
    sketch.event(
        "Negative_regulation", "block", "Speculation", Theme=inner, Cause="IL-4", confidence=0.75
    )
    document = sketch.document(
        sentences=((0, 5), (6, 56)), sections=(Section("abstract", 6, 56),), metadata={"pmid": "12"}
    )
    first, second = read_back(document)
    assert (first["other_arguments"], first["confidence"]) == ("Site Tyr701", "")
    assert second == {
        "document": "doc",
        "pmid": "12",
        "section": "abstract",
        "id": "E2",
        "type": "Negative_regulation",
        "trigger": "block",
        "start": "15",
        "end": "20",
        "theme": "Phosphorylation(Theme STAT1, Site Tyr701)",
        "theme_ids": "NCBIGene:6772",
        "cause": "IL-4",
        "cause_ids": "NCBIGene:3565",
        "other_arguments": "",
        "modifiers": "Speculation",
        "stance": "speculated",
        "confidence": "0.750",
        "interactions": "IL-4 inhibits Phosphorylation of STAT1",
        "sentence": "IL-4 may block phosphorylation of STAT1 at Tyr701.",
    }


def test_cells_stay_text():
    sketch = Sketch('"Odd\tone: =A1 binds\r\n@B', name=" =1+1")
    sketch.event("Binding", "binds", Theme="=A1", Theme2="@B")
    (row,) = read_back(sketch.document())
    assert (row["document"], row["theme"]) == ("'=1+1", "'=A1; @B")
    assert row["sentence"] == '"Odd one: =A1 binds @B'
    assert len(tsv.rows(sketch.document()).splitlines()) == 1


def test_an_empty_document_has_no_rows():
    assert tsv.rows(Document("empty", "")) == ""
