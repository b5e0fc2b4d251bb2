"""A batch of documents with its tokens, parses and entities, in flat arrays."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from neuevent.annotation.graph import Node
from neuevent.arrays import Ints, ints, ranges, rank_within
from neuevent.syntax.analyser import Analyser, Syntax
from neuevent.syntax.dependencies import Dependencies, collapse
from neuevent.syntax.segmented import Segmented
from neuevent.syntax.tokens import Sentences


@dataclass(frozen=True)
class Analysis:
    text: Segmented
    syntax: Syntax
    analyser: Analyser

    @property
    def sentences(self) -> Sentences:
        return self.text.sentences

    @cached_property
    def dependencies(self) -> Dependencies:
        return collapse(self.sentences, self.syntax.head, self.syntax.label, self.analyser.labels)

    @cached_property
    def _head_cost(self) -> Ints:
        """Lower for a better head: one with letters, and then one higher in the tree."""
        head = self.syntax.head
        depth = (head != np.arange(len(head))).astype(np.int64)
        for _ in range(8):
            depth, head = depth + depth[head], head[head]
        poor = ints(not word[0].isalpha() for word in self.sentences.words)
        return depth + 1000 * poor[self.sentences.word]

    def extents(self, nodes: Sequence[Node]) -> tuple[Ints, Ints]:
        """Each node's first and end token.

        A discontinuous node stands at its most telling part: the one that fewest others share,
        and then the longest. That tells "alpha" from "beta" in "alpha- and beta-catenin".
        """
        shared: Counter[tuple[int, int]] = Counter()
        if any(len(node.spans) > 1 for node in nodes):
            shared.update((n.document, end) for n in nodes if n.entity for _, end in n.spans)
        spans = (
            node.spans[0]
            if len(node.spans) == 1
            else min(node.spans, key=lambda s: (shared[node.document, s[1]], s[0] - s[1]))
            for node in nodes
        )
        return self.text.tokens_of(ints(node.document for node in nodes), spans)

    def heads(self, first: Ints, stop: Ints) -> Ints:
        """The head of each run of tokens. Of equally good ones, the last."""
        run, token = (column[::-1] for column in ranges(first, stop))
        return token[rank_within(run, self._head_cost[token]) == 0][::-1]

    def located(self, nodes: Sequence[Node]) -> list[Node]:
        """The nodes with their head tokens."""
        heads = self.heads(*self.extents(nodes)).tolist()
        return [node._replace(head=head) for node, head in zip(nodes, heads, strict=True)]
