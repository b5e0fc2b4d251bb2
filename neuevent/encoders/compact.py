"""The built-in encoder: the analyser's BiLSTM, fine-tuned, over its fixed word embeddings."""

from copy import deepcopy

import torch
from torch import Tensor, nn

from neuevent.encoders.tokens import Tokens
from neuevent.learning.recurrent import keep_mask
from neuevent.syntax.analyser import Analyser

_ROWS = {"entity": 127, "tag": 251, "relation": 1021, "gazette": 251}
_WORD_DROPOUT = 0.08


class CompactEncoder(nn.Module):
    def __init__(self, analyser: Analyser, dropout: float) -> None:
        super().__init__()
        # In a list, so that the analyser is neither trained nor saved with this module.
        self._analyser = [analyser]
        self.lstm = deepcopy(analyser.trunk.lstm)
        self.lstm.dropout = self.dropout = dropout
        self.width = analyser.trunk.width
        inputs = analyser.trunk.embedding_width
        self.marks = nn.ParameterDict({k: torch.zeros(rows, inputs) for k, rows in _ROWS.items()})

    def forward(self, tokens: Tokens) -> Tensor:
        analyser = self._analyser[0]
        with torch.no_grad():
            vectors = analyser.trunk.embed(analyser.input(tokens.columns.sentences), tokens.grid)
        # A protein's name is hidden, which teaches more than swapping names would.
        shown = tokens.tensor(~tokens.columns.in_protein[tokens.grid])[..., None]
        if self.training:
            shown = shown & (torch.rand(shown.shape, device=shown.device) > _WORD_DROPOUT)
        vectors = vectors * shown
        for name, table in self.marks.items():
            vectors = vectors + nn.functional.embedding(tokens.hashed(name, len(table)), table)
        if self.training:
            vectors = vectors * keep_mask(vectors[:, :1], self.dropout * 0.6)
        return self.lstm(vectors, tokens.mask)
