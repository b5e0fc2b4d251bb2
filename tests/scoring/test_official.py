"""The counts that the shared tasks' own scorers printed for perturbed gold."""

import json
from functools import cache

import pytest

from neuevent.formats import read_documents
from neuevent.formats.standoff import read_answers
from neuevent.scoring import evaluate

FIELDS = ("gold", "gold_matched", "answer", "answer_matched")


@cache
def reference(shared, name):
    expected = json.loads((shared / "scoring/expected.json").read_text())[name]
    gold = list(read_documents(shared / expected["gold"]))
    answers = read_answers(shared / f"scoring/{name}.tar.gz", gold)
    return gold, list(answers.values()), expected["runs"]


@pytest.mark.parametrize("name", ["ge09-perturbed", "ge11-perturbed"])
@pytest.mark.parametrize("number", range(9))
def test_genia_counts_are_the_official_ones(shared, name, number):
    gold, answers, runs = reference(shared, name)
    run = runs[number]
    scores = evaluate(gold, answers, run["task"], run["matching"])
    assert scores.total.as_tuple() == tuple(run["total"][field] for field in FIELDS)
    assert scores.total.f == pytest.approx(run["total"]["f"], abs=0.0051)
    assert {kind: counts.as_tuple() for kind, counts in scores.types.items()} == {
        kind: tuple(counts[field] for field in FIELDS) for kind, counts in run["types"].items()
    }


def test_full_task_is_close_to_the_cancer_genetics_scorer(shared):
    gold, answers, (run,) = reference(shared, "cg-perturbed")
    assert evaluate(gold, answers, "full").total.f == pytest.approx(run["total"]["f"], abs=0.2)


@pytest.mark.parametrize("corpus", ["ge13", "epi", "bioinfer"])
@pytest.mark.parametrize("matching", ["approximate-recursive", "deep"])
def test_gold_finds_all_of_itself(shared, corpus, matching):
    gold = list(read_documents(shared / "data/corpora" / corpus / "devel"))
    assert evaluate(gold, gold, "full", matching).total.f == 100
