"""The analyser's network: one BiLSTM trunk, with heads for tags, dependencies and proteins."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from zlib import crc32

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from neuevent.arrays import Bools, Ints, ints, offsets_of, ranges
from neuevent.learning.recurrent import BiLSTM, keep_mask
from neuevent.syntax.tokens import Sentences, shape

SPAN_LABELS = 5  # outside, and the four parts of a protein name
_FARTHEST = 16


@dataclass(frozen=True)
class Sizes:
    word: int = 80
    spelling: int = 64
    spelling_rows: int = 1 << 14
    shape: int = 16
    shape_rows: int = 1 << 10
    hidden: int = 192
    layers: int = 2
    arc: int = 128
    label: int = 96
    dropout: float = 0.25


@lru_cache(maxsize=1 << 16)
def _spelling_hashes(word: str) -> tuple[int, ...]:
    """The shape first, then affixes and character trigrams."""
    marked = f"<{word.lower()}>"
    grams = [shape(word), f"cased {word[:2]}", marked[:4], marked[-3:], marked[-4:], marked[-5:]]
    grams += [marked[i : i + 3] for i in range(len(marked) - 3)]
    return tuple(crc32(gram.encode("utf-8", "surrogatepass")) for gram in grams)


class Input:
    """Sentences, with the embedding rows of their distinct words."""

    def __init__(self, sentences: Sentences, vocabulary: dict[str, int]) -> None:
        self.word = sentences.word
        self.row = ints(vocabulary.get(word.lower(), 0) for word in sentences.words)
        hashes = list(map(_spelling_hashes, sentences.words))
        self.hashes = ints(chain.from_iterable(hashes))
        self.hash_offsets = offsets_of(ints(map(len, hashes)))
        self.spacing = sentences.glued + 2 * np.roll(sentences.glued, -1)


class Trunk(nn.Module):
    def __init__(self, words: int, sizes: Sizes) -> None:
        super().__init__()
        self.sizes = sizes
        # Zeros, since loading overwrites them and drawing random numbers would slow it.
        self.word = nn.Parameter(torch.zeros(words, sizes.word))
        self.spelling = nn.Parameter(torch.zeros(sizes.spelling_rows, sizes.spelling))
        self.shape = nn.Parameter(torch.zeros(sizes.shape_rows, sizes.shape))
        self.spacing = nn.Parameter(torch.zeros(4, sizes.shape))
        self.embedding_width = sizes.word + sizes.spelling + 2 * sizes.shape
        self.width = 2 * sizes.hidden
        self.lstm = BiLSTM(self.embedding_width, sizes.hidden, sizes.layers, sizes.dropout)

    def tensor(self, array: np.ndarray) -> Tensor:
        return torch.as_tensor(array, device=self.word.device)

    def embed(self, given: Input, grid: Ints) -> Tensor:
        """One vector per token of a (sentences, tokens) grid, out of context."""
        words, inverse = np.unique(given.word[grid], return_inverse=True)
        starts, ends = given.hash_offsets[words], given.hash_offsets[words + 1]
        grams = given.hashes[ranges(starts + 1, ends)[1]] % self.sizes.spelling_rows
        bags = self.tensor(offsets_of(ends - starts - 1)[:-1])
        spelling = F.embedding_bag(self.tensor(grams), self.spelling, bags, mode="mean")
        shapes = F.embedding(self.tensor(given.hashes[starts] % self.sizes.shape_rows), self.shape)
        spelled = F.embedding(self.tensor(inverse), torch.cat([spelling, shapes], 1))
        rows = self.tensor(given.row[words][inverse])
        if self.training:
            # Rows are ordered by frequency. Rare words are hidden most, as unseen ones will be.
            chance = 0.08 + 0.5 * (rows / len(self.word)).sqrt()
            rows = rows * (torch.rand(rows.shape, device=rows.device) > chance)
        spacing = F.embedding(self.tensor(given.spacing[grid]), self.spacing)
        vectors = torch.cat([F.embedding(rows, self.word), spelled, spacing], 2)
        if self.training:
            vectors = vectors * keep_mask(vectors[:, :1], self.sizes.dropout * 0.6)
        return vectors

    def forward(self, given: Input, grid: Ints, filled: Bools) -> Tensor:
        return self.lstm(self.embed(given, grid), self.tensor(filled))


class ParserHead(nn.Module):
    """Tags, biaffine arcs (Dozat and Manning 2017) and labels. The root is its own head."""

    def __init__(self, tags: int, labels: int, sizes: Sizes) -> None:
        super().__init__()
        self.sizes = sizes
        self.tag = nn.Linear(2 * sizes.hidden, tags)
        self.roles = nn.Linear(2 * sizes.hidden, 2 * sizes.arc + 2 * sizes.label)
        self.arc = nn.Linear(sizes.arc, sizes.arc)
        self.distance = nn.Linear(sizes.arc, 2 * _FARTHEST + 1)
        self.label = nn.Linear(3 * sizes.label, labels)
        nn.init.zeros_(self.arc.weight)

    def forward(self, vectors: Tensor, filled: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Tag scores, arc scores as [sentence, dependent, head], and `label_scores`'s input."""
        roles = F.leaky_relu(self.roles(vectors), 0.1)
        if self.training:
            roles = roles * keep_mask(roles[:, :1], self.sizes.dropout)
        dependent, head, rest = roles.split([self.sizes.arc] * 2 + [2 * self.sizes.label], 2)
        arcs = self.arc(dependent) @ head.transpose(1, 2)
        position = torch.arange(filled.shape[1], device=filled.device)
        distance = (position - position[:, None]).clamp(-_FARTHEST, _FARTHEST) + _FARTHEST
        arcs = arcs.float() + self.distance(dependent).gather(2, distance.expand_as(arcs))
        return self.tag(vectors), arcs.masked_fill(~filled[:, None], -1e9), rest

    def label_scores(self, roles: Tensor, heads: Tensor) -> Tensor:
        dependent, head = roles.chunk(2, 2)
        head = head.gather(1, heads[..., None].expand_as(head))
        return self.label(torch.cat([dependent, head, dependent * head], 2))


def protein_head(sizes: Sizes) -> nn.Module:
    return nn.Sequential(nn.Linear(2 * sizes.hidden, 64), nn.ReLU(), nn.Linear(64, SPAN_LABELS))
