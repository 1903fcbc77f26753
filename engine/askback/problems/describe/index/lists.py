"""Many lists of numbers in two arrays: the documents of each term, or the terms of each document."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from askback.problems.compiled import Array, compiled


class Lists(NamedTuple):
    starts: Array
    items: Array

    @classmethod
    def of(cls, lists: Sequence[Sequence[int]]) -> "Lists":
        return cls.sized(
            np.array([len(items) for items in lists], np.int64), np.fromiter(chain(*lists), np.int32)
        )

    @classmethod
    def sized(cls, sizes: Array, items: Array) -> "Lists":
        return cls(np.concatenate([np.zeros(1, np.int64), np.cumsum(sizes, dtype=np.int64)]), items)

    @classmethod
    def joined(cls, parts: Sequence["Lists"]) -> "Lists":
        return cls.sized(
            np.concatenate([part.sizes for part in parts]), np.concatenate([part.items for part in parts])
        )

    @property
    def sizes(self) -> Array:
        return np.diff(self.starts)

    def row(self, number: int) -> Array:
        return self.items[self.starts[number] : self.starts[number + 1]]

    def transposed(self, width: int) -> "Lists":
        """For each of `width` items, the lists that hold it, in order."""
        result = Lists.sized(self.tally(np.arange(len(self.starts) - 1), width), np.empty_like(self.items))
        _scatter(self.starts, self.items, result.starts[:-1].copy(), result.items)
        return result

    def tally(self, rows: Array, width: int) -> Array:
        """For each of `width` items, in how many of `rows` it is."""
        counts = np.zeros(width, np.int32)
        _tally(self.starts, self.items, rows.astype(np.int64, copy=False), counts)
        return counts


def ranges(first: Array, end: Array) -> Array:
    """The numbers from each `first` up to its `end`, one range after the other."""
    sizes = end - first
    return np.arange(sizes.sum()) + np.repeat(end - sizes.cumsum(), sizes)


@compiled
def _tally(starts: Array, items: Array, rows: Array, counts: Array) -> None:
    for row in rows:
        for item in items[starts[row] : starts[row + 1]]:
            counts[item] += 1


@compiled
def _scatter(starts: Array, items: Array, next_free: Array, rows: Array) -> None:
    for row in range(len(starts) - 1):
        for item in items[starts[row] : starts[row + 1]]:
            rows[next_free[item]] = row
            next_free[item] += 1
