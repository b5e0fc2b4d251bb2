"""An encoder with one head for each stage."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from neuevent.annotation.graph import NONE
from neuevent.arrays import Ints, Ragged, padded, ranges
from neuevent.encoders.tokens import Tokens
from neuevent.errors import NeueventError
from neuevent.features.columns import Columns
from neuevent.features.frames import Candidates
from neuevent.features.templates import Templates, TemplateSet, blocks
from neuevent.learning.recurrent import keep_mask

_MEANING = 192
_STEP = 64
WIDTH = _MEANING + 2 * _STEP  # what a token means, and what it adds to a path that it is on
_HEAD_WIDTH = 96
_HINT_ROWS = 4096
_HINT_WIDTH = 32
_LABEL_ROWS = 1021


@dataclass(frozen=True)
class Questions:
    """Candidates as a head sees them: the tokens t, a and b, a few hashed features, and the steps
    of the dependency paths from t to a and to b.
    """

    tokens: Ints  # (candidates, 1 to 3); NONE for what is absent or in another sentence
    hints: Ragged
    steps: Ragged  # the columns are origin, destination, label, and 0 for a or 1 for b

    def __getitem__(self, rows: Ints) -> "Questions":
        return Questions(self.tokens[rows], self.hints[rows], self.steps[rows])


class Head(nn.Module):
    def __init__(self, hints: TemplateSet, ends: int, classes: int, dropout: float) -> None:
        super().__init__()
        self.facts = {"hints": hints, "ends": ends, "classes": classes}
        self.templates, self.dropout = Templates(hints), dropout
        self.ends = nn.ModuleList(nn.Linear(_MEANING, _HEAD_WIDTH) for _ in range(ends))
        self.hints = nn.Parameter(torch.zeros(_HINT_ROWS, _HINT_WIDTH))
        self.labels = nn.Parameter(torch.zeros(_LABEL_ROWS * (ends > 1), _STEP))
        inputs = (2 * ends - 1) * _HEAD_WIDTH + (ends - 1) * _STEP + _HINT_WIDTH
        self.hidden = nn.Linear(inputs, _HEAD_WIDTH)
        self.out = nn.Linear(_HEAD_WIDTH, classes)

    def questions(self, columns: Columns, candidates: Candidates) -> Questions:
        names = "tab"[: len(self.ends)]
        tokens = np.column_stack([candidates.values[name] for name in names])
        sentence = columns.sentences.sentence[tokens]
        hints, steps = [], []
        for frames in blocks(columns, candidates):
            hashed = self.templates.block(frames)
            hints.append(Ragged(hashed.offsets, hashed.values % _HINT_ROWS))
            table = [np.zeros((5, 0), np.int64)]
            for number, name in enumerate(names[1:]):
                step = frames[("path", ("t", name)), ("step", ("route",))]
                ends, label = (step["u"], step["v"]), step["label"] % _LABEL_ROWS
                table.append(np.stack([step.owner, *ends, label, np.full_like(label, number)]))
            rows = np.concatenate(table, 1)
            steps.append(
                Ragged.grouped(rows[0], rows[1:].T.astype(np.int32), len(hashed.offsets) - 1)
            )
        tokens = np.where(sentence == sentence[:, :1], tokens, NONE)
        return Questions(tokens, Ragged.joined(hints), Ragged.joined(steps))

    def forward(self, vectors: Tensor, row: Ints, questions: Questions) -> Tensor:
        """`row` has each token's place in `vectors`, and last that of a vector of zeros."""

        def tensor(array: np.ndarray) -> Tensor:
            return torch.as_tensor(array.astype(np.int64), device=vectors.device)

        meaning, leaving, arriving = vectors.split([_MEANING, _STEP, _STEP], 1)
        ends = [
            F.gelu(end(meaning.index_select(0, tokens)))
            for end, tokens in zip(self.ends, tensor(row[questions.tokens.T]), strict=True)
        ]
        hints = tensor(questions.hints.values), self.hints, tensor(questions.hints.offsets[:-1])
        parts = [
            *ends,
            *(ends[0] * other for other in ends[1:]),
            F.embedding_bag(*hints, mode="sum"),
        ]
        if paths := len(ends) - 1:
            origin, destination, label, path = questions.steps.values.T
            steps = leaving.index_select(0, tensor(row[origin]))
            steps = steps + arriving.index_select(0, tensor(row[destination]))
            steps = (steps + self.labels.index_select(0, tensor(label))).relu()
            sums = steps.new_zeros(len(ends[0]) * paths, _STEP)
            sums = sums.index_add(0, tensor(questions.steps.owner * paths + path), steps)
            parts.append((sums / (1 + sums)).view(len(ends[0]), paths * _STEP))
        joined = torch.cat([part.to(ends[0].dtype) for part in parts], 1)
        if self.training:
            joined = joined * keep_mask(joined[:1], self.dropout / 2)
        return self.out(F.gelu(self.hidden(joined))).float()


class Network(nn.Module):
    """Above the encoder, each token learns of its entity and of its neighbours in the parse."""

    def __init__(self, encoder: nn.Module, heads: Mapping[str, Head], dropout: float) -> None:
        super().__init__()
        self.encoder, self.heads, self.dropout = encoder, nn.ModuleDict(heads), dropout
        self.narrow = nn.Linear(encoder.width, _MEANING)  # type: ignore[arg-type]
        self.entity = nn.Parameter(torch.zeros(127, _MEANING))
        self.gates = nn.Parameter(torch.zeros(_LABEL_ROWS, 2 * _MEANING))
        self.mix = nn.Linear(2 * _MEANING, _MEANING)
        self.steps = nn.Linear(_MEANING, 2 * _STEP)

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
        return token, torch.cat([vectors, self.steps(vectors).float()], 1)
