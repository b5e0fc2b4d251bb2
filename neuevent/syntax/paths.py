"""Shortest dependency paths between many pairs of tokens, by one breadth-first search."""

from dataclasses import dataclass

import numpy as np

from neuevent.arrays import Ints, offsets_of, ranges, rank_within
from neuevent.syntax.dependencies import Dependencies
from neuevent.syntax.tokens import Sentences

MOST_PER_PAIR = 3
NO_PATH = -1


@dataclass(frozen=True)
class Paths:
    """Every pair has a path, though its length may be 0 or NO_PATH. Steps run source to target."""

    pair: Ints  # per path
    length: Ints
    offsets: Ints  # path i is steps offsets[i]:offsets[i + 1]
    path: Ints  # per step
    origin: Ints
    destination: Ints
    label: Ints  # an index into `Dependencies.names`


class PathFinder:
    """Searches a sentence once from each source, however many stages ask for its paths.

    The searches grow a forest, of which each entry is a token reached by one path.
    """

    def __init__(self, graph: Dependencies, sentences: Sentences, longest: int) -> None:
        self.graph, self.sentences, self.longest = graph, sentences, longest
        # A search has a cell for every token of its sentence: `base[source] + token`.
        self._searched = np.zeros(len(sentences.word), bool)
        self._base = np.zeros(len(sentences.word), np.int64)
        self._cells = np.zeros(1, np.int64)  # cell i has the entries cells[i]:cells[i + 1]
        # The rows are token, parent entry, label and depth.
        self._entries: np.ndarray = np.zeros((4, 0), np.int32)

    def _search(self, roots: Ints) -> None:
        graph, home = self.graph, self.sentences.sentence[roots]
        cells = offsets_of(self.sentences.lengths[home])
        base = cells[:-1] - self.sentences.offsets[home]
        visited = np.zeros(cells[-1], bool)
        search, token = np.arange(len(roots)), roots
        parent = label = np.zeros(len(roots), np.int64)
        levels, size = [], 0
        for depth in range(self.longest + 1):
            cell = base[search] + token
            visited[cell] = True
            levels.append((cell, token, parent, label, np.full(len(cell), depth)))
            entry, edge = ranges(graph.offsets[token], graph.offsets[token + 1])
            reached = base[search[entry]] + graph.neighbour[edge]
            new = np.flatnonzero(~visited[reached])
            if not len(new):
                break
            new = new[rank_within(reached[new]) < MOST_PER_PAIR]
            entry, edge = entry[new], edge[new]
            parent, label, token = size + entry, graph.label[edge], graph.neighbour[edge]
            search, size = search[entry], size + len(cell)
        cell, token, parent, label, depths = map(np.concatenate, zip(*levels, strict=True))

        order, known = np.argsort(cell, kind="stable"), self._entries.shape[1]
        place = np.empty_like(order)
        place[order] = np.arange(known, known + len(order))
        entries = np.array([token, place[parent], label, depths], np.int32).take(order, 1)
        self._searched[roots], self._base[roots] = True, base + len(self._cells) - 1
        ends = known + np.bincount(cell, minlength=cells[-1]).cumsum()
        self._cells = np.concatenate([self._cells, ends])
        self._entries = np.concatenate([self._entries, entries], 1)

    def paths(self, sources: Ints, targets: Ints) -> Paths:
        if len(new := sources[~self._searched[sources]]):
            self._search(np.unique(new))
        token, parent, label, depths = self._entries
        within = self.sentences.sentence[targets] == self.sentences.sentence[sources]
        cell = (self._base[sources] + targets) * within
        first, stop = self._cells[cell], self._cells[cell + within]
        pair, entry = ranges(first, stop)
        pathless = np.flatnonzero(first == stop)
        length = np.concatenate([depths[entry], np.full(len(pathless), NO_PATH)])
        offsets = offsets_of(np.maximum(length, 0))
        steps = np.empty(offsets[-1], np.int64)
        at = offsets[1 : len(entry) + 1]
        while (going := depths[entry] > 0).any():
            at, entry = at[going] - 1, entry[going]
            steps[at] = entry
            entry = parent[entry]
        return Paths(
            pair=np.concatenate([pair, pathless]),
            length=length,
            offsets=offsets,
            path=np.arange(len(length)).repeat(np.maximum(length, 0)),
            origin=token[parent[steps]],
            destination=token[steps],
            label=label[steps],
        )
