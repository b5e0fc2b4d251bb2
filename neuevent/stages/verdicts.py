"""A classifier's scores for a stage's candidates, and the decisions that follow from them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from neuevent.arrays import Bools, Floats, Ints, rank_within
from neuevent.learning.calibration import sigmoid
from neuevent.stages.gold import Label

YES: Label = ("yes",)  # the positive class of a binary stage
NEVER = -10.0  # the score of what a classifier has not seen
_MOST_NAMES = 3  # of one candidate, if they are near misses


@dataclass(frozen=True)
class Verdicts:
    """Class 0 is "nothing". `platt` holds a slope and an offset for each class."""

    classes: list[Label]
    scores: Floats
    platt: Floats

    @cached_property
    def names(self) -> list[str]:
        return sorted({name for label in self.classes for name in label})

    @cached_property
    def holds(self) -> Bools:
        """As (classes, names)."""
        held = [[name in label for name in self.names] for label in self.classes]
        return np.array(held, bool).reshape(len(self.classes), len(self.names))

    @cached_property
    def name_odds(self) -> Floats:
        """As (candidates, names): the log odds of the likeliest class with the name."""
        odds = np.empty((len(self.scores), len(self.names)), np.float32)
        for column, classes in zip(odds.T, self.holds.T, strict=True):
            column[:] = self.odds[:, classes].max(1)
        return odds

    @cached_property
    def leads(self) -> Floats:
        """Each class's lead over its strongest rival."""
        if len(self.classes) == 1:
            return np.full_like(self.scores, -NEVER)
        second, first = np.sort(self.scores, 1)[:, -2:].T[..., None]
        return self.scores - np.where(self.scores == first, second, first)

    @cached_property
    def odds(self) -> Floats:
        """The calibrated log odds of each class."""
        return self.leads * self.platt[0] + self.platt[1]

    @property
    def yes(self) -> Floats:
        """The log odds of a binary stage."""
        return self.odds[:, 1] if self.names else np.full(len(self.scores), NEVER, np.float32)

    def best(self, handicap: float = 0.0) -> Ints:
        """The classes with the highest scores, once "nothing" is lowered by the handicap."""
        return (self.scores - handicap * (np.arange(len(self.classes)) == 0)).argmax(1)

    def likeliest(self, beta: float) -> Ints:
        """The most probable classes, once the probability of "nothing" is multiplied by beta."""
        chances = sigmoid(self.odds)
        chances[:, 0] *= beta
        return chances.argmax(1)

    def found(self, best: Ints, near_miss: float = 1.0) -> list[tuple[int, str, float, bool]]:
        """(candidate, name, log odds, chosen) for the best classes, and for the misses that are
        more probable than `near_miss`.
        """
        chosen = self.holds[best]
        rows, names = np.nonzero(chosen | (sigmoid(self.name_odds) > near_miss))
        kept = chosen[rows, names] | (rank_within(rows, -self.name_odds[rows, names]) < _MOST_NAMES)
        rows, names = rows[kept], names[kept]
        return list(
            zip(
                rows.tolist(),
                map(self.names.__getitem__, names.tolist()),
                self.name_odds[rows, names].tolist(),
                chosen[rows, names].tolist(),
                strict=True,
            )
        )
