"""Platt scaling: a sigmoid that turns a score into a probability."""

import numpy as np

from neuevent.arrays import Bools, Floats


def sigmoid(values: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(0.5 * values)


def logit(chances: np.ndarray) -> np.ndarray:
    chances = chances.clip(1e-6, 1 - 1e-6)
    return np.log(chances / (1 - chances))


def fit_platt(scores: Floats, right: Bools) -> tuple[float, float]:
    """The slope and offset that best explain held-out outcomes, with Platt's smoothed targets."""
    from scipy.optimize import minimize  # slow to import, and only training needs it

    hits, misses = int(right.sum()), int((~right).sum())
    target = np.where(right, (hits + 1) / (hits + 2), 1 / (misses + 2))
    inputs = np.column_stack([scores, np.ones(len(scores))])

    def cost(line: np.ndarray) -> tuple[float, np.ndarray]:
        odds = inputs @ line
        return (np.logaddexp(0, odds) - target * odds).sum(), (sigmoid(odds) - target) @ inputs

    # A positive slope keeps the ranking, however few outcomes there are.
    line = minimize(cost, [1.0, 0.0], jac=True, bounds=[(0.1, None), (None, None)]).x
    return float(line[0]), float(line[1])
