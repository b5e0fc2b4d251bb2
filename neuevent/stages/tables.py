"""A graph's nodes as arrays, and the pairs that can be formed from them."""

from collections.abc import Callable, Sequence

import numpy as np

from neuevent.annotation.graph import Node
from neuevent.arrays import Bools, Ints, ints, join, rank_within
from neuevent.features.columns import Columns

MOST_TARGETS = 48  # per source, the nearest; it keeps a long list of genes from costing its square

Kind = tuple[str, bool]  # a type, and whether it is an event's


class NodeTable:
    def __init__(self, nodes: Sequence[Node], columns: Columns) -> None:
        self.nodes, self.columns = nodes, columns
        index: dict[Kind, int] = {}
        self.kind = ints(index.setdefault((n.type, n.is_event), len(index)) for n in nodes)
        self.kinds = list(index)
        names = (name if is_event else f"[{name}]" for name, is_event in self.kinds)
        self.type = columns.hashes(names)[self.kind]
        self.is_event = np.array([is_event for _, is_event in self.kinds], bool)[self.kind]
        self.head = ints(node.head for node in nodes)
        self.score = np.array([node.score for node in nodes], np.float32)
        self.chosen = np.array([node.chosen for node in nodes], bool)
        self.marks = columns.marks(nodes)

    def around(self, tokens: Ints, targets: Ints) -> tuple[Ints, Ints]:
        """Each token's position, paired with the target nodes in its sentence."""
        sentence = self.columns.sentences.sentence
        row, target = join(sentence[tokens], sentence[self.head[targets]])
        target = targets[target]
        if len(row) and np.bincount(row).max() > MOST_TARGETS:
            near = rank_within(row, abs(tokens[row] - self.head[target])) < MOST_TARGETS
            row, target = row[near], target[near]
        return row, target

    def allowed(self, source: Ints, target: Ints, rule: Callable[[str, Kind], bool]) -> Bools:
        """Whether the rule lets each event node take each other node."""
        table = [[is_event and rule(name, k) for k in self.kinds] for name, is_event in self.kinds]
        grid = np.array(table, bool).reshape(len(self.kinds), len(self.kinds))
        return grid[self.kind[source], self.kind[target]] & (source != target)
