"""Describes combinations of a trigger's edges for the classifier that judges them."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from neuevent.annotation.graph import NONE, Edge, Graph
from neuevent.arrays import Floats, Ints, find, ints, join, offsets_of, rank_within
from neuevent.features.frames import Candidates, Rows
from neuevent.hashing import combine, text_hashes
from neuevent.stages.judge import Judge
from neuevent.stages.tables import NodeTable

Combination = tuple[int, tuple[int, ...]]  # a node, and indices of edges

_MOST_LEFT_OUT = 3
_NO_SCORE = -6.0


def describe(
    judge: Judge, graph: Graph, edges: Sequence[Edge], combinations: Sequence[Combination]
) -> Candidates:
    """The parts are `arg`, the arguments; `out`, the best edges left out; `pair`, two arguments;
    and `apart`, an argument and an edge left out.
    """
    columns, table, count = judge.columns, NodeTable(graph.nodes, judge.columns), len(combinations)
    source, target = ints(edge.source for edge in edges), ints(edge.target for edge in edges)
    role = columns.hashes(edge.role for edge in edges)
    score = np.array([edge.score for edge in edges], np.float32)
    head, kind = table.head[target], table.type[target]

    node = ints(node for node, _ in combinations)
    sizes = ints(len(members) for _, members in combinations)
    owner = np.repeat(np.arange(count), sizes)
    member = ints(chain.from_iterable(members for _, members in combinations))
    outsider, left = join(node, source)
    absent = find(outsider * len(edges) + left, owner * len(edges) + member) < 0
    outsider, left = outsider[absent], left[absent]
    best = rank_within(outsider, -score[left]) < _MOST_LEFT_OUT
    outsider, left = outsider[best], left[best]

    def both(one: Ints, other: Ints) -> Ints:
        pairs = np.column_stack([one, other]).ravel()
        return columns.sequences(np.arange(len(pairs)) // 2, pairs, len(one))

    claimed = _greatest(target, score, len(graph.nodes))
    strongest_link = rank_within(target, -score) == 0
    parent = np.zeros(len(graph.nodes), np.int64)
    parent[target[strongest_link & (score > 0)]] = role[strongest_link & (score > 0)]
    links = (source * len(graph.nodes) + target)[score > 0]
    place = _respective_places(judge, table, source, role, head)

    echo, sibling = _support(judge, table, source, role, target, score)

    def single(owner: Ints, edge: Ints) -> Rows:
        return owner, {
            "a": head[edge],
            "role": role[edge],
            "kind": kind[edge],
            "score": score[edge],
            "echo": echo[edge],
            "sibling": sibling[edge],
            "target": (table.score * table.is_event)[target[edge]],
            "claimed": np.sign(claimed[target[edge]] - score[edge]) + (claimed[target[edge]] > 0),
        }

    def double(owner: Ints, one: Ints, other: Ints) -> Rows:
        down = find(target[one] * len(graph.nodes) + target[other], links) >= 0
        up = find(target[other] * len(graph.nodes) + target[one], links) >= 0
        return owner, {
            "a": head[one],
            "b": head[other],
            "pair": both(role[one], role[other]),
            "linked": down + 2 * up,
            "crossed": np.where(place[one] < 0, 0, 1 + (place[one] != place[other])),
        }

    i, j = join(owner, owner)
    i, j = i[i < j], j[i < j]
    inside, outside = join(owner, outsider)
    firsts, heads = offsets_of(sizes)[:-1], np.append(head[member], [NONE, NONE])
    values = {
        "t": table.head[node],
        "a": np.where(sizes > 0, heads[firsts], NONE),
        "b": np.where(sizes > 1, heads[firsts + 1], NONE),
        "type": table.type[node],
        "roles": columns.sequences(owner, role[member], count, ordered=False),
        "kinds": columns.sequences(owner, both(role, kind)[member], count, ordered=False),
        "parent": parent[node],
        "source": table.score[node],
        "weakest": np.where(sizes > 0, -_greatest(owner, -score[member], count), 0),
        "strongest": np.where(sizes > 0, _greatest(owner, score[member], count), 0),
        "rival": _rivals(table)[node],
        "used": claimed[node],
        "together": _set_scores(graph, edges, combinations),
    }
    parts = {
        "arg": single(owner, member),
        "out": single(outsider, left),
        "pair": double(owner[i], member[i], member[j]),
        "apart": double(owner[inside], member[inside], left[outside]),
    }
    return Candidates(values, parts, table.marks)


def _greatest(owner: Ints, scores: Floats, count: int) -> Floats:
    greatest = np.full(count, _NO_SCORE, np.float32)
    np.maximum.at(greatest, owner, scores)
    return greatest


def _support(
    judge: Judge, table: NodeTable, source: Ints, role: Ints, target: Ints, score: Floats
) -> tuple[Floats, Floats]:
    """Per edge, the best score of an edge that says the same of the same name in another
    sentence, and that of its trigger's edges to other members of its target's list.
    """
    analysis, head = judge.analysis, table.head[target]
    names = text_hashes(node.entity.text.lower() if node.entity else "" for node in table.nodes)
    claim = combine(analysis.text.document[head], table.type[source], role, names[target])
    echo = _best_elsewhere(claim, analysis.sentences.sentence[head], score)
    sibling = _best_elsewhere(
        combine(source, role, analysis.dependencies.leader[head]), head, score
    )
    return echo * ~table.is_event[target], np.where(sibling == _NO_SCORE, 0, sibling)


def _best_elsewhere(group: Ints, place: Ints, score: Floats) -> Floats:
    """For each item, the best score in its group at another place than its own."""
    _, group = np.unique(group, return_inverse=True)
    winners = np.flatnonzero(rank_within(group, -score) == 0)
    winner = winners[np.argsort(group[winners])][group]
    elsewhere = place != place[winner]
    second = _greatest(group[elsewhere], score[elsewhere], len(winners))
    return np.where(elsewhere, score[winner], second[group])


def _rivals(table: NodeTable) -> Floats:
    """Per node, the lead of the best other trigger on its token."""
    events = np.flatnonzero(table.is_event)
    one, other = (events[side] for side in join(table.head[events], table.head[events]))
    one, other = one[one != other], other[one != other]
    return _greatest(one, table.score[other] - table.score[one], len(table.head))


def _respective_places(
    judge: Judge, table: NodeTable, source: Ints, role: Ints, head: Ints
) -> Ints:
    """In a sentence with "respectively", each edge's place among those like it, and else -1."""
    columns, sentence = judge.columns, judge.columns.sentences.sentence
    marked = sentence[columns.word[:-1] == columns.hashes(["respectively"])[0]]
    group = (source * 2 + (head > table.head[source])) << 33 | role
    return np.where(np.isin(sentence[head], marked), rank_within(group, head), -1)


def _set_scores(graph: Graph, edges: Sequence[Edge], combinations: Sequence[Combination]) -> Floats:
    if not graph.argument_sets:
        return np.zeros(len(combinations), np.float32)
    scores = [
        graph.argument_sets.get(node, {}).get(frozenset(edges[i][1:3] for i in members), -1)
        for node, members in combinations
    ]
    return np.array(scores, np.float32)
