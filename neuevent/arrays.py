"""Index arithmetic for ragged data kept in flat arrays."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Bools = NDArray[np.bool_]


def ints(values: Iterable[int]) -> Ints:
    return np.fromiter(values, np.int64)


def offsets_of(lengths: Ints) -> Ints:
    """Where each run starts, and last where the final run ends."""
    offsets = np.zeros(len(lengths) + 1, np.int64)
    lengths.cumsum(out=offsets[1:])
    return offsets


def ranges(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """All the ranges `start..end` laid end to end, as (index of the range, value)."""
    lengths = np.maximum(ends - starts, 0)
    owner = np.arange(len(starts)).repeat(lengths)
    return owner, np.arange(len(owner)) + (starts + lengths - lengths.cumsum())[owner]


def join(keys: Ints, others: Ints) -> tuple[Ints, Ints]:
    """Every pair of positions (i, j) with `keys[i] == others[j]`, ordered by i and then j."""
    order = np.argsort(others, kind="stable")
    ordered = others[order]
    left, right = ranges(np.searchsorted(ordered, keys), np.searchsorted(ordered, keys, "right"))
    return left, order[right]


def find(keys: Ints, table: Ints) -> Ints:
    """The position of each key in `table`, or -1."""
    positions = np.full(len(keys), -1)
    found, position = join(keys, table)
    positions[found] = position
    return positions


def rank_within(groups: Ints, cost: NDArray[np.number] | None = None) -> Ints:
    """Each item's place in its group, from 0, by rising cost and then by position."""
    order = np.argsort(groups, kind="stable") if cost is None else np.lexsort((cost, groups))
    ordered = groups[order]
    rank = np.empty(len(groups), np.int64)
    rank[order] = np.arange(len(groups)) - np.searchsorted(ordered, ordered)
    return rank


def length_batches(lengths: Ints, budget: int, order: Ints | None = None) -> list[Ints]:
    """Indices in batches of similar length, each at most `budget` items once padded."""
    order = np.arange(len(lengths)) if order is None else order
    order = order[np.argsort(-lengths[order], kind="stable")]
    batches, start = [], 0
    while start < len(order):
        size = max(1, budget // max(1, int(lengths[order[start]])))
        batches.append(order[start : start + size])
        start += size
    return batches


def padded(offsets: Ints, runs: Ints) -> tuple[Ints, Bools]:
    """The positions of the chosen runs as a (runs, longest) grid, and where the grid is filled.

    Padding repeats a run's last position, so the grid can index anything that the runs can.
    """
    starts, ends = offsets[runs, None], offsets[runs + 1, None]
    grid = starts + np.arange((ends - starts).max())
    return np.minimum(grid, ends - 1), grid < ends


@dataclass(frozen=True)
class Ragged:
    """Runs of values. Run i is `values[offsets[i] : offsets[i + 1]]`."""

    offsets: Ints
    values: np.ndarray

    @classmethod
    def grouped(cls, owner: Ints, values: np.ndarray, count: int) -> "Ragged":
        lengths = np.bincount(owner, minlength=count)
        return cls(offsets_of(lengths), values[np.argsort(owner, kind="stable")])

    @classmethod
    def joined(cls, parts: Sequence["Ragged"]) -> "Ragged":
        lengths = np.concatenate([np.diff(part.offsets) for part in parts])
        return cls(offsets_of(lengths), np.concatenate([part.values for part in parts]))

    @property
    def owner(self) -> Ints:
        return np.repeat(np.arange(len(self.offsets) - 1), np.diff(self.offsets))

    def __getitem__(self, runs: Ints) -> "Ragged":
        starts, ends = self.offsets[runs], self.offsets[runs + 1]
        return Ragged(offsets_of(ends - starts), self.values[ranges(starts, ends)[1]])
