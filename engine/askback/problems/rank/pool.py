"""A few documents side by side, for the steps that look at their words more closely."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from askback.language.token_stream import Array
from askback.problems.rank.index import Index


class Bags(NamedTuple):
    """An entry for each term of each document, in the order of the terms. Stop words are left out."""

    terms: Array
    owners: Array
    counts: Array


class Pool:
    """`terms` has the documents' tokens end to end, and `owners` the place in `rows` of each token's document."""

    def __init__(self, index: Index, rows: Array) -> None:
        self.index, self.rows = index, rows
        tokens, starts, ends = index.stream.tokens, index.stream.starts[rows], index.stream.starts[rows + 1]
        pieces = [tokens[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]
        self.terms = index.term_of.take(np.concatenate([tokens[:0], *pieces]))
        self.owners = np.repeat(np.arange(len(rows)), ends - starts)

    def zones(self, positions: Array) -> Array:
        """The number of the title (even) or the text (odd) that each position is in."""
        return np.searchsorted(np.flatnonzero(self.terms == 0), positions)

    def occurrences(self, terms: Array) -> tuple[Array, Array]:
        """The positions that hold one of `terms`, and its place in `terms`."""
        slots = np.zeros(len(self.index.idf), np.int32)
        slots[terms] = np.arange(1, len(terms) + 1)
        held = slots.take(self.terms)
        positions = np.flatnonzero(held != 0)
        return positions, held[positions] - 1

    @cached_property
    def bags(self) -> Bags:
        bits = len(self.rows).bit_length()
        keys = (self.terms.astype(np.int64) << bits | self.owners)[self.index.telling.take(self.terms)]
        small = len(self.index.idf) << bits < 2**31  # they sort twice as fast
        keys, counts = np.unique(keys.astype(np.int32) if small else keys, return_counts=True)
        return Bags(keys >> bits, keys & ((1 << bits) - 1), counts)
