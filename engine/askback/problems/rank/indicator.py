"""The Significance Indicator: a weighted sum of text wrappers, learned from feedback documents."""

from dataclasses import dataclass

import numpy as np

from askback.language.token_stream import Array
from askback.problems.rank.index import Index, Weights
from askback.problems.rank.models import Bm25, parameter
from askback.problems.rank.pool import Pool

_LEAST_SCORED = 1000


@dataclass(frozen=True)
class Indicator:
    """`shapes[n, d]` is what term n gives a position at distance d. The best weight is 1; a shape sums to 1."""

    terms: Array
    weights: Array
    shapes: Array
    power: float

    def scores(self, index: Index, mask: Array | None, limit: int) -> Array:
        """Only the documents that BM25 finds best for the same terms are read."""
        rough = Bm25().scores(index, dict(zip(self.terms.tolist(), self.weights.tolist(), strict=True)))
        rows = index.best(rough if mask is None else rough * mask, max(limit, _LEAST_SCORED))
        scores = np.zeros(len(index.ids), np.float32)
        scores[rows] = self.significance(Pool(index, rows))
        return scores

    def significance(self, pool: Pool) -> Array:
        """For each document, the sum over its positions of (Σ weight × shape(distance to the term))^power."""
        width = self.shapes.shape[1] - 1
        places = _spaced(pool, width)
        positions, slots = pool.occurrences(self.terms)
        total = np.zeros(places.max(initial=0) + width + 1)
        for slot, shape in enumerate(self.shapes * self.weights[:, None]):
            centres = places[positions[slots == slot]]
            given = np.zeros_like(total)
            for distance in reversed(range(width + 1)):  # so that the nearest occurrence counts
                given[centres - distance] = given[centres + distance] = shape[distance]
            total += given
        return np.bincount(pool.owners, total[places] ** self.power * (pool.terms != 0), len(pool.rows))


@dataclass(frozen=True)
class Significance:
    """How an indicator is learned."""

    terms: float = parameter(15, 1, 100)
    width: float = parameter(10, 0, 100)
    power: float = parameter(2, 0.1, 5)

    def learn(self, index: Index, query: Weights, feedback: Array) -> Indicator:
        """A term earns its weight from the query's terms near it, and its shape from how near they are."""
        pool, width = Pool(index, feedback), int(self.width)
        asked = np.array(list(query), np.int64)
        importance = np.array(list(query.values())) * index.idf[asked]
        places = _spaced(pool, width)
        positions, slots = pool.occurrences(asked)
        field = np.zeros(places.max(initial=0) + width + 1)
        field[places[positions]] = importance[slots]

        terms, numbers = np.unique(np.concatenate([asked, pool.terms]), return_inverse=True)
        of_query, of_pool = numbers[: len(asked)], numbers[len(asked) :]
        nearby = np.zeros((len(terms), width + 1))
        for distance in range(width + 1):
            seen = field[places - distance] + (field[places + distance] if distance else 0)
            nearby[:, distance] = np.bincount(of_pool, seen, len(terms))
        nearby[~index.telling[terms]] = 0
        nearby[of_query, 0] += importance  # the query is evidence too

        weights = np.sqrt(nearby.sum(axis=1)) * index.idf[terms]
        weights[of_query] *= 2
        best = np.argsort(-weights, kind="stable")[: min(int(self.terms), np.count_nonzero(weights))]
        # What was seen at distance w speaks for the wrapper of width w, which keeps all nearer positions too.
        shapes = nearby[best, ::-1].cumsum(axis=1)[:, ::-1]
        return Indicator(
            terms[best], weights[best] / weights.max(), shapes / shapes.sum(axis=1, keepdims=True), self.power
        )


def _spaced(pool: Pool, width: int) -> Array:
    """A place for each position, with gaps so that no wrapper reaches out of its title or text."""
    positions = np.arange(len(pool.terms))
    return positions + width * (1 + pool.zones(positions))
