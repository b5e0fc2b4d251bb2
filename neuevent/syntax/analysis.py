"""A batch of documents with its tokens, parses and entities, in flat arrays."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from neuevent.annotation.document import Document
from neuevent.annotation.graph import Node
from neuevent.arrays import Ints, ints, ranges, rank_within
from neuevent.syntax.analyser import Analyser, Syntax
from neuevent.syntax.dependencies import Dependencies, collapse
from neuevent.syntax.external import Placed
from neuevent.syntax.segmented import Segmented
from neuevent.syntax.sentences import segment
from neuevent.syntax.tokens import Sentences


@dataclass(frozen=True)
class Analysis:
    text: Segmented
    syntax: Syntax
    tags: list[str]
    labels: list[str]

    @classmethod
    def of(
        cls,
        analyser: Analyser,
        documents: list[Document],
        parses: Mapping[int, list[Placed]],
        entity_types: Container[str] | None,
    ) -> "Analysis":
        """With `entity_types`, a sentence is parsed only if it has, or may have, such an entity."""
        text = segment(documents, parses)
        offsets = text.sentences.offsets
        document = text.document[offsets[:-1]]
        unmarked = np.array([d.needs_entities for d in documents], bool)[document]
        wanted = np.ones(len(document), bool)
        if entity_types is not None:
            marked = [
                (number, span)
                for number, one in enumerate(documents)
                for entity in one.entities
                if entity.type in entity_types
                for span in entity.spans
            ]
            first, _ = text.tokens_of(ints(n for n, _ in marked), (span for _, span in marked))
            wanted = np.bincount(text.sentences.sentence[first], minlength=len(document)) > 0
        wanted &= ~np.isin(document, list(parses))
        syntax = analyser.analyse(text.sentences, np.flatnonzero(wanted | unmarked), wanted)
        tags = {name: number for number, name in enumerate(analyser.tags)}
        labels = {name: number for number, name in enumerate(analyser.labels)}
        for number, parse in parses.items():
            at = int(text.document_offsets[number])
            for pieces, _, _ in parse:
                tokens = slice(at, at + len(pieces))
                syntax.tag[tokens] = [tags.setdefault(p.tag, len(tags)) for p in pieces]
                syntax.label[tokens] = [labels.setdefault(p.label, len(labels)) for p in pieces]
                syntax.head[tokens] = [at + piece.head for piece in pieces]
                at = tokens.stop
        return cls(text, syntax, list(tags), list(labels))

    @property
    def sentences(self) -> Sentences:
        return self.text.sentences

    @cached_property
    def dependencies(self) -> Dependencies:
        return collapse(self.sentences, self.syntax.head, self.syntax.label, self.labels)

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
        return [Node(*node[:4], head, *node[5:]) for node, head in zip(nodes, heads, strict=True)]
