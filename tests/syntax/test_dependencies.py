import networkx as nx
import numpy as np
import pytest

from neuevent.syntax.dependencies import collapse
from neuevent.syntax.paths import NO_PATH, PathFinder
from neuevent.syntax.tokens import Sentences


def collapsed(parse):
    """From `word/head/label`, with heads counted from 0."""
    words, heads, labels = zip(*(word.split("/") for word in parse.split()), strict=True)
    sentences = Sentences.of(words, np.zeros(len(words), bool), np.array([0, len(words)]))
    names, label = np.unique(labels, return_inverse=True)
    graph = collapse(sentences, np.array(heads, int), label, names.tolist())
    source = np.repeat(words, np.diff(graph.offsets))
    return {
        f"{word} {graph.names[label]} {words[other]}"
        for word, label, other in zip(source, graph.label, graph.neighbour, strict=True)
    }


@pytest.mark.parametrize(
    "parse",
    [
        "loss/0/root of/2/case A/0/nmod and/2/cc B/2/conj",
        "loss/0/root of/0/prep A/1/pobj and/2/cc B/2/conj",
    ],
)
def test_a_preposition_is_folded_and_reaches_each_conjunct(parse):
    label = "nmod" if "nmod" in parse else "prep"
    assert {f"loss >{label}_of A", f"loss >{label}_of B", f"B <{label}_of loss"} <= collapsed(parse)


def test_coordinated_verbs_share_subject_and_object():
    edges = collapsed("A/1/nsubj binds/1/root and/1/cc blocks/1/conj B/1/dobj")
    assert {"blocks >nsubj A", "blocks >dobj B"} <= edges


def test_a_verb_with_its_own_subject_takes_no_other():
    edges = collapsed("A/1/nsubj rose/1/root and/1/cc B/4/nsubj fell/1/conj")
    assert "fell >nsubj A" not in edges


@pytest.mark.parametrize("seed", range(5))
def test_paths_are_as_short_as_networkx_finds(seed):
    random, size, longest = np.random.default_rng(seed), 14, 4
    sentences = Sentences.of(["w"] * 2 * size, np.zeros(2 * size, bool), np.arange(3) * size)
    tree = np.array([0, *(random.integers(max(0, t - 3), t) for t in range(1, size))])
    labels = random.integers(3, size=2 * size)
    graph = collapse(sentences, np.append(tree, tree + size), labels, ["conj", "dobj", "nsubj"])
    origin = np.repeat(np.arange(2 * size), np.diff(graph.offsets))
    reference = nx.Graph(zip(origin.tolist(), graph.neighbour.tolist(), strict=True))
    lengths = dict(nx.all_pairs_shortest_path_length(reference, longest))

    sources, targets = random.integers(2 * size, size=(2, 200))
    finder = PathFinder(graph, sentences, longest)
    finder.paths(sources[:5], targets[:5])
    paths = finder.paths(sources, targets)
    assert set(paths.pair) == set(range(200))
    for number, pair in enumerate(paths.pair):
        assert paths.length[number] == lengths[sources[pair]].get(targets[pair], NO_PATH)
        walk = [sources[pair], *paths.destination[paths.path == number]]
        assert nx.is_path(reference, walk)
        assert walk[-1] == targets[pair] or paths.length[number] == NO_PATH
