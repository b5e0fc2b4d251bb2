from itertools import product

import numpy as np
import pytest

from neuevent.syntax.decoding import best_spans, best_trees, span_labels


def is_tree(heads):
    roots = [token for token, head in enumerate(heads) if head == token]
    tops = list(heads)
    for _ in heads:
        tops = [heads[top] for top in tops]
    return len(roots) == 1 and set(tops) == set(roots)


@pytest.mark.parametrize("seed", range(20))
def test_the_tree_is_the_best_of_all_trees_with_its_root(seed):
    random = np.random.default_rng(seed)
    lengths = np.array([5, 4, 3, 1])
    scores = random.normal(size=(4, 5, 5)).astype(np.float32)
    scores[np.broadcast_to(np.arange(5) >= lengths[:, None, None], scores.shape)] = -1e9
    for table, heads, length in zip(scores, best_trees(scores, lengths), lengths, strict=True):
        trees = [t for t in product(range(length), repeat=length) if is_tree(t)]
        trees = [t for t in trees if all(t[at] == at for at in range(length) if heads[at] == at)]
        best = max(trees, key=lambda tree: table[range(length), tree].sum())
        assert tuple(heads[:length]) == best


def all_spans(length, types, start=0):
    yield []
    for first in range(start, length):
        for stop, kind in product(range(first + 1, length + 1), range(types)):
            yield from ([(first, stop, kind), *rest] for rest in all_spans(length, types, stop))


@pytest.mark.parametrize("seed", range(10))
def test_the_spans_are_the_best_of_all_labellings(seed):
    scores = np.random.default_rng(seed).normal(size=(4, 9)).astype(np.float32)

    def total(spans):
        return scores[range(4), span_labels(4, *np.array(spans, int).reshape(-1, 3).T)].sum()

    found = zip(*best_spans(scores, np.array([0, 4])), strict=True)
    assert list(found) == max(all_spans(4, 2), key=total)
