"""A linear classifier over hashed features."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from neuevent.arrays import Floats, Ints, Ragged
from neuevent.learning.hinge import HingeSettings, fit_hinge

HASH_BITS = 22


@dataclass(frozen=True)
class Linear:
    """Holds weights only for the hashes that earned one. Row 0 is zero, for all the others."""

    hashes: Tensor
    weights: Tensor

    @classmethod
    def fit(
        cls,
        features: Ragged,
        answers: Ints,
        classes: int,
        settings: HingeSettings,
        device: torch.device,
        seed: int,
    ) -> "Linear":
        from scipy.sparse import csr_array  # slow to import, and only training needs it

        if classes == 1 or not len(answers):
            return cls.of(torch.zeros(0), torch.zeros(0, classes), device)
        counts = torch.bincount(torch.as_tensor(features.values), minlength=1 << HASH_BITS)
        hashes = (counts >= settings.min_count).nonzero()[:, 0]
        rows = _row_table(hashes)[features.values]
        compact = csr_array(
            (rows > 0, rows, features.offsets.astype(np.int32)),
            shape=(len(answers), len(hashes) + 1),
        )
        compact.eliminate_zeros()
        weights = fit_hinge(compact, answers, classes, settings, device, seed)[1:]
        kept = weights.abs().amax(1) > settings.min_weight
        # Rounded as they will be stored, so that a saved model predicts just what this one does.
        return cls.of(hashes[kept], weights[kept].half(), device)

    @classmethod
    def of(cls, hashes: Tensor, weights: Tensor, device: torch.device) -> "Linear":
        return cls(hashes.int(), F.pad(weights.float(), (0, 0, 1, 0)).to(device))

    def tensors(self) -> dict[str, Tensor]:
        return {"hashes": self.hashes, "weights": self.weights[1:].half()}

    @classmethod
    def from_tensors(
        cls, tensors: dict[str, Tensor], classes: int, device: torch.device
    ) -> "Linear":
        hashes = tensors["hashes"]
        return cls.of(hashes, tensors["weights"].view(len(hashes), classes), device)

    @cached_property
    def rows(self) -> np.ndarray:
        return _row_table(self.hashes)

    def release(self) -> None:
        """Free the lookup table, which the next use rebuilds."""
        self.__dict__.pop("rows", None)

    def scores(self, features: Ragged) -> Floats:
        """One score for each row of `features` and class."""
        rows = torch.as_tensor(self.rows.take(features.values), device=self.weights.device)
        bags = torch.as_tensor(features.offsets[:-1].astype(np.int32), device=self.weights.device)
        return F.embedding_bag(rows, self.weights, bags, mode="sum").cpu().numpy()


def _row_table(hashes: Tensor) -> np.ndarray:
    table = np.zeros(1 << HASH_BITS, np.int32)
    table[hashes.numpy()] = np.arange(1, len(hashes) + 1)
    return table
