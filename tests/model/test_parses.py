from dataclasses import replace

import pytest

import neuevent
from neuevent.annotation.document import Parse
from neuevent.errors import InputError
from neuevent.syntax.tokens import token_spans
from tests.corpus import conllu, generated


def chained(text, label):
    words = token_spans(text)[0]
    return conllu(" ".join(f"{word}|W|{at}|{label}" for at, word in enumerate(words)))


def parsed(text, tree):
    return neuevent.Document("d", text, parse=Parse("d.conllu", conllu(tree)))


def test_a_parse_replaces_the_built_in_one(toy):
    documents = [
        parsed("IL-2 (x) rose", "IL-2|A|0|root -LRB-|B|1|dep x|C|1|amod -RRB-|B|3|dep rose|D|1|acl")
    ]
    analysis = toy.judge(documents, toy.parses.of(documents)).analysis
    assert analysis.syntax.head.tolist() == [0, 0, 0, 0, 0, 4, 0]
    assert [analysis.tags[tag] for tag in analysis.syntax.tag[3:]] == ["B", "C", "B", "D"]


@pytest.mark.parametrize(
    ("tree", "message"),
    [
        ("It|A|2|agent_of rose|B|0|root", "d.conllu:1: .*not trained on .*: agent_of"),
        ("It|A|2|nsubj fell|B|0|root", "d.conllu:2: the word 'fell' is not next in the text"),
        ("It|A|0|root", "d.conllu: ends before the text does"),
        ("It|A|2|nsubj rose|B|1|dep", "d.conllu:1: the heads form a cycle"),
    ],
)
def test_a_parse_that_does_not_fit_is_refused(toy, tree, message):
    with pytest.raises(InputError, match=message):
        toy(parsed("It rose", tree))
    errors = []
    assert [d.id for d in toy.pipe([parsed("It rose", tree), "x"], on_error=errors.append)] == ["2"]
    assert len(errors) == 1


def test_a_model_trained_on_other_parses_needs_them(tmp_path):
    documents = generated(80, seed=1)
    neuevent.write_documents(documents, tmp_path / "corpus")
    for document in documents:
        (tmp_path / f"corpus/{document.id}.conllu").write_text(chained(document.text, "after"))
    model = neuevent.train("pipeline", tmp_path / "corpus")
    gold = generated(1, seed=5)[0]
    found = model(replace(gold, parse=Parse("p", chained(gold.text, "after"))))
    assert list(map(str, found.events)) == list(map(str, gold.events))
    with pytest.raises(InputError, match=r"put NAME\.conllu beside"):
        model(gold)
