"""Maps between the characters of a batch of documents and its tokens."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from neuevent.annotation.document import Document, Span
from neuevent.arrays import Ints, ints, offsets_of
from neuevent.syntax.tokens import Sentences


@dataclass(frozen=True)
class Segmented:
    """Documents cut into sentences and tokens."""

    documents: list[Document]
    sentences: Sentences
    start: Ints  # per token, in its document's text
    end: Ints
    document_offsets: Ints  # document i is tokens document_offsets[i]:document_offsets[i + 1]

    @cached_property
    def document(self) -> Ints:
        """The document of each token."""
        return np.repeat(np.arange(len(self.documents)), np.diff(self.document_offsets))

    @cached_property
    def _text_offsets(self) -> Ints:
        return offsets_of(ints(len(document.text) + 1 for document in self.documents))

    def tokens_of(self, documents: Ints, spans: Iterable[Span]) -> tuple[Ints, Ints]:
        """The first and end token that each span overlaps, or else the nearest token."""
        edges = np.array(list(spans), np.int64).reshape(-1, 2) + self._text_offsets[documents, None]
        shift = self._text_offsets[self.document]
        first = np.searchsorted(self.end + shift, edges[:, 0], "right")
        first = np.minimum(first, self.document_offsets[documents + 1] - 1)
        return first, np.maximum(np.searchsorted(self.start + shift, edges[:, 1]), first + 1)

    def spans_of(self, first: Ints, stop: Ints) -> list[Span]:
        return list(zip(self.start[first].tolist(), self.end[stop - 1].tolist(), strict=True))

    def sentence_spans(self) -> list[tuple[Span, ...]]:
        """Per document."""
        offsets = self.sentences.offsets
        spans = self.spans_of(offsets[:-1], offsets[1:])
        bounds = np.searchsorted(offsets, self.document_offsets).tolist()
        return [tuple(spans[low:high]) for low, high in pairwise(bounds)]
