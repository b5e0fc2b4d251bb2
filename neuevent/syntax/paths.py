"""Shortest dependency paths between many pairs of tokens, by one breadth-first search."""

from dataclasses import dataclass

import numpy as np

from neuevent.arrays import Ints, join, offsets_of, ranges, rank_within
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


def shortest_paths(
    graph: Dependencies, sentences: Sentences, sources: Ints, targets: Ints, longest: int
) -> Paths:
    roots, root_of = np.unique(sources, return_inverse=True)
    home = sentences.sentence[roots]
    # Each search has a cell for every token of its sentence.
    cells = offsets_of(sentences.lengths[home])
    base = cells[:-1] - sentences.offsets[home]
    visited = np.zeros(cells[-1], bool)
    within = sentences.sentence[targets] == home[root_of]
    wanted = np.where(within, base[root_of] + targets, -1)
    unreached = np.zeros(cells[-1], bool)
    unreached[wanted[within]] = True
    missing = np.add.reduceat(unreached, cells[:-1]) if len(roots) else roots

    # The searches grow a forest, of which each entry is a token reached by one path.
    search, token = np.arange(len(roots)), roots
    parent = edge = np.zeros(len(roots), np.int64)
    levels, size = [], 0
    for depth in range(longest + 1):
        cell = base[search] + token
        visited[cell] = True
        levels.append((cell, token, parent, edge, np.full(len(cell), depth)))
        hits = np.flatnonzero(unreached[cell])
        hits = hits[np.unique(cell[hits], return_index=True)[1]]
        missing = missing - np.bincount(search[hits], minlength=len(roots))
        ends = np.where(missing[search] > 0, graph.offsets[token + 1], 0)
        entry, edge = ranges(graph.offsets[token], ends)
        reached = base[search[entry]] + graph.neighbour[edge]
        new = np.flatnonzero(~visited[reached])
        new = new[rank_within(reached[new]) < MOST_PER_PAIR]
        if not len(new):
            break
        parent, edge = size + entry[new], edge[new]
        size += len(cell)
        search, token = search[entry[new]], graph.neighbour[edge]
    cell, token, parent, edge, depths = map(np.concatenate, zip(*levels, strict=True))

    leaves = np.flatnonzero(unreached[cell])
    pair, leaf = join(wanted, cell[leaves])
    entry = leaves[leaf]
    pathless = np.flatnonzero(np.bincount(pair, minlength=len(sources)) == 0)
    length = np.concatenate([depths[entry], np.full(len(pathless), NO_PATH)])
    offsets = offsets_of(np.maximum(length, 0))
    steps = np.empty(offsets[-1], np.int64)
    path = np.arange(len(entry))
    while (going := depths[entry] > 0).any():
        path, entry = path[going], entry[going]
        steps[offsets[path] + depths[entry] - 1] = entry
        entry = parent[entry]
    return Paths(
        pair=np.concatenate([pair, pathless]),
        length=length,
        offsets=offsets,
        path=np.repeat(np.arange(len(length)), np.diff(offsets)),
        origin=token[parent[steps]],
        destination=token[steps],
        label=graph.label[edge[steps]],
    )
