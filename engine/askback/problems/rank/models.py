"""Models that score a document by a sum over the query's terms."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from askback.language.token_stream import Array
from askback.problems.rank.index import Index, Weights

_MODELS_KEPT = 8  # each may come to hold a number for every posting


def parameter(default: float, least: float, most: float) -> Any:
    """A setting that users may give, with its range."""
    return field(default=default, metadata={"range": (least, most)})


@dataclass(frozen=True)
class Model(ABC):
    @abstractmethod
    def impact(self, index: Index, term: int, rows: Array, counts: Array) -> Array:
        """What a term adds to each document that has it."""

    def scores(self, index: Index, query: Weights) -> Array:
        """A score for each document: above 0 where it has one of the terms."""
        if self not in index.impacts and len(index.impacts) >= _MODELS_KEPT:
            index.impacts.clear()
        impacts = index.impacts.setdefault(self, {})
        scores = np.zeros(len(index.ids), np.float32)
        for term, weight in query.items():
            rows, counts = index.postings(term)
            if term not in impacts:
                impacts[term] = self.impact(index, term, rows, counts).astype(np.float32)
            np.add.at(scores, rows, impacts[term] * np.float32(weight))
        return scores


@dataclass(frozen=True)
class Tf(Model):
    def impact(self, index: Index, term: int, rows: Array, counts: Array) -> Array:
        return counts


@dataclass(frozen=True)
class TfIdf(Model):
    """Lucene's classic form."""

    def impact(self, index: Index, term: int, rows: Array, counts: Array) -> Array:
        return np.sqrt(counts / index.lengths[rows]) * index.idf[term] ** 2


@dataclass(frozen=True)
class Bm25(Model):
    k1: float = parameter(1.5, 0.01, 100)
    b: float = parameter(0.75, 0, 1)

    def impact(self, index: Index, term: int, rows: Array, counts: Array) -> Array:
        return index.idf[term] * self.saturated(counts, index.lengths[rows] / index.mean_length)

    def saturated(self, counts: Array, relative_lengths: Array) -> Array:
        return counts / (counts + self.k1 * (1 - self.b + self.b * relative_lengths))


@dataclass(frozen=True)
class LanguageModel(Model):
    """A score tells how many times likelier a query word is in the document than in the corpus.

    It is a geometric mean, and so has the order of the query's likelihood.
    """

    @abstractmethod
    def own(self, index: Index, rows: Array, counts: Array) -> Array:
        """The probability that documents give a term by their own counts."""

    @abstractmethod
    def lent(self, index: Index, rows: Array) -> Array:
        """The share of their probability that comes from the corpus."""

    def impact(self, index: Index, term: int, rows: Array, counts: Array) -> Array:
        return np.log1p(self.own(index, rows, counts) / (self.lent(index, rows) * index.probability[term]))

    def scores(self, index: Index, query: Weights) -> Array:
        scores = super().scores(index, query)
        rows = np.flatnonzero(scores)
        scores[rows] = np.exp(scores[rows] / sum(query.values())) * self.lent(index, rows)
        return scores


@dataclass(frozen=True)
class JelinekMercer(LanguageModel):
    lambda_: float = parameter(0.7, 0.001, 0.999)

    def own(self, index: Index, rows: Array, counts: Array) -> Array:
        return (1 - self.lambda_) * counts / index.lengths[rows]

    def lent(self, index: Index, rows: Array) -> Array:
        return np.full(len(rows), self.lambda_)


@dataclass(frozen=True)
class Dirichlet(LanguageModel):
    mu: float = parameter(1000, 0.01, 100_000)

    def own(self, index: Index, rows: Array, counts: Array) -> Array:
        return counts / (index.lengths[rows] + self.mu)

    def lent(self, index: Index, rows: Array) -> Array:
        return self.mu / (index.lengths[rows] + self.mu)


@dataclass(frozen=True)
class AbsoluteDiscounting(LanguageModel):
    delta: float = parameter(0.7, 0.001, 0.999)

    def own(self, index: Index, rows: Array, counts: Array) -> Array:
        return (counts - self.delta) / index.lengths[rows]

    def lent(self, index: Index, rows: Array) -> Array:
        return self.delta * index.varieties[rows] / index.lengths[rows]
