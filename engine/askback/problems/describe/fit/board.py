"""The documents and candidate terms of one search, as a matrix of bits."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from askback.problems.compiled import Array, compiled, popcount
from askback.problems.describe.fit.formula import AND, Formula, renumbered
from askback.problems.describe.index.terms import Terms
from askback.problems.measures import Fit

# Weights are rounded to so many steps, and each 64-bit word holds documents of one weight.
WEIGHT_STEPS = 32


@dataclass(frozen=True)
class Board:
    """`bits[word, column]` has 64 documents of one term. The subset's documents come first.

    `terms` has the term in each column, `rows` the document at each bit or -1, and `steps` each word's
    weight. Only `active` documents count.
    """

    bits: Array
    terms: Array
    rows: Array
    steps: Array
    active: Array

    @classmethod
    def lay_out(cls, terms: Terms, chosen: Array, weights: Array, universe: Array) -> "Board":
        steps = np.rint(weights[universe] * WEIGHT_STEPS).clip(weights[universe] > 0).astype(np.int64)
        levels = np.flatnonzero(np.bincount(steps))[::-1]
        strata = [universe[steps == level] for level in levels]
        strata = [np.pad(stratum, (0, -len(stratum) % 64), constant_values=-1) for stratum in strata]
        rows = np.concatenate(strata)
        column_of = np.full(len(terms), len(chosen), np.uint16)
        column_of[chosen] = np.arange(len(chosen))
        bits = np.empty((len(rows) // 64, len(chosen)), np.uint64)
        _fill(*terms.of_document, rows, column_of, bits)
        for column in np.flatnonzero(chosen >= terms.indexed):
            bits[:, column] = packed(np.isin(rows, terms.rows(chosen[column])))
        return cls(
            bits,
            chosen,
            rows,
            np.repeat(levels, [len(stratum) // 64 for stratum in strata]),
            packed(rows >= 0),
        )

    def among(self, documents: Array) -> "Board":
        return replace(self, active=self.active & documents)

    def narrowed(self, columns: Array) -> "Board":
        return replace(self, bits=self.bits.take(columns, axis=1), terms=self.terms[columns])

    @cached_property
    def size(self) -> float:
        """The weight of the subset."""
        return float(np.bitwise_count(self.active) @ self.steps) / WEIGHT_STEPS

    @cached_property
    def documents(self) -> int:
        return int(np.bitwise_count(self.active).sum())

    @cached_property
    def totals(self) -> Array:
        return self.counts(self.active)

    def counts(self, documents: Array) -> Array:
        """For each column, its weight in steps (row 0) and its hits (row 1) among `documents`."""
        counts = np.zeros((2, self.bits.shape[1]), np.int32)
        add_counts(self.bits, self.steps, documents, 1, counts)
        return counts

    def hits(self, formula: Formula) -> Array:
        if isinstance(formula, int):
            column = self.bits[:, formula >> 1]
            return self.active & (~column if formula & 1 else column)
        combine = np.bitwise_and if formula[0] == AND else np.bitwise_or
        hits: Array = combine.reduce([self.hits(part) for part in formula[1]])
        return hits

    def fit(self, formula: Formula) -> Fit:
        counts = np.bitwise_count(self.hits(formula))
        return Fit(float(counts @ self.steps) / WEIGHT_STEPS, int(counts.sum()), self.size)

    def in_columns(self, formula: Formula) -> Formula:
        """A formula of terms as one of this board's columns."""
        return renumbered(formula, lambda term: int((self.terms == term).argmax()))

    def in_terms(self, formula: Formula) -> Formula:
        return renumbered(formula, lambda column: int(self.terms[column]))


def packed(flags: Array) -> Array:
    return np.packbits(flags, bitorder="little").view(np.uint64)


def unpacked(words: Array) -> Array:
    return np.unpackbits(np.ascontiguousarray(words).view(np.uint8), bitorder="little").view(bool)


@compiled
def _fill(starts: Array, terms: Array, rows: Array, column_of: Array, bits: Array) -> None:
    line = np.empty(bits.shape[1] + 1, np.uint64)  # terms that were not chosen land in the last place
    for word in range(len(bits)):
        line[:] = 0
        for bit in range(64):
            row = rows[word * 64 + bit]
            if row >= 0:
                for term in terms[starts[row] : starts[row + 1]]:
                    line[column_of[term]] |= np.uint64(1) << np.uint64(bit)
        for column in range(bits.shape[1]):
            bits[word, column] = line[column]


@compiled
def add_counts(bits: Array, steps: Array, documents: Array, sign: int, counts: Array) -> None:
    """One pass of AND and popcount scores every term. Words without any of `documents` are never read."""
    found, hits = counts[0], counts[1]
    for word in range(len(bits)):
        mask, line, step = documents[word], bits[word], steps[word]
        if mask and step:
            for column in range(len(line)):
                count = sign * popcount(line[column] & mask)
                found[column] += count * step
                hits[column] += count
        elif mask and sign > 0:
            for column in range(len(line)):
                hits[column] += popcount(line[column] & mask)
        elif mask:
            for column in range(len(line)):
                hits[column] -= popcount(line[column] & mask)
