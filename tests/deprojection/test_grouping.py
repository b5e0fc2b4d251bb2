import subprocess
import sys

import pytest

import neuevent
from neuevent.annotation.graph import Slot, project
from neuevent.deprojection.group_classes import combined, right_class
from neuevent.deprojection.grouping import describe_trees
from neuevent.deprojection.groups import Group, Grouper
from neuevent.deprojection.trees import classify, learn_tree, tree_lines
from tests.deprojection.sentences import UNSEEN, Parsed, crossed, figure_4, rebuilt


def nesting(model, document):
    judge = model.judge([document], {0: model.parses.checked(document)})
    graph, _ = project([document])
    graph.nodes[:] = judge.analysis.located(graph.nodes)

    def names(part):
        if isinstance(part, Group):
            return [names(inner) for inner in part.parts]
        return graph.nodes[part.target].entity.text

    return names(Grouper(graph, judge.analysis.dependencies).grouped(graph.edges))


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("A/4/nsubj and/1/cc B/1/conj binds/0/root C/4/dobj", [["A", "B"], "C"]),
        # A governor of the trigger is kept if it is an argument.
        ("A/0/root and/1/cc B/1/conj binds/1/acl C/4/dobj", [["A", "B"], "C"]),
        # Within a group, the word that its members hang from is removed in turn.
        ("binds/0/root pair/1/dobj A/2/nmod B/3/conj C/2/nmod", [["A", "B"], "C"]),
        ("A/2/nsubj binds/0/root B/4/compound C/2/dobj", ["A", ["B", "C"]]),
    ],
)
def test_arguments_are_grouped_by_what_stays_connected(models, words, expected):
    sketch = Parsed(words)
    sketch.event("Binding", "binds", Theme="A", Theme2="B", Theme3="C")
    assert nesting(models["grouping"], sketch.document()) == expected


def test_roles_are_grouped_before_syntax(models):
    sketch = Parsed("A/4/nsubj and/1/cc B/1/conj regulate/0/root C/4/dobj")
    sketch.event("Regulation", "regulate", Cause="A", Theme="B", Theme2="C")
    assert nesting(models["grouping"], sketch.document()) == ["A", ["B", "C"]]


A, B, C, D = (Slot("Theme", node) for node in range(4))
LISTS = [[[A], [B]], [[C], [D]]]


@pytest.mark.parametrize(
    ("label", "readings"),
    [
        ("collective", [[A, C], [A, D], [B, C], [B, D]]),
        ("distributive", [[A], [B], [C], [D]]),
        ("respective", [[A, C], [B, D]]),
    ],
)
def test_a_class_makes_the_readings_that_it_is_derived_from(label, readings):
    assert combined(label, LISTS) == readings
    assert right_class(LISTS, readings) == label


def test_respective_shares_a_single_part_and_needs_lists_of_one_length():
    assert combined("respective", [*LISTS, [[A]]]) == [[A, C, A], [B, D, A]]
    uneven = [[[A], [B]], [[B], [C], [D]]]
    assert combined("respective", uneven) == combined("collective", uneven)


def test_gold_that_no_class_fits_gives_no_label():
    assert right_class(LISTS, [[A, B]]) is None


def test_a_tree_keeps_what_matters_and_prunes_noise():
    examples = [({"list", f"word {n % 5}"}, "apart") for n in range(20)]
    examples += [({f"word {n % 5}"}, "together") for n in range(20)] + [({"word 0"}, "apart")]
    tree = learn_tree(examples, "together")
    assert list(tree_lines(tree)) == [
        "if list:",
        "  apart (20 of 20)",
        "else:",
        "  together (20 of 21)",
    ]
    assert classify(tree, {"list", "unseen"}) == "apart"


def test_one_example_does_not_overrule_the_default():
    assert classify(learn_tree([({"list"}, "apart")], "together"), {"list"}) == "together"


def test_trees_are_printed_for_the_models_that_have_them(models):
    text = describe_trees(models["grouping"].knowledge)
    assert "Classes of edges\n  if " in text and "respective (0 of 0)" in text
    assert describe_trees(models["combinations"].knowledge) == ""


def test_a_saved_model_keeps_its_trees(models, tmp_path):
    models["grouping"].save(tmp_path / "model")
    loaded = neuevent.load(tmp_path / "model")
    for gold in crossed(*UNSEEN), figure_4(*UNSEEN):
        assert rebuilt(loaded, gold) == rebuilt(models["grouping"], gold)


def test_prediction_does_not_import_scikit_learn(corpus, tmp_path):
    neuevent.train({"deprojector": "grouping"}, corpus).save(tmp_path / "model")
    program = (
        "import sys, neuevent\n"
        "model = neuevent.load(sys.argv[1])\n"
        "assert any(d.events for d in model.pipe(neuevent.read_documents(sys.argv[2])))\n"
        "assert 'sklearn' not in sys.modules"
    )
    subprocess.run(
        [sys.executable, "-c", program, tmp_path / "model", corpus / "devel"], check=True
    )
