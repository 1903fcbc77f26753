"""One request to the search, in terms of rows and term numbers."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from askback.problems.compiled import Array
from askback.problems.describe.fit.board import Board
from askback.problems.describe.fit.formula import AND, Formula, literals
from askback.problems.describe.fit.relevance import association
from askback.problems.describe.index.terms import Kind, Terms
from askback.problems.measures import Fit

_RELEVANT_TERMS = 1200
_COMMONEST_TERMS = 300


@dataclass(frozen=True)
class Task:
    """`weights` has a place for each document of the corpus; only those in the sorted `universe` count.

    `frequencies` are the terms' counts within the universe. `recall` is None for a label.
    """

    terms: Terms
    weights: Array
    universe: Array
    frequencies: Array
    allowed: Array
    longest: int
    recall: float | None = None
    negation: bool = True
    kept: tuple[int, ...] = ()
    start: Formula | None = None
    clash: Callable[[int, int], bool] = field(default=lambda one, other: False)

    @cached_property
    def inside(self) -> Array:
        return self.universe[self.weights[self.universe] > 0]

    @cached_property
    def within(self) -> Array:
        """The terms' counts within the subset."""
        return self.terms.tally(self.inside)

    @cached_property
    def is_ranked(self) -> bool:
        return bool((self.weights[self.inside] < 1).any())

    @cached_property
    def plain_terms(self) -> Array:
        """The commonest words, pairs and concepts first, down to those in one document of 300."""
        kinds = self.terms.kinds
        common = np.flatnonzero(self.frequencies >= max(1, len(self.universe) // 300))
        common = common[
            self.allowed[common] & ((kinds[common] <= Kind.PAIR) | (kinds[common] >= Kind.ENTITY))
        ]
        return common[np.argsort(-self.frequencies[common], kind="stable")]

    @cached_property
    def board(self) -> Board:
        """The terms that go most with the subset, and the commonest, which serve after NOT."""
        present = np.flatnonzero(self.within >= (1 if len(self.inside) < 20 else 2))
        present = present[self.allowed[present]]
        found = self.within[present].astype(float)
        if self.is_ranked:
            steps = np.ceil(self.weights[self.inside] * 4)
            found = np.sum(
                [self.terms.tally(self.inside[steps == step])[present] * step / 4 for step in (1, 2, 3, 4)],
                axis=0,
            )
        size = float(np.ceil(self.weights[self.inside] * 4).sum() / 4)
        strength = association(found, self.frequencies[present], size, len(self.universe))
        relevant = present[np.argsort(-strength, kind="stable")[:_RELEVANT_TERMS]]
        return self.board_of(relevant, self.plain_terms[:_COMMONEST_TERMS])

    def board_of(self, *chosen: Array) -> Board:
        needed = [
            *self.kept,
            *(literal >> 1 for literal in (() if self.start is None else literals(self.start))),
        ]
        terms = np.unique(np.concatenate([*chosen, np.array(needed, np.int64)]))
        return Board.lay_out(
            self.terms, terms[np.argsort(self.terms.kinds[terms], kind="stable")], self.weights, self.universe
        )

    def hits(self, formula: Formula) -> Array:
        """For each document of the corpus, whether a formula of terms finds it."""
        if isinstance(formula, int):
            hits = np.full(len(self.weights), bool(formula & 1))
            hits[self.terms.rows(formula >> 1)] = not formula & 1
            return hits
        combine = np.logical_and if formula[0] == AND else np.logical_or
        combined: Array = combine.reduce([self.hits(part) for part in formula[1]])
        return combined

    def fit(self, formula: Formula) -> Fit:
        hits, weights = self.hits(formula), self.weights[self.inside]
        return Fit(
            float(weights[hits[self.inside]].sum()),
            int(np.count_nonzero(hits[self.universe])),
            float(weights.sum()),
        )
