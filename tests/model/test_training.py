import logging
from dataclasses import replace

import pytest

import neuevent
from neuevent import NeueventError, write_documents
from neuevent.annotation.conventions import default_conventions
from neuevent.annotation.harmonise import harmonised
from neuevent.model.corpus import read_corpus
from tests.corpus import PROTEINS, deep, generated
from tests.notation import Sketch


def written(document):
    return sorted(map(str, document.events))


@pytest.mark.parametrize(
    ("config", "deprojector"),
    [
        ("pipeline", "rules"),
        ("pipeline", "combinations"),
        ("pairwise", "rules"),
        ("pairwise", "combinations"),
        ("pairwise", "grouping"),
    ],
)
def test_each_system_learns_the_corpus_and_reloads(corpus, tmp_path, config, deprojector):
    model = neuevent.train(config, corpus, overrides={"deprojector.name": deprojector})
    model.save(tmp_path / "model")
    unseen = generated(32, seed=3)
    answers = list(model.pipe(unseen))
    assert neuevent.evaluate(unseen, answers, "full").total.f > 95
    assert list(neuevent.load(tmp_path / "model").pipe(unseen)) == answers
    with_triggers = model.pipe(unseen, given_triggers=True)
    assert neuevent.evaluate(unseen, with_triggers).total.f > 95


@pytest.mark.parametrize(("rounds", "depth"), [(1, 2), (3, 3)])
def test_pairwise_regulations_nest_by_repeating(corpus, rounds, depth):
    model = neuevent.train("pairwise", corpus, overrides={"extractor.rounds": rounds})
    events = model(deep("JAK2", "BCL6", "IRF4").document()).events
    assert max(str(event).count("(") for event in events) == depth


def test_training_is_repeatable(corpus, toy, tmp_path):
    toy.save(tmp_path / "one")
    neuevent.train("linear", corpus, device="cpu").save(tmp_path / "two")
    assert (tmp_path / "one/model.json").read_text() == (tmp_path / "two/model.json").read_text()


def test_retraining_adds_the_devel_set(corpus, toy):
    model = neuevent.train("linear", corpus, overrides={"retrain": True})
    assert model.schema.events["Binding"].count > toy.schema.events["Binding"].count
    assert model.scores["1"]["total"]["f"] > 95


def other_world(number):
    """No proteins, an event with no argument, a role that repeats, and a trigger inside a word."""
    drug, other = (f"{name.lower()}nib" for name in PROTEINS[number % 9 :][:2])
    sketch = Sketch(
        f"Day {number}: {drug} plus {other} shrank the tumour. Angiogenesis stopped.", str(number)
    )
    drugs = sketch.entity(drug, "Drug"), sketch.entity(other, "Drug")
    sketch.event(
        "Shrink",
        "shrank",
        Patient=sketch.entity("tumour", "Cancer"),
        Agent=drugs[0],
        Agent2=drugs[1],
    )
    sketch.event("Stop", "stopped", "Certain", Patient=sketch.event("Growth", "Angiogenesis"))
    return sketch.document()


@pytest.mark.parametrize(("config", "format"), [("linear", "brat"), ("pairwise", "standoff")])
def test_a_flat_folder_of_another_schema(tmp_path, caplog, config, format):
    write_documents(map(other_world, range(40)), tmp_path / "flat", format)
    with caplog.at_level(logging.INFO):
        model = neuevent.train(
            config, tmp_path / "flat", overrides={"deprojector.name": "combinations"}
        )
    assert "6 of the 40 documents are held out" in caplog.text
    gold = other_world(77)
    found = model(gold.text)
    assert [(e.type, e.text) for e in found.entities] == [(e.type, e.text) for e in gold.entities]
    assert {str(e).count(",") for e in found.events} == {0, 2}
    assert neuevent.evaluate([gold], [replace(found, id=gold.id)], "full").total.f == 100


def test_a_document_counts_once_and_never_in_both_sets(corpus, tmp_path):
    train, devel = read_corpus([corpus], "utf-8")
    write_documents(train[:9] + devel[:3], tmp_path / "again")
    assert read_corpus([corpus, corpus, tmp_path / "again"], "utf-8") == (train, devel)


def test_a_corpus_that_is_too_small_says_what_to_do(tmp_path):
    write_documents(generated(3, seed=1), tmp_path / "small")
    with pytest.raises(NeueventError, match=r"too small.*4 events in 3 documents.*Annotate more"):
        neuevent.train("linear", tmp_path / "small")


def test_what_cannot_be_learned_is_reported(tmp_path, caplog):
    far, new = Sketch("We studied CD40. Its loss was rare.", "far"), Sketch("CD40 folds.", "new")
    far.event("Negative_regulation", "loss", Theme="CD40")
    new.event("Folding", "folds", Theme="CD40")
    write_documents(generated(40, seed=1), tmp_path / "train")
    write_documents([far.document(), new.document(), *generated(2, seed=9)], tmp_path / "devel")
    with caplog.at_level(logging.INFO):
        neuevent.train("pipeline", tmp_path)
    assert "Only the devel set has Folding" in caplog.text
    assert "cannot represent 2 of 5 events, which leaves a ceiling of 60.0 recall" in caplog.text
    assert "1  an argument is in another sentence" in caplog.text


def test_a_cause_is_lifted_and_dropped_types_take_their_parents():
    sketch = Sketch("A phosphorylates B, which blocks ubiquitination of C.")
    inner = sketch.event("Phosphorylation", "phosphorylates", "Negation", Theme="B", Cause="A")
    rare = sketch.event("Ubiquitination", "ubiquitination", Theme="C")
    sketch.event("Negative_regulation", "blocks", Theme=rare, Cause=inner)
    lifted = {"Phosphorylation": "Positive_regulation"}
    assert written(
        harmonised(sketch.document(), ["Ubiquitination"], lifted, default_conventions())
    ) == [
        "Phosphorylation(Theme B)",
        "[Negation] Positive_regulation(Theme Phosphorylation(Theme B), Cause A)",
    ]
