import json
from collections import Counter

from lxml import html

from neuevent.annotation.document import Section
from neuevent.formats import read_documents
from neuevent.formats.standoff import read_answers
from neuevent.viewer import render
from tests.notation import Sketch


def passages_of(page):
    documents = json.loads(html.fromstring(page).get_element_by_id("documents").text)
    return [passage for document in documents for passage in document["passages"]]


def test_an_event_joins_its_sentences():
    sketch = Sketch("Title\nWe took A.\nIt binds B.\nDone.")
    sketch.event("Binding", "binds", Theme="A", Theme2="B")
    document = sketch.document(sections=(Section("title", 0, 5), Section("abstract", 6, 34)))
    found = passages_of(render([document]))
    assert [(passage["section"], passage["text"]) for passage in found] == [
        ("title", "Title"),
        ("abstract", "We took A.\nIt binds B."),
        ("", "Done."),
    ]
    assert [mention["spans"] for mention in found[1]["mentions"]] == [
        [[8, 9]],
        [[20, 21]],
        [[14, 19]],
    ]


def test_a_missed_event_points_at_the_answer_inside_it():
    gold, answer = Sketch("A blocks B expression"), Sketch("A blocks B expression")
    inner = gold.event("Gene_expression", "expression", Theme="B")
    gold.event("Negative_regulation", "blocks", Theme=inner)
    answer.event("Gene_expression", "expression", Theme="B")
    (passage,) = passages_of(render([answer.document()], [gold.document()]))
    assert [event["verdict"] for event in passage["events"]] == ["right", "missed"]
    assert passage["events"][1]["arguments"] == [{"role": "Theme", "event": 0}]


def test_misses_are_those_of_the_official_scorer(shared):
    gold = list(read_documents(shared / "data/corpora/ge09/devel"))
    answers = read_answers(shared / "scoring/ge09-perturbed.tar.gz", gold)
    found = passages_of(render(answers.values(), gold))
    verdicts = Counter(event["verdict"] for passage in found for event in passage["events"])
    assert verdicts["missed"] == 1789 - 1179
    for passage in found:
        for mention in passage["mentions"]:
            assert passage["text"][slice(*mention["spans"][0])] == mention["text"]
