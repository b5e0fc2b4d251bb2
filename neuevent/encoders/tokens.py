"""The input of an encoder."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import torch
from torch import Tensor

from neuevent.arrays import Bools, Ints
from neuevent.features.columns import Columns


@dataclass(frozen=True)
class Tokens:
    """Some sentences, padded to one length. Tensors are (sentences, tokens), on `device`."""

    columns: Columns
    grid: Ints  # indices into the batch's tokens; padding repeats the last one
    filled: Bools
    device: torch.device

    def tensor(self, array: np.ndarray) -> Tensor:
        return torch.as_tensor(array, device=self.device)

    @cached_property
    def mask(self) -> Tensor:
        """False for padding."""
        return self.tensor(self.filled)

    @cached_property
    def words(self) -> list[list[str]]:
        """Each sentence's tokens, with Greek letters spelled out and no padding."""
        sentences = self.columns.sentences
        rows = zip(sentences.word[self.grid].tolist(), self.filled.sum(1).tolist(), strict=True)
        return [[sentences.words[word] for word in row[:length]] for row, length in rows]

    def hashed(self, attribute: str, rows: int) -> Tensor:
        """A token attribute, such as "stem", "tag" or "entity", as indices below `rows`."""
        return self.tensor(getattr(self.columns, attribute)[self.grid] % rows)
