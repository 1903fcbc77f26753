"""An exhaustive search for an exact query of up to three terms, over all terms of the corpus.

It is quick because of one fact: of k sets that cover something, one covers a kth of it.
Literals here are twice a term's number, plus one where it is negated.
"""

from collections.abc import Callable, Iterator

import numpy as np

from askback.problems.compiled import Array
from askback.problems.describe.fit.formula import AND, OR, Formula, join, literals, matches_blank, negated
from askback.problems.describe.index.terms import Terms

LONGEST = 3


class ShortestExact:
    def __init__(
        self, terms: Terms, allowed: Array, negation: bool, clash: Callable[[int, int], bool]
    ) -> None:
        self.terms = terms
        self.allowed = allowed
        self.negation = negation
        self.clash = clash

    def find(
        self, inside: Array, outside: Array, counts: tuple[Array, Array], longest: int
    ) -> Formula | None:
        """A query for the documents `inside` and none `outside`. `counts` are the terms' tallies in both."""
        if self._has_twin(inside, outside):
            return None
        for length in range(1, min(longest, LONGEST) + 1):
            for formula in self._solutions(inside, outside, *counts, length):
                used = [literal >> 1 for literal in literals(formula)]
                negates = any(literal & 1 for literal in literals(formula))
                clashes = any(self.clash(one, other) for one in used for other in used if one < other)
                if not matches_blank(formula) and not clashes and (self.negation or not negates):
                    return formula
        return None

    def _has_twin(self, inside: Array, outside: Array) -> bool:
        """Whether one of a few documents has a copy outside. Trying all their many shared terms would be slow."""
        if len(inside) > 2 * LONGEST:
            return False
        for row in inside:
            own = self.terms.of_document.row(row)
            if not len(own):
                return True
            others = np.intersect1d(self.terms.rows(own[self.terms.frequencies[own].argmin()]), outside)
            if any(np.array_equal(own, self.terms.of_document.row(other)) for other in others):
                return True
        return False

    def _solutions(
        self, inside: Array, outside: Array, within: Array, without: Array, length: int
    ) -> Iterator[Formula]:
        if length == 1:
            yield from self._single(inside, outside)
            return
        yield from self._conjunctions(inside, outside, within, without, length)
        yield from map(negated, self._conjunctions(outside, inside, without, within, length))
        if length == 3:
            yield from self._mixed(inside, outside, within, without)
        # A query that only says NOT needs a term to stand on, even one that changes nothing.
        if anchors := self._plainest(np.flatnonzero(within == len(inside))) if self.negation else []:
            shorter = self._solutions(inside, outside, within, without, length - 1)
            yield from (join(AND, [2 * anchor, rest]) for rest in shorter for anchor in anchors[:5])

    def _single(self, inside: Array, outside: Array) -> Iterator[Formula]:
        for negation, (wanted, unwanted) in enumerate([(inside, outside), (outside, inside)]):
            for term in self._in_all(wanted):
                if not len(self._having(unwanted, term)):
                    yield 2 * term + negation

    def _conjunctions(
        self, inside: Array, outside: Array, within: Array, without: Array, length: int
    ) -> Iterator[Formula]:
        """ANDs of `length` literals. Each holds for all inside, and one rules out its share of the outside."""
        holding = np.flatnonzero(within == len(inside))
        absent = np.flatnonzero((within == 0) & (without > 0))
        options = np.concatenate([2 * holding, 2 * absent + 1])
        ruled_out = np.concatenate([len(outside) - without[holding], without[absent]])
        usable = self.allowed[options >> 1]
        options, ruled_out = options[usable], ruled_out[usable]
        reach = np.sort(ruled_out)[-length:].sum()
        for literal in options[ruled_out * length >= len(outside)].tolist() if reach >= len(outside) else ():
            left = self._having(outside, literal >> 1, negation=bool(literal & 1))
            if length == 2:
                rests = self._single(inside, left)
            else:
                rests = self._conjunctions(inside, left, within, self.terms.tally(left), 2)
            yield from (join(AND, [literal, rest]) for rest in rests if len(left))

    def _mixed(self, inside: Array, outside: Array, within: Array, without: Array) -> Iterator[Formula]:
        for term in self._plainest(np.flatnonzero(within == len(inside))):  # a AND (b OR c)
            left = self._having(outside, term)
            for rest in (
                self._conjunctions(left, inside, self.terms.tally(left), within, 2) if len(left) else ()
            ):
                yield join(AND, [2 * term, negated(rest)])
        for term in self._plainest(np.flatnonzero((2 * within >= len(inside)) & (within < len(inside)))):
            missed = self._having(inside, term, negation=True)
            if not without[term]:  # a OR (b AND c), with a the larger part
                for rest in self._conjunctions(missed, outside, self.terms.tally(missed), without, 2):
                    yield join(OR, [2 * term, rest])
                continue
            others = self._in_all(missed)
            extra = self._having(outside, term) if others else outside
            for other in (other for other in others if not without[other]):  # the same, with a the smaller
                for rest in self._single(self._having(inside, other, negation=True), extra):
                    yield join(OR, [2 * other, join(AND, [2 * term, rest])])
            for barring in (
                barring for barring in (self._in_all(extra) if others else ()) if not within[barring]
            ):
                left = self._having(outside, barring, negation=True)  # (a OR b) AND NOT c
                for rest in self._single(missed, left):
                    yield join(AND, [join(OR, [2 * term, rest]), 2 * barring + 1])

    def _in_all(self, rows: Array) -> list[int]:
        if not len(rows):
            return []
        shared = self.terms.of_document.row(rows[0])
        for row in rows[1 :: max(1, len(rows) // 12)]:
            shared = np.intersect1d(shared, self.terms.of_document.row(row), assume_unique=True)
            if not len(shared):
                return []
        frequent = shared[self.terms.frequencies[shared] >= len(rows)]
        return [
            term
            for term in self._plainest(frequent)
            if len(rows) < 13 or len(self._having(rows, term)) == len(rows)
        ]

    def _plainest(self, terms: Array) -> list[int]:
        terms = terms[self.allowed[terms]]
        ordered: list[int] = terms[np.argsort(self.terms.kinds[terms], kind="stable")].tolist()
        return ordered

    def _having(self, rows: Array, term: int, negation: bool = False) -> Array:
        """Those of the sorted `rows` that have `term`, or that lack it."""
        holders = self.terms.rows(term)
        if not negation and 0 < len(holders) < len(rows):
            return holders[rows.take(rows.searchsorted(holders), mode="clip") == holders]
        has = holders.take(holders.searchsorted(rows), mode="clip") == rows
        return rows[has != negation]
