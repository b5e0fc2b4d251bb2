"""Trains an encoder and all its heads at once, in batches of sentences.

Each stage's loss is taken twice: on the head's scores alone, and on their sum with the sparse
classifier's held-out scores. The first keeps the head from leaning on what the other remembers.
"""

import logging
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F
from tqdm import tqdm

from neuevent.arrays import Floats, Ints, length_batches, ranges
from neuevent.encoders.network import Network, Questions
from neuevent.encoders.settings import EncoderSettings
from neuevent.features.columns import Columns
from neuevent.learning.checkpoints import Run
from neuevent.learning.devices import mixed_precision
from neuevent.learning.hinge import SHARPNESS, Loss, hinge_loss

logger = logging.getLogger(__name__)

_WARM_UP = 0.06
_AVERAGED_EPOCHS = 1.5  # the memory of the running average of weights
_AVERAGE_EVERY = 8  # steps


@dataclass
class Exercise:
    """One stage's examples, with either gold `answers` or a teacher's `scores` to be matched."""

    stage: str
    questions: Questions
    scores: Floats  # with `answers`, the sparse classifier's share of the sum
    answers: Ints | None = None
    share: float = 1.0
    loss: Loss = "soft"

    def cost(self, own: Tensor, rows: Ints) -> Tensor:
        other = torch.as_tensor(self.scores[rows], device=own.device)
        if self.answers is None:
            return (
                F.cross_entropy(own * SHARPNESS, (other * SHARPNESS).softmax(1), reduction="sum")
                / SHARPNESS
            )
        answers = torch.as_tensor(self.answers[rows], device=own.device)
        both = torch.cat([own, self.share * own + other])
        return hinge_loss(both, answers.repeat(2), self.loss)[0].sum() / 2


class Course:
    """The exercises on one batch of documents, found by sentence."""

    def __init__(self, columns: Columns, exercises: Sequence[Exercise]) -> None:
        self.columns, self.exercises = columns, exercises
        sentence = [columns.sentences.sentence[e.questions.tokens[:, 0]] for e in exercises]
        self._orders = [np.argsort(one, kind="stable") for one in sentence]
        every = np.arange(len(columns.sentences) + 1)
        self._bounds = [np.searchsorted(np.sort(one), every) for one in sentence]
        self._sentences = np.unique(np.concatenate(sentence))
        self._row = np.zeros(columns.count + 1, np.int64)

    def batches(self, tokens: int, random: np.random.Generator) -> list[Ints]:
        lengths = self.columns.sentences.lengths
        return length_batches(lengths, tokens, random.permutation(self._sentences))

    def cost(self, network: Network, sentences: Ints) -> Tensor:
        tokens, vectors = network(self.columns, sentences)
        self._row[tokens] = np.arange(1, len(tokens) + 1)
        vectors, costs = F.pad(vectors, (0, 0, 1, 0)), []
        for exercise, order, bounds in zip(self.exercises, self._orders, self._bounds, strict=True):
            if len(rows := order[ranges(bounds[sentences], bounds[sentences + 1])[1]]):
                own = network.head(exercise.stage)(vectors, self._row, exercise.questions[rows])
                costs.append(exercise.cost(own, rows))
        return torch.stack(costs).sum()


def train_network(
    network: Network,
    courses: Sequence[Course],
    settings: EncoderSettings,
    devel_f: Callable[[], float],
    run: Run,
    seed: int,
) -> None:
    """Leaves the network at the running average of its weights that did best on devel."""
    trained = {name: p for name, p in network.named_parameters() if p.requires_grad}
    rates = {True: settings.learning_rate, False: settings.head_learning_rate}
    groups = [
        {
            "params": [p for n, p in trained.items() if n.startswith("encoder.") == inner],
            "lr": rate,
            "peak": rate,
        }
        for inner, rate in rates.items()
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    live = [parameter.data for parameter in trained.values()]
    average, best = deepcopy(live), deepcopy(live)
    tables = {"live": live, "average": average, "best": best}
    history = run.restore(tables, optimiser)
    for epoch in range(len(history), settings.epochs):
        scores = [entry["f"] for entry in history]
        if scores and int(np.argmax(scores[::-1])) >= settings.patience:
            break
        torch.manual_seed(seed * 1000 + epoch)
        network.train()
        total = torch.zeros((), device=network.device)
        batches = list(
            _shuffled(courses, settings.batch_tokens, np.random.default_rng([seed, epoch]))
        )
        for step, (course, batch) in enumerate(
            tqdm(batches, f"Epoch {epoch + 1}", leave=False, disable=None), 1
        ):
            done = (epoch + step / len(batches)) / settings.epochs
            for group in optimiser.param_groups:
                group["lr"] = group["peak"] * min(done / _WARM_UP, 1.1 - done)
            with mixed_precision(network.device):
                cost = course.cost(network, batch)
            optimiser.zero_grad()
            cost.backward()
            optimiser.step()
            total += cost.detach()
            if step % _AVERAGE_EVERY == 0 or step == len(batches):
                memory = len(batches) * min(_AVERAGED_EPOCHS, done * settings.epochs / 5)
                torch._foreach_lerp_(average, live, min(1.0, _AVERAGE_EVERY / memory))
        network.eval()
        _swap(live, average)
        history.append({"epoch": epoch + 1, "loss": round(total.item(), 1), "f": devel_f()})
        if history[-1]["f"] >= max(scores, default=0):
            torch._foreach_copy_(best, live)
        _swap(live, average)
        run.save(tables, optimiser, history)
        logger.info("Epoch %d of %d: devel F %.2f", epoch + 1, settings.epochs, history[-1]["f"])
    # Rounded as they will be stored, so that a saved model predicts just what this one does.
    torch._foreach_copy_(live, best)
    network.half().float().eval()


def _shuffled(
    courses: Sequence[Course], tokens: int, random: np.random.Generator
) -> Iterator[tuple[Course, Ints]]:
    batches = [(course, batch) for course in courses for batch in course.batches(tokens, random)]
    return (batches[index] for index in random.permutation(len(batches)))


def _swap(first: list[Tensor], second: list[Tensor]) -> None:
    for one, other in zip(first, second, strict=True):
        kept = one.clone()
        one.copy_(other)
        other.copy_(kept)
