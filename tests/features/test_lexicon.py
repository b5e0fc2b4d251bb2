import numpy as np
import pytest

from neuevent.errors import InputError
from neuevent.features.gazetteer import Gazetteer
from neuevent.features.protein_table import read_protein_table
from neuevent.stages.gold import Gold
from tests.notation import Sketch


def learned(model, *mentions):
    documents = []
    for text, trigger in mentions:
        sketch = Sketch(text)
        sketch.event("Event", trigger, Theme="CD40")
        documents.append(sketch.document())
    analysis = model.judge(documents, {}).analysis
    nodes = Gold(analysis, documents, model.schema.conventions).answers(True)
    gazetteer = Gazetteer.learn(analysis, nodes)
    spans = gazetteer.spans(analysis, np.array([n.head for n in nodes]), ["Event"] * len(nodes))
    return gazetteer, [d.text[start:end] for d, (start, end) in zip(documents, spans, strict=True)]


def test_a_trigger_grows_to_the_phrase_that_is_usually_marked(toy):
    whole, part = (
        ("CD40 gene expression rose.", "gene expression"),
        ("CD40 gene expression fell.", "expression"),
    )
    alone = ("CD40 expression rose.", "expression")
    assert learned(toy, whole, whole, part, alone)[1] == [*["gene expression"] * 3, "expression"]
    assert learned(toy, whole, part, part)[1] == ["expression"] * 3


def test_an_unseen_word_is_known_by_its_ending(toy):
    gazetteer, _ = learned(toy, ("CD40 expression rose.", "expression"))
    assert [gazetteer.root(stem) for stem in ("coexpress", "compress")] == ["express", None]


def test_a_uniprot_export(tmp_path):
    text = "\ufeffEntry\tGene Names\tKeywords\r\nP1\tSTAT3 APRF\tActivator; Nucleus\r\n\r\n"
    (tmp_path / "t.tsv").write_bytes(text.encode())
    facts = ["keywords: Activator", "keywords: Nucleus"]
    assert read_protein_table(tmp_path / "t.tsv") == {"stat3": facts, "aprf": facts}


@pytest.mark.parametrize(("text", "place"), [("name,kind\na,b\n", ":1"), ("a\tb\n1\t2\t3\n", ":2")])
def test_a_bad_table_names_its_line(tmp_path, text, place):
    (tmp_path / "t.tsv").write_text(text)
    with pytest.raises(InputError, match=f"t.tsv{place}"):
        read_protein_table(tmp_path / "t.tsv")
