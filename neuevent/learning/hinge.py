"""Fits linear hinge-loss models to sparse binary features, by averaged Adagrad.

The objective is `|W|^2 / 2 + c * sum(loss)`, the one that liblinear minimises.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Literal

import numpy as np
import torch
from pydantic import Field
from torch import Tensor
from torch.nn import functional as F

from neuevent.arrays import Ints
from neuevent.settings import PositiveGrid, Settings, ShareGrid, current

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Loss = Literal["multiclass", "one-vs-rest", "soft"]

# The soft hinge's maximum is a log-sum-exp of this sharpness, over a margin of this size.
SHARPNESS = 2.0
_SOFT_MARGIN = 0.5
_NEGLIGIBLE = 0.005  # smaller gradients are dropped, so that easy examples cost nothing
_SHRINKS_PER_EPOCH = 2  # regularising touches every weight, so it is not done at every step


class HingeSettings(Settings):
    loss: Loss = "multiclass"
    c: PositiveGrid = (0.1,)
    # With an encoder, its head's part in the score. At 1 the sparse features are switched off.
    encoder_share: ShareGrid = (0.5,)
    epochs: int = Field(default=10, ge=1)
    batch: int = Field(default=256, ge=1)
    learning_rate: float = Field(default=0.05, gt=0)
    feature_dropout: float = Field(default=0.3, ge=0, lt=1)
    min_count: int = Field(default=2, ge=1)  # features seen less often get no weight
    min_weight: float = Field(default=0.004, ge=0)  # features with no weight above this are dropped


def hinge_loss(scores: Tensor, answers: Tensor, loss: Loss) -> tuple[Tensor, Tensor]:
    """Each example's loss, and its gradient with respect to the scores."""
    right = F.one_hot(answers, scores.shape[1]).to(scores.dtype)
    if loss == "one-vs-rest":
        sign = 2 * right - 1
        losses = (1 - sign * scores).relu()
        return losses.sum(1), -sign * (losses > 0)
    if loss == "soft":
        # As below, with a soft maximum (Gimpel and Smith 2010). It ranks near misses better.
        costed = SHARPNESS * (scores + _SOFT_MARGIN * (1 - right))
        gradient = costed.softmax(1) - right
        losses = costed.logsumexp(1) / SHARPNESS - (scores * right).sum(1)
        return losses, gradient * (gradient.abs() > _NEGLIGIBLE)
    # Crammer and Singer: the right class must lead its strongest rival by one.
    strongest, rival = (scores + 1 - right).max(1)
    return strongest - (scores * right).sum(1), F.one_hot(rival, scores.shape[1]) - right


def fit_hinge(
    features: "csr_array",
    answers: Ints,
    classes: int,
    settings: HingeSettings,
    device: torch.device,
    seed: int,
) -> Tensor:
    """The weights, as (features, classes) on the CPU."""
    random = np.random.default_rng(seed)
    order = random.permutation(len(answers))
    features = features[order]
    bounds = features.indptr
    columns = torch.as_tensor(features.indices.astype(np.int32, copy=False), device=device)
    starts = torch.as_tensor(bounds.astype(np.int32), device=device)
    wanted = torch.as_tensor(answers[order], device=device)
    firsts = np.arange(0, len(answers), settings.batch)
    # Slices of one long mask, at random places, cost far less than a new mask for each batch.
    keep = 1 - settings.feature_dropout
    mask = random.random(int(np.diff(bounds[firsts], append=bounds[-1]).max()) + (1 << 16)) < keep
    masks = torch.as_tensor(mask / keep, dtype=torch.float32, device=device)

    weights = torch.zeros(features.shape[1], classes, device=device)
    squares = torch.ones_like(weights)
    total, averaged = torch.zeros_like(weights), 0
    rate = settings.learning_rate
    with _repeatable(device):
        for epoch in range(settings.epochs):
            shrinks = min(_SHRINKS_PER_EPOCH, len(firsts))
            for run in np.array_split(random.permutation(firsts), shrinks):
                for first in run.tolist():
                    stop = min(first + settings.batch, len(answers))
                    low, high = int(bounds[first]), int(bounds[stop])
                    present, bags = columns[low:high], starts[first : stop + 1] - low
                    values = masks[int(random.integers(1 << 16)) :][: high - low]
                    scores = F.embedding_bag(
                        present, weights, bags[:-1], mode="sum", per_sample_weights=values
                    )
                    _, gradient = hinge_loss(scores, wanted[first:stop], settings.loss)
                    cells, steps = _weight_gradient(gradient, present, values, bags)
                    squares.view(-1).index_add_(0, cells, steps * steps)
                    steps *= squares.view(-1).index_select(0, cells).rsqrt_()
                    weights.view(-1).index_add_(0, cells, steps, alpha=-rate)
                share = len(run) / len(firsts)
                weights /= squares.rsqrt().mul_(rate * share / current(settings.c)).add_(1)
                if epoch >= settings.epochs // 3:
                    total += weights
                    averaged += 1
    return total.div_(averaged).cpu()


def _weight_gradient(
    gradient: Tensor, present: Tensor, values: Tensor, bags: Tensor
) -> tuple[Tensor, Tensor]:
    """Flat weight indices and their gradients. Only examples inside the margin have any."""
    example, label = gradient.nonzero().unbind(1)
    lengths = (bags[1:] - bags[:-1])[example].long()
    owner = torch.repeat_interleave(lengths)
    shift = bags[example] + lengths - lengths.cumsum(0)
    entry = torch.arange(len(owner), device=owner.device) + shift.index_select(0, owner)
    cells = present.index_select(0, entry) * gradient.shape[1] + label.index_select(0, owner)
    return cells, gradient[example, label].index_select(0, owner) * values.index_select(0, entry)


@contextmanager
def _repeatable(device: torch.device) -> Iterator[None]:
    """On CUDA, `index_add_` sums in any order unless it is told not to."""
    before = torch.are_deterministic_algorithms_enabled()
    if device.type == "cuda":
        torch.use_deterministic_algorithms(True)
    try:
        yield
    finally:
        if device.type == "cuda":
            torch.use_deterministic_algorithms(before)
