"""What tells the documents marked yes from those marked no, as a direction in their space."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np
from scipy.sparse.linalg import LinearOperator, cg

from askback.language.token_stream import Array
from askback.problems.similar.space import Space

# Together, the yes marks weigh this many times the no marks. One wrong no then hides little.
YES_RATIO = 20
# How closely the marks are fitted, for each mark. Yes marks alone are fitted more closely.
CLOSENESS, CLOSENESS_OF_YES_ALONE = 0.4, 2.0


@dataclass(frozen=True)
class Profile:
    """A vector of length 1, so that a document's score is a cosine."""

    space: Space
    terms: Array
    dense: Array

    @classmethod
    def learn(cls, space: Space, yes: Mapping[str, float], no: Collection[str]) -> "Profile":
        """Weighted ridge regression on +1 and -1. The mean document counts as one more no."""
        wanted, unwanted = np.sort(space.rows(yes)), np.sort(space.rows(no))
        rows = np.concatenate([wanted, unwanted])
        terms, dense = space.terms[rows], space.dense[rows]
        if len(rows) == 1:
            return cls._of(space, terms.toarray()[0], dense[0])

        given = np.array([yes[space.ids[row]] for row in wanted.tolist()])
        unit = len(rows) / (YES_RATIO + 1)
        each_no = np.full(len(unwanted), unit / max(len(unwanted), 1))
        closeness = CLOSENESS if len(unwanted) else CLOSENESS_OF_YES_ALONE
        slack = 1 / (closeness * np.concatenate([unit * YES_RATIO * given / given.sum(), each_no, [1]]))
        targets = np.repeat([1.0, -1.0], [len(wanted), len(unwanted) + 1])
        by_term, (mean_terms, mean_dense) = terms.T, space.centre

        def direction(shares: Array) -> tuple[Array, Array]:
            marks, mean = shares[:-1].astype(np.float32), np.float32(shares[-1])
            return by_term @ marks + mean * mean_terms, marks @ dense + mean * mean_dense

        def fitted(shares: Array) -> Array:
            by_terms, by_dense = direction(shares)
            of_mean = mean_terms @ by_terms + mean_dense @ by_dense
            return np.append(terms @ by_terms + dense @ by_dense, of_mean) + shares.sum() + slack * shares

        # The dual problem has an unknown for each mark, and takes a dozen steps.
        shape = (len(targets), len(targets))
        scaling = LinearOperator(shape, lambda residual: residual / (1 + slack), dtype=float)
        shares, _ = cg(LinearOperator(shape, fitted, dtype=float), targets, rtol=1e-3, maxiter=100, M=scaling)
        return cls._of(space, *direction(shares))

    @classmethod
    def _of(cls, space: Space, terms: Array, dense: Array) -> "Profile":
        length = np.sqrt(terms @ terms + dense @ dense) or 1
        return cls(space, terms / length, dense / length)

    def scores(self) -> Array:
        return self.space.terms @ self.terms + self.space.dense @ self.dense

    def strongest(self, count: int, sign: int = 1) -> list[int]:
        """The columns of the terms that speak most for a document or, with -1, against it."""
        columns = np.flatnonzero(sign * self.terms > 0)
        if len(columns) > count:
            columns = columns[np.argpartition(-sign * self.terms[columns], count)[:count]]
        return sorted(columns.tolist(), key=lambda at: (-sign * self.terms[at], self.space.spellings[at]))

    def reasons(self, row: int, count: int) -> list[str]:
        """The terms that add most to a document's score."""
        matrix = self.space.terms
        own = slice(*matrix.indptr[row : row + 2])
        columns = matrix.indices[own]
        gains = matrix.data[own] * self.terms[columns]
        order = np.argsort(-gains, kind="stable")[:count]
        return [self.space.spellings[column] for column in columns[order[gains[order] > 0]].tolist()]
