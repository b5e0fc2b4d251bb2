import textwrap
from dataclasses import replace

import pytest

import neuevent
from neuevent.model.explanation import explain
from neuevent.scoring import (
    Scorer,
    evaluate_entities,
    expected_calibration_error,
    judged_confidences,
)
from tests.corpus import generated
from tests.notation import Sketch

SENTENCE = "IL-4 inhibits the binding of TRAF2 to CD40."
EVENT = "Negative_regulation(Theme Binding(Theme TRAF2, Theme CD40), Cause IL-4)"


def written(document):
    return [" ".join(str(event).split()) for event in document.events]


def test_the_example(shipped):
    assert written(shipped(SENTENCE)) == ["Binding(Theme TRAF2, Theme CD40)", EVENT]


def test_names_inside_words(shipped):
    found = shipped("IL-2-induced expression of p50/p65 was low.").entities
    assert [entity.text for entity in found] == ["IL-2", "p50", "p65"]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + SENTENCE + "\r\n",
        textwrap.fill(SENTENCE, 26).replace("\n", "\r\n"),
        SENTENCE.replace(" ", "\u00a0"),
        SENTENCE.replace("binding", "bind\u00ading"),
        "ACGT" * 5000 + ". " + SENTENCE,
        ", ".join(f"STAT{n}" for n in range(3000)) + " were tested. " + SENTENCE,
        "\t".join(["1.5", "IL-2", "expression", "binds"] * 500) + "\n\n" + SENTENCE,
    ],
    ids=["bom", "wrapped", "spaces", "soft hyphen", "dna", "genes", "table"],
)
def test_untidy_text_keeps_its_event(shipped, text):
    document = shipped(text)
    assert EVENT in written(document)
    assert document.text == text
    assert all(text[e.start : e.end] == e.text for e in document.entities)


def test_empty_texts_keep_their_place(shipped):
    documents = list(shipped.pipe(["", SENTENCE, " \n", "\u200b", "No genes here."]))
    assert [(d.id, len(d.events)) for d in documents] == [
        ("1", 0),
        ("2", 2),
        ("3", 0),
        ("4", 0),
        ("5", 0),
    ]


def test_gold_events_are_not_seen_and_batches_do_not_matter(toy):
    gold = generated(16, seed=4)
    together = list(toy.pipe(gold))
    assert together == [toy(document.without_answers()) for document in gold]


def test_marked_text_gets_no_more_entities(shipped):
    assert not shipped(neuevent.Document("d", SENTENCE, entities_marked=True)).entities


def test_given_entities_keep_their_ids_and_types(shipped):
    sketch = Sketch(SENTENCE)
    names = zip(["T7", "E1", "x"], ["IL-4", "TRAF2", "CD40"], strict=True)
    entities = tuple(replace(sketch.entity(words, "Gene"), id=name) for name, words in names)
    document = shipped(neuevent.Document("d", SENTENCE, entities))
    assert (document.entities, written(document)[-1]) == (entities, EVENT)
    assert [(event.id, event.trigger.id) for event in document.events] == [
        ("E2", "T8"),
        ("E3", "T9"),
    ]


def test_an_unknown_entity_type_is_named_and_can_be_mapped(caplog):
    model, sketch = neuevent.load(), Sketch(SENTENCE)
    for words in ("IL-4", "TRAF2", "CD40"):
        sketch.entity(words, "Molecule")
    assert not model(sketch.document()).events
    assert "--entity-type Molecule=Protein" in caplog.text
    model.entity_types["Molecule"] = "Protein"
    assert EVENT in written(model(sketch.document()))


def test_an_explanation_shows_paths_and_adds_up(toy):
    (explanation,) = explain(toy, neuevent.Document("d", "TRAF2 binds to CD40."), features=10_000)
    assert explanation.paths == ["Theme: binds >nsubj TRAF2", "Theme: binds >nmod_to CD40"]
    trigger = explanation.decisions[0]
    assert (trigger.stage, trigger.choice) == ("trigger", "Binding")
    assert "t.root=bind" in [name for weight, name in trigger.features if weight > 0]
    assert explanation.decisions[-1].words == ["binds", "TRAF2", "CD40"]


def test_the_shipped_model_on_genia(shipped, shared):
    gold = list(neuevent.read_documents(shared / "data/corpora/ge11/devel"))
    answers, scorer = list(shipped.pipe(gold)), Scorer(gold)
    assert scorer.score(answers).total.f > 61
    assert expected_calibration_error(judged_confidences(scorer, answers)) < 0.05
    raw = list(shipped.pipe(neuevent.Document(d.id, d.text) for d in gold))
    assert scorer.score(raw).total.f > 52
    assert evaluate_entities(gold, raw).total.f > 84


@pytest.mark.cuda
def test_cuda_finds_what_the_cpu_finds(shipped):
    assert written(neuevent.load(device="cuda")(SENTENCE)) == written(shipped(SENTENCE))
