"""Models that score a document by a sum over the query's terms."""

from dataclasses import dataclass

import numpy as np

from askback.language.token_stream import Array
from askback.problems.rank.index import Index, Weights


@dataclass(frozen=True)
class Model:
    def impact(self, index: Index, term: int, rows: Array, counts: Array) -> Array:
        """What a term adds to each document that has it."""
        raise NotImplementedError

    def scores(self, index: Index, query: Weights) -> Array:
        """A score for each document: above 0 where it has one of the terms."""
        scores = np.zeros(len(index.ids), np.float32)
        for term, weight in query.items():
            rows, counts = index.postings(term)
            if (self, term) not in index.impacts:
                index.impacts[self, term] = self.impact(index, term, rows, counts).astype(np.float32)
            np.add.at(scores, rows, index.impacts[self, term] * np.float32(weight))
        return scores


@dataclass(frozen=True)
class Bm25(Model):
    k1: float = 1.5
    b: float = 0.75

    def impact(self, index: Index, term: int, rows: Array, counts: Array) -> Array:
        return index.idf[term] * self.saturated(counts, index.lengths[rows] / index.mean_length)

    def saturated(self, counts: Array, relative_lengths: Array) -> Array:
        return counts / (counts + self.k1 * (1 - self.b + self.b * relative_lengths))
