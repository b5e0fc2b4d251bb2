"""From scores to well-formed structures: dependency trees and entity spans."""

import numpy as np

from neuevent.arrays import Floats, Ints, length_batches, padded

_FORBIDDEN = -1e9


def best_trees(scores: Floats, lengths: Ints) -> Ints:
    """The heads of a tree for each sentence: the best one that has the likeliest root.

    `scores[sentence, dependent, head]` has the score of being the root on its diagonal, and is
    very low where the head is padding. The root is returned as its own head.
    """
    heads = scores.argmax(2)
    position = np.arange(scores.shape[1])
    heads = np.where(position < lengths[:, None], heads, 0)
    top = heads
    for _ in range(scores.shape[1].bit_length()):
        top = np.take_along_axis(top, top, 1)
    one_top = (top == top[:, :1]).all(1)
    rooted = np.take_along_axis(heads, top[:, :1], 1)[:, 0] == top[:, 0]
    for sentence in np.flatnonzero(~(one_top & rooted)):
        length = lengths[sentence]
        heads[sentence, :length] = _best_tree(scores[sentence, :length, :length])
    return heads


def _best_tree(scores: Floats) -> Ints:
    graph = scores.astype(np.float64)
    np.fill_diagonal(graph, -np.inf)
    root = int((scores.diagonal() - graph.max(1)).argmax())
    order = np.roll(np.arange(len(graph)), -root)
    graph = graph[order][:, order]
    graph[0] = -np.inf
    graph[0, 0] = 0
    return np.roll(order[_arborescence(graph)], root)


def _arborescence(graph: np.ndarray) -> Ints:
    """Chu-Liu-Edmonds over `graph[dependent, head]`, from node 0."""
    heads = top = graph.argmax(1)
    for _ in range(len(graph).bit_length()):
        top = top[top]
    if not top.any():
        return heads
    cycle = [int(top.max())]
    while heads[cycle[-1]] != cycle[0]:
        cycle.append(int(heads[cycle[-1]]))
    inside = np.array(cycle)
    outside = np.delete(np.arange(len(graph)), inside)
    entering = graph[inside][:, outside] - graph[inside, heads[inside], None]
    leaving = graph[outside][:, inside]
    merged = len(outside)
    contracted = np.full((merged + 1, merged + 1), -np.inf)
    contracted[:merged, :merged] = graph[outside][:, outside]
    contracted[merged, :merged] = entering.max(0)
    contracted[:merged, merged] = leaving.max(1)
    inner = _arborescence(contracted)
    heads[outside] = np.where(
        inner[:merged] == merged, inside[leaving.argmax(1)], np.append(outside, 0)[inner[:merged]]
    )
    heads[inside[entering[:, inner[merged]].argmax()]] = outside[inner[merged]]
    return heads


# Span labels: 0 is outside, and type t has the four labels from 1 + 4t.
BEGIN, INSIDE, END, SINGLE = range(4)


def span_labels(count: int, first: Ints, stop: Ints, types: Ints) -> Ints:
    """Label `count` tokens. Of spans that overlap, the longest is kept."""
    labels = np.zeros(count, np.int64)
    for span in np.argsort(first - stop, kind="stable").tolist():
        run, base = labels[first[span] : stop[span]], 1 + 4 * types[span]
        if len(run) and not run.any():
            run[:] = base + INSIDE
            run[0], run[-1] = base + BEGIN, base + (END if len(run) > 1 else SINGLE)
    return labels


def best_spans(scores: Floats, offsets: Ints) -> tuple[Ints, Ints, Ints]:
    """The first token, end token and type of each span in the best well-formed labelling."""
    label = np.arange(scores.shape[1])
    kind, part = np.divmod(label - 1, 4)
    opens = (label > 0) & (part <= INSIDE)
    continues = (label > 0) & ((part == INSIDE) | (part == END))
    allowed = np.where(opens[:, None], continues & (kind[:, None] == kind), ~continues)
    transition = np.where(allowed, 0, _FORBIDDEN).astype(np.float32)
    labels = scores.argmax(1)
    # Most sentences are well formed as they are; Viterbi mends the others.
    previous, following = np.roll(labels, 1), np.roll(labels, -1)
    previous[offsets[:-1]], following[offsets[1:] - 1] = 0, 0
    broken = np.flatnonzero(~(allowed[previous, labels] & allowed[labels, following]))
    sentences = np.unique(np.searchsorted(offsets, broken, "right") - 1)
    for batch in length_batches(np.diff(offsets), 1 << 14, sentences):
        grid, filled = padded(offsets, batch)
        steps = np.where(filled[..., None], scores[grid], np.where(label, _FORBIDDEN, 0))
        labels[grid[filled]] = _viterbi(steps, transition)[filled]
    first = np.flatnonzero((labels > 0) & ~continues[labels])
    return first, np.flatnonzero((labels > 0) & ~opens[labels]) + 1, kind[labels[first]]


def _viterbi(steps: np.ndarray, transition: Floats) -> Ints:
    """The best labels for `steps[sentence, token, label]`, starting and ending outside."""
    best, back = transition[0] + steps[:, 0], []
    for token in range(1, steps.shape[1]):
        options = best[:, :, None] + transition
        back.append(options.argmax(1))
        best = options.max(1) + steps[:, token]
    path = [(best + transition[:, 0]).argmax(1)]
    for pointers in reversed(back):
        path.append(pointers[np.arange(len(steps)), path[-1]])
    return np.stack(path[::-1], 1)
