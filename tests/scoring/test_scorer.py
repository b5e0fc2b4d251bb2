from dataclasses import replace

import pytest

from neuevent.annotation.document import Document
from neuevent.errors import NeueventError
from neuevent.scoring import Counts, Scorer, evaluate, evaluate_entities
from tests.notation import Sketch

TEXT = "The strong and lasting binding of TRAF2 to CD40 (TNFRSF5) at the tail is blocked by A20."


def binding(trigger="binding", **roles):
    sketch = Sketch(TEXT)
    roles = roles or {"Theme": "TRAF2", "Theme2": "CD40"}
    roles = {role: sketch.site(w) if "Site" in role else w for role, w in roles.items()}
    sketch.event("Binding", trigger, **roles)
    return sketch


def total(gold, answer, *options):
    return evaluate([gold.document()], [answer.document()], *options).total.as_tuple()


def test_precision_recall_and_f():
    counts = Counts(gold=8, gold_matched=2, answer=4, answer_matched=3)
    assert (counts.precision, counts.recall, counts.f) == (75, 25, 37.5)
    assert Counts().f == 0


@pytest.mark.parametrize(
    ("trigger", "matching", "right"),
    [
        ("lasting binding of", "strict", 0),
        ("lasting binding of", "approximate-span", 1),
        ("and lasting binding", "approximate-span", 0),
        ("binding of", "deep", 1),
        ("lasting binding", "deep", 0),
    ],
)
def test_trigger_spans(trigger, matching, right):
    assert total(binding(), binding(trigger), "1", matching) == (1, right, 1, right)


def test_triggers_made_of_stop_words_stay_apart():
    assert total(binding("to"), binding("at"), "1", "deep") == (1, 0, 1, 0)


def test_entities_match_by_span_whatever_their_ids():
    gold = binding(Theme="TRAF2")
    same_id = binding(Theme="A20")
    assert gold.entity("TRAF2").id == same_id.entity("A20").id
    assert total(gold, same_id) == (1, 0, 1, 0)
    assert total(binding(), binding(Theme="CD40", Theme2="TRAF2")) == (1, 1, 1, 1)
    assert total(gold, binding(Theme="TRAF2 to")) == (1, 0, 1, 0)


def test_equivalence_lines_that_share_a_member_merge():
    gold = binding(Theme="CD40")
    first, middle, last = map(gold.entity, ["CD40", "TNFRSF5", "A20"])
    document = gold.document(equivalences=((first, middle), (last, middle)))
    assert evaluate([document], [binding(Theme="A20").document()]).total.f == 100


def test_a_site_belongs_to_its_theme():
    gold = binding(Theme="TRAF2", Theme2="CD40", Site2="tail")
    assert total(gold, binding(Theme="CD40", Theme2="TRAF2", Site="tail"), "2") == (1, 1, 1, 1)
    moved = binding(Theme="TRAF2", Theme2="CD40", Site="tail")
    assert total(gold, moved, "2") == (1, 0, 1, 0)
    assert total(gold, moved, "1") == (1, 1, 1, 1)


def test_arguments_pair_up_even_when_the_first_choice_is_wrong():
    def sites(*names):
        sketch = Sketch("X holds red green blue.")
        sketch.event("Hold", "holds", Part=sketch.site(names[0]), Part2=sketch.site(names[1]))
        return sketch

    # "green" lies in the extension of both gold mentions, and each other word in only one.
    for other in ("red", "blue"):
        assert total(sites("red", "blue"), sites("green", other), "2") == (1, 1, 1, 1)


def test_judge_names_the_events_of_both_sides():
    gold = binding()
    gold.event("Negative_regulation", "blocked", Theme=gold.events[0], Cause="A20")
    answer = binding(Theme="A20")
    right = answer.event("Binding", "binding", Theme="CD40", Theme2="TRAF2")
    twin = answer.event("Binding", "binding", Theme="TRAF2", Theme2="CD40")
    scorer = Scorer([gold.document()])
    judgement = scorer.judge(answer.document())
    assert judgement.matched_answers == {right.id, twin.id}
    assert judgement.matched_gold == {"E1"}
    assert judgement.counts() == {
        "Binding": Counts(1, 1, 2, 1),
        "Negative_regulation": Counts(1, 0, 0, 0),
    }


def test_deep_matching_looks_at_nested_causes_and_reports_symmetric_types():
    def system(cause):
        sketch = binding()
        inner = sketch.event("Regulation", "blocked", Theme=sketch.events[0], Cause=cause)
        sketch.event("Regulation", "strong", Theme=inner)
        sketch.event("Process", "lasting")
        return [sketch.document()]

    assert evaluate(system("A20"), system("CD40")).total == Counts(4, 3, 4, 3)
    deep = evaluate(system("A20"), system("CD40"), matching="deep")
    assert deep.total == Counts(3, 1, 3, 1)
    assert deep.symmetric.types == {"Binding": Counts(1, 1, 1, 1)}


def test_missing_answers_cost_recall(caplog):
    gold = binding().document()
    scores = evaluate([gold, replace(gold, id="other")], [gold, replace(gold, id="stray")])
    assert scores.documents == {"doc": Counts(1, 1, 1, 1), "other": Counts(1, 0, 0, 0)}
    assert "count as empty: other" in caplog.text
    assert "left out: stray" in caplog.text


def test_mistakes_are_refused():
    gold = binding().document()
    with pytest.raises(NeueventError, match="two answer documents"):
        evaluate([gold], [gold, gold])
    with pytest.raises(NeueventError, match="one text in the gold and another"):
        evaluate([gold], [Document("doc", " " + TEXT)])
    with pytest.raises(NeueventError, match="expected one of 1, 2, 3, full"):
        evaluate([gold], [gold], task="4")


def test_entities_score_by_exact_span():
    answer = Sketch(TEXT)
    answer.entity("CD40", "Gene")
    answer.entity("TRAF2 to", "Gene")
    answer.entity("TRAF2", "Chemical")
    answer.site("tail")
    assert evaluate_entities([binding().document()], [answer.document()]).types == {
        "Chemical": Counts(0, 0, 1, 0),
        "Protein": Counts(2, 1, 2, 1),
    }
