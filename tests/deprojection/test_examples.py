import pytest

from tests.deprojection import sentences
from tests.deprojection.sentences import PATTERNS, UNSEEN, events_of, rebuilt


@pytest.mark.parametrize(
    "pattern",
    [sentences.figure_1, sentences.causes_and_themes, sentences.no_cause, sentences.nested_twice],
)
def test_every_method_splits_what_the_schema_keeps_apart(model, pattern):
    gold = pattern(*UNSEEN)
    assert rebuilt(model, gold) == events_of(gold)


@pytest.mark.parametrize("method", ["rules", "grouping", "combinations"])
@pytest.mark.parametrize("pattern", [sentences.partners, sentences.crossed, sentences.apart])
def test_the_members_of_a_list_have_an_event_each(models, method, pattern):
    gold = pattern(*UNSEEN)
    assert rebuilt(models[method], gold) == events_of(gold)


@pytest.mark.parametrize("method", ["baseline", "grouping", "combinations"])
def test_a_list_can_also_share_an_event(models, method):
    assert rebuilt(models[method], sentences.together(*UNSEEN)) == ["Binding(Theme SYK, Theme LCK)"]


def test_the_rules_part_arguments_with_one_first_dependency(models):
    events = rebuilt(models["rules"], sentences.together(*UNSEEN))
    assert events == ["Binding(Theme LCK)", "Binding(Theme SYK)"]


def test_the_baseline_keeps_as_many_together_as_the_schema_allows(models):
    assert rebuilt(models["baseline"], sentences.partners(*UNSEEN)) == [
        "Binding(Theme LCK, Theme FYN)",
        "Binding(Theme SYK, Theme FYN)",
        "Binding(Theme SYK, Theme LCK)",
    ]


def test_figure_4_has_a_collective_and_a_distributive_edge(models):
    assert rebuilt(models["grouping"], sentences.figure_4(*UNSEEN)) == [
        "Binding(Theme DNA, Theme Product(Theme LCK))",
        "Binding(Theme DNA, Theme Product(Theme SYK))",
        "Coexpression(Theme Product(Theme SYK), Theme Product(Theme LCK))",
        "Product(Theme LCK)",
        "Product(Theme SYK)",
    ]


def test_respectively_pairs_two_lists_in_order(models):
    events = rebuilt(models["grouping"], sentences.respectively(*UNSEEN))
    assert events == ["Binding(Theme LCK, Theme BTK)", "Binding(Theme SYK, Theme FYN)"]


def test_respectively_pairs_inner_events_with_a_list(models):
    gold = sentences.nested_respectively(*UNSEEN)
    assert rebuilt(models["grouping"], gold) == events_of(gold)


def test_a_corpus_that_ignores_respectively_is_followed(train):
    def all_pairs(*names):
        return sentences.respectively(*names, pairs=[(0, 2), (0, 3), (1, 2), (1, 3)])

    model = train("grouping", [*PATTERNS, all_pairs])
    assert len(rebuilt(model, sentences.respectively(*UNSEEN))) == 4
