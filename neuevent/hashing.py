"""Stable hashes of strings and of integer columns. Saved models depend on every bit of them."""

from collections.abc import Iterable
from operator import methodcaller
from zlib import crc32

import numpy as np

from neuevent.arrays import Ints, ints

_MULTIPLIER = np.int64(-0x61C8864680B583EB)  # 2^64 over the golden ratio


def text_hashes(texts: Iterable[str]) -> Ints:
    encoded = map(methodcaller("encode", "utf-8", "surrogatepass"), texts)
    # Above 2^32, so that none is taken for a count.
    return ints(map(crc32, encoded)) | 1 << 32


def combine(first: Ints | int, *others: Ints) -> Ints:
    """One hash per row. The order of the columns matters, and the high bits are the good ones."""
    result = np.multiply(first, _MULTIPLIER)
    for column in others:
        result = (result ^ (result >> 29)) + column
        result *= _MULTIPLIER
    return result


def sum_by(owner: Ints, hashes: Ints, count: int) -> Ints:
    """One hash for each owner's hashes, whatever their order."""
    totals = np.zeros(count, np.int64)
    np.add.at(totals, owner, hashes ^ (hashes >> 31))
    return totals
