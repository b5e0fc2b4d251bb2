"""What holds for every method, whatever the graph."""

import random
from dataclasses import replace

import pytest

from neuevent.annotation.document import Event
from neuevent.annotation.graph import Edge, Graph, Node
from neuevent.deprojection.events import annotated
from neuevent.deprojection.walk import MAX_COMBINATIONS, MAX_NESTING
from tests.deprojection.sentences import Parsed

LABELS = ["nsubj", "dobj", "conj", "nmod", "compound"]
WORDS = ["binds", "regulate", "complex", "proteins", "control", "respectively"]


def judge_of(model, document):
    return model.judge([document], {0: model.parses.checked(document)})


def random_graph(model, chance):
    """With cycles, loops, repeated edges, unknown types and roles, and near misses."""
    words = [f"P{n}" for n in range(5)] + WORDS
    chance.shuffle(words)
    sketch = Parsed(
        " ".join(
            f"{word}/{chance.randint(1, n)}/{chance.choice(LABELS)}" if n else f"{word}/0/root"
            for n, word in enumerate(words)
        )
    )
    for n in range(5):
        sketch.entity(f"P{n}")
    judge = judge_of(model, sketch.document())

    def doubt():
        score = chance.uniform(-0.5, 2)
        return {"score": score, "chosen": score > 0}

    types = [*model.schema.events, "Regulation", "Regulation", "Binding", "Unknown"]
    places = {(chance.choice(types), sketch.entity(chance.choice(WORDS)).spans) for _ in range(8)}
    found = [Node(0, type, spans, True, **doubt()) for type, spans in sorted(places)]
    # A filler may have the name of an event type, and is still no event.
    found.append(Node(0, "Regulation", sketch.entity("P0").spans, False))
    nodes = [*judge.columns.given, *judge.analysis.located(found)]
    edges = [
        Edge(
            chance.randrange(4, len(nodes)),
            chance.choice(["Theme", "Theme", "Theme", "Cause", "Unknown"]),
            chance.randrange(len(nodes)),
            **doubt(),
        )
        for _ in range(chance.randint(0, 60))
    ]
    graph = Graph(nodes, edges, certain=chance.random() < 0.5)
    for node, outgoing in graph.outgoing().items():
        if chance.random() < 0.2:
            sets = (frozenset(e[1:3] for e in chance.choices(outgoing, k=k)) for k in (1, 2, 3))
            graph.argument_sets[node] = dict.fromkeys(sets, 1.0)
    return judge, graph


def deprojected(model, judge, graph):
    drafts = model.config.deprojector.deproject(judge, graph)
    return annotated(judge, graph, drafts, float)[0].events


def triggers_inside(event):
    return {t for inner in event.nested for t in (inner.trigger, *triggers_inside(inner))}


def content(thing):
    if not isinstance(thing, Event):
        return thing.id
    arguments = frozenset((a.role, content(a.target)) for a in thing.arguments)
    assert len(arguments) == len(thing.arguments)
    return thing.type, thing.trigger.spans, arguments


def test_events_are_acyclic_valid_and_distinct(model):
    schema, nested = model.schema, 0
    for seed in range(60):
        events = deprojected(model, *random_graph(model, random.Random(seed)))
        assert len(set(map(content, events))) == len(events), seed
        earlier = set()
        for event in events:
            assert event.trigger not in triggers_inside(event), seed
            assert earlier.issuperset(inner.id for inner in event.nested), seed
            assert schema.events[event.type].accepts([a.role for a in event.arguments]), seed
            for role, target in ((a.role, a.target) for a in event.arguments):
                assert schema.allows(event.type, role, target.type, isinstance(target, Event)), seed
            earlier.add(event.id)
            nested += bool(event.nested)
    assert nested > 20


@pytest.mark.parametrize("method", ["baseline", "rules", "grouping"])
def test_near_misses_change_nothing_for_methods_that_cannot_rescue(models, method):
    for seed in range(20):
        judge, graph = random_graph(models[method], random.Random(seed))
        sure = replace(graph, edges=[edge for edge in graph.edges if edge.chosen])
        with_misses, without = (deprojected(models[method], judge, g) for g in (graph, sure))
        assert with_misses == without


def two_lists(length):
    """Subjects, a trigger and objects."""
    verb, rest = length + 1, range(1, length)
    words = [f"A0/{verb}/nsubj", *(f"A{n}/1/conj" for n in rest), "regulate/0/root"]
    return [*words, f"B0/{verb}/dobj", *(f"B{n}/{verb + 1}/conj" for n in rest)]


def test_fifty_arguments_that_stay_within_the_bound_lose_nothing(models, caplog):
    sketch = Parsed(" ".join(two_lists(25)))
    for n in range(25):
        sketch.event("Regulation", "regulate", Cause=f"A{n}", Theme=f"B{n}")
    for method in "baseline", "rules", "grouping":
        assert len(next(models[method].deproject([sketch.document()])).events) == 25 * 25
    assert not caplog.records


def test_fifty_arguments_beyond_the_bound_are_cut_with_a_warning(model, caplog):
    """Each of 25 causes would go with each of 25 themes, and each theme is two events."""
    inner = [f"C{n}/{26 + 1}/nmod" for n in range(2)]
    sketch = Parsed(" ".join([*two_lists(25), *inner]))
    for n in range(25):
        for protein in "C0", "C1":
            theme = sketch.event("Phosphorylation", f"B{n}", Theme=protein)
            sketch.event("Regulation", "regulate", Cause=f"A{n}", Theme=theme)
    events = next(model.deproject([sketch.document()])).events
    assert 0 < sum(event.type == "Regulation" for event in events) <= MAX_COMBINATIONS
    assert [record.getMessage() for record in caplog.records] == [
        f"doc: the Regulation trigger at character {sketch.text.index('regulate')} has too many "
        f"combinations of arguments; only {MAX_COMBINATIONS} were considered"
    ]


def test_fifty_symmetric_arguments_are_bounded(model, caplog):
    sketch = Parsed(" ".join(two_lists(25)))
    for n in range(25):
        sketch.event("Binding", "regulate", Theme=f"A{n}", Theme2=f"B{n}")
    events = next(model.deproject([sketch.document()])).events
    assert 0 < len(events) <= MAX_COMBINATIONS
    # These two consider all 1,225 pairs, and the others only the 625 across the lists.
    assert len(caplog.records) == (model.config.deprojector.name in ("baseline", "combinations"))


def test_nesting_is_bounded(model):
    sketch = Parsed("A/0/root " + " ".join(f"control/{n}/nmod" for n in range(1, 21)))
    theme = "A"
    for n in range(1, 21):
        theme = sketch.event("Regulation", f"control#{n}", Theme=theme)
    assert len(next(model.deproject([sketch.document()])).events) == MAX_NESTING
