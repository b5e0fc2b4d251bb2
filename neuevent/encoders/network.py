"""An encoder with one head for each stage."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import torch
from scipy.sparse import csr_array, vstack
from torch import Tensor, nn
from torch.nn import functional as F

from neuevent.annotation.graph import NONE
from neuevent.arrays import Ints, padded, ranges
from neuevent.encoders.tokens import Tokens
from neuevent.errors import NeueventError
from neuevent.features.columns import Columns
from neuevent.features.frames import Candidates
from neuevent.features.templates import Templates, TemplateSet
from neuevent.learning.recurrent import keep_mask

WIDTH = 192
_HEAD_WIDTH = 128
_HINT_ROWS = 4096
_HINT_WIDTH = 48
_LABEL_ROWS = 1021


@dataclass(frozen=True)
class Questions:
    """Candidates as a head sees them: the tokens t, a and b, and a few hashed features."""

    tokens: Ints  # (candidates, 1 to 3); NONE for what is absent or in another sentence
    hints: csr_array

    def __getitem__(self, rows: Ints) -> "Questions":
        return Questions(self.tokens[rows], self.hints[rows])


class Head(nn.Module):
    def __init__(self, hints: TemplateSet, ends: int, classes: int, dropout: float) -> None:
        super().__init__()
        self.facts = {"hints": hints, "ends": ends, "classes": classes}
        self.templates, self.dropout = Templates(hints), dropout
        self.ends = nn.ModuleList(nn.Linear(WIDTH, _HEAD_WIDTH) for _ in range(ends))
        self.hints = nn.Parameter(torch.zeros(_HINT_ROWS, _HINT_WIDTH))
        self.hidden = nn.Linear((2 * ends - 1) * _HEAD_WIDTH + _HINT_WIDTH, _HEAD_WIDTH)
        self.out = nn.Linear(_HEAD_WIDTH, classes)

    def questions(self, columns: Columns, candidates: Candidates) -> Questions:
        tokens = np.column_stack([candidates.values[end] for end in "tab"[: len(self.ends)]])
        sentence = columns.sentences.sentence[tokens]
        hints = vstack(list(self.templates.features(columns, candidates)), format="csr")
        return Questions(np.where(sentence == sentence[:, :1], tokens, NONE), hints)

    def forward(self, vectors: Tensor, row: Ints, questions: Questions) -> Tensor:
        """`row` has each token's place in `vectors`, and last that of a vector of zeros."""
        places, hints, bags = (
            torch.as_tensor(array, device=vectors.device)
            for array in (
                row[questions.tokens.T],
                questions.hints.indices.astype(np.int64) % _HINT_ROWS,
                questions.hints.indptr[:-1].astype(np.int64),
            )
        )
        ends = [
            F.gelu(end(vectors.index_select(0, at)))
            for end, at in zip(self.ends, places, strict=True)
        ]
        hinted = F.embedding_bag(hints, self.hints, bags, mode="sum").to(ends[0].dtype)
        joined = torch.cat([*ends, *(ends[0] * other for other in ends[1:]), hinted], 1)
        if self.training:
            joined = joined * keep_mask(joined, self.dropout / 2)
        return self.out(F.gelu(self.hidden(joined))).float()


class Network(nn.Module):
    """Above the encoder, each token learns of its entity and of its neighbours in the parse."""

    def __init__(self, encoder: nn.Module, heads: Mapping[str, Head], dropout: float) -> None:
        super().__init__()
        self.encoder, self.heads, self.dropout = encoder, nn.ModuleDict(heads), dropout
        self.narrow = nn.Linear(encoder.width, WIDTH)  # type: ignore[arg-type]
        self.entity = nn.Parameter(torch.zeros(127, WIDTH))
        self.gates = nn.Parameter(torch.zeros(_LABEL_ROWS, 2 * WIDTH))
        self.mix = nn.Linear(2 * WIDTH, WIDTH)

    @property
    def device(self) -> torch.device:
        return self.entity.device

    def head(self, stage: str) -> Head:
        return self.heads[stage]  # type: ignore[return-value]

    def forward(self, columns: Columns, sentences: Ints) -> tuple[Ints, Tensor]:
        """The tokens of these sentences, and their vectors."""
        grid, filled = padded(columns.sentences.offsets, sentences)
        tokens = Tokens(columns, grid, filled, self.device)
        encoded = self.encoder(tokens)
        if encoded.shape != (wanted := (*grid.shape, self.narrow.in_features)):
            raise NeueventError(f"the encoder gave the shape {tuple(encoded.shape)}, not {wanted}")
        kept, token = tokens.tensor(np.flatnonzero(filled)), grid[filled]
        vectors = self.narrow(encoded.reshape(grid.size, -1).index_select(0, kept)).float()
        entity = tokens.tensor(columns.entity[token] % len(self.entity))
        vectors = vectors + self.entity.index_select(0, entity)

        graph = columns.analysis.dependencies
        place, edge = ranges(graph.offsets[token], graph.offsets[token + 1])
        neighbour = tokens.tensor(place + graph.neighbour[edge] - token[place])
        label = tokens.tensor(columns.labels[graph.label[edge]] % _LABEL_ROWS)
        scale, shift = self.gates.index_select(0, label).chunk(2, 1)
        messages = torch.addcmul(shift, vectors.index_select(0, neighbour), scale + 0.5).relu()
        heard = torch.zeros_like(vectors).index_add(0, tokens.tensor(place), messages)
        vectors = vectors + F.gelu(self.mix(torch.cat([vectors, heard], 1)))
        if self.training:
            vectors = vectors * keep_mask(vectors[:1], self.dropout / 2)
        return token, vectors
