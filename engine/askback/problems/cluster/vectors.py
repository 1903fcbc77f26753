"""Documents as TF-IDF vectors of length one."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from sklearn.preprocessing import normalize

from askback.language.term_counts import TermCounts
from askback.language.token_stream import Array

_FEW_DOCUMENTS = 200
_DOCUMENTS_PER_USE = 2000  # a term must be in one of so many documents, and in two at least


@dataclass(frozen=True)
class Counts:
    """Title words count twice. The terms are sorted, so that nothing depends on the order of loading."""

    ids: list[str]
    terms: list[str]
    spellings: list[str]
    matrix: csr_array

    @classmethod
    def of(cls, counts: TermCounts) -> "Counts":
        order = sorted(range(len(counts.terms)), key=counts.terms.__getitem__)
        matrix = (counts.counts + counts.in_title)[:, order]
        matrix.sort_indices()
        return cls(counts.ids, [counts.terms[i] for i in order], [counts.spellings[i] for i in order], matrix)

    def with_terms_of(self, other: "Counts") -> csr_array:
        """These documents' counts in the columns of `other`."""
        column_of = {term: column for column, term in enumerate(other.terms)}
        columns = np.array([column_of.get(term, -1) for term in self.terms], np.int32)
        known = self.matrix[:, np.flatnonzero(columns >= 0)]
        indices = columns[columns >= 0][known.indices]
        return csr_array((known.data, indices, known.indptr), (len(self.ids), len(other.terms)))


@dataclass(frozen=True)
class Space:
    """The columns that can tell some documents apart, and their weights."""

    columns: Array
    weights: Array

    @classmethod
    def of(cls, counts: csr_array) -> "Space":
        documents = counts.shape[0]
        frequencies = np.bincount(counts.indices, minlength=counts.shape[1])
        kept = frequencies >= max(2, documents // _DOCUMENTS_PER_USE)
        # Among few documents, one that shares no word may well be a cluster of its own.
        if documents <= _FEW_DOCUMENTS and ((counts @ kept == 0) & has_terms(counts)).any():
            kept = frequencies > 0
        return cls(np.flatnonzero(kept), np.log((documents + 1) / frequencies[kept]).astype(np.float32))

    def vectors(self, counts: csr_array) -> csr_array:
        vectors = counts[:, self.columns]
        vectors.data = (1 + np.log(vectors.data)) * self.weights[vectors.indices]
        return normalize(vectors, copy=False) if vectors.nnz else vectors


def has_terms(vectors: csr_array) -> Array:
    return np.diff(vectors.indptr) > 0


def sums(vectors: csr_array, labels: Array, count: int) -> Array:
    """The sum of the vectors that have each label."""
    terms = vectors.shape[1]
    cells = np.repeat(labels * terms, np.diff(vectors.indptr)) + vectors.indices
    return np.bincount(cells, vectors.data, count * terms).reshape(count, terms).astype(np.float32)
