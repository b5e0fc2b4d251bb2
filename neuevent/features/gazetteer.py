"""The words that were triggers, or sites, in training, and how far such mentions reached."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from neuevent.annotation.document import Span
from neuevent.annotation.graph import Node
from neuevent.arrays import Ints, ints
from neuevent.features.words import forms
from neuevent.syntax.analysis import Analysis

_SHORTEST_ROOT = 5
_RAREST = 0.005  # a stem that heads a mention more rarely than this, like "the", is left out


@dataclass(frozen=True)
class Gazetteer:
    """`phrases` and `parts` are keyed by "TYPE word", where the word is the mention's head."""

    types: dict[str, str]  # by stem, the type that it most often had
    phrases: dict[str, list[tuple[list[str], list[str]]]]  # words before and after, longest first
    parts: dict[str, tuple[int, int]]  # characters to trim, for a mention inside a word

    @classmethod
    def learn(cls, analysis: Analysis, nodes: Sequence[Node]) -> "Gazetteer":
        sentences, text = analysis.sentences, analysis.text
        words = [forms(sentences.words[word]).word for word in sentences.word.tolist()]
        stems = [forms(sentences.words[word]).stem for word in sentences.word.tolist()]
        types: dict[str, Counter[str]] = defaultdict(Counter)
        uses: dict[str, list[tuple[int, int, int]]] = defaultdict(list)
        trims: dict[str, Counter[tuple[int, int]]] = defaultdict(Counter)
        for node, first, stop in zip(nodes, *map(list, analysis.extents(nodes)), strict=True):
            head, (start, end) = node.head, node.spans[0]
            key = f"{node.type} {words[head]}"
            types[stems[head]][node.type] += 1
            uses[key].append((first, head, stop))
            if len(node.spans) == 1:
                trim = max(0, start - text.start[head]), max(0, text.end[head] - end)
                trims[key][int(trim[0]), int(trim[1])] += 1
        seen = Counter(stems)
        return cls(
            types={
                stem: counts.most_common(1)[0][0]
                for stem, counts in types.items()
                if counts.total() >= _RAREST * seen[stem]
            },
            phrases={key: kept for key in uses if (kept := _usual_phrases(words, uses[key]))},
            parts={k: trim for k, c in trims.items() if any(trim := c.most_common(1)[0][0])},
        )

    def root(self, stem: str) -> str | None:
        """The known stem that this one is or ends in, as "coexpress" ends in "express"."""
        for start in (0, *range(2, len(stem) - _SHORTEST_ROOT + 1)):
            if stem[start:] in self.types:
                return stem[start:]
        return None

    def spans(self, analysis: Analysis, heads: Ints, types: Sequence[str]) -> list[Span]:
        """The longest known mention of each type around each head token."""
        sentences, text = analysis.sentences, analysis.text

        def word(token: int) -> str:
            return forms(sentences.words[sentences.word[token]]).word

        spans = text.spans_of(heads, heads + 1)
        for i, (head, name) in enumerate(zip(heads.tolist(), types, strict=True)):
            key = f"{name} {word(head)}"
            if key in self.parts:
                (start, end), (left, right) = spans[i], self.parts[key]
                if start + left < end - right:
                    spans[i] = start + left, end - right
            for before, after in self.phrases.get(key, ()):
                first, stop = head - len(before), head + 1 + len(after)
                low, high = sentences.offsets[sentences.sentence[head] :][:2]
                if (
                    low <= first
                    and stop <= high
                    and all(word(first + at) == wanted for at, wanted in enumerate(before))
                    and all(word(head + at) == wanted for at, wanted in enumerate(after, 1))
                ):
                    spans[i] = int(text.start[first]), int(text.end[stop - 1])
                    break
        return spans


def _usual_phrases(
    words: list[str], uses: list[tuple[int, int, int]]
) -> list[tuple[list[str], list[str]]]:
    """The phrases that were marked in full on most of the occasions that the text offered them."""
    first, head, stop = (ints(column) for column in zip(*uses, strict=True))
    reaches = set(zip((head - first).tolist(), (stop - head).tolist(), strict=True)) - {(0, 1)}
    phrases = []
    for left, right in sorted(reaches, key=lambda reach: (-sum(reach), reach)):
        votes: Counter[tuple[str, ...]] = Counter()
        covered = np.where((head - first >= left) & (stop - head >= right), 1, -1)
        for at, vote in zip(head.tolist(), covered.tolist(), strict=True):
            votes[tuple(words[max(0, at - left) : at + right])] += vote
        phrases += [(list(p[:left]), list(p[left + 1 :])) for p, n in votes.items() if n > 0]
    return phrases
