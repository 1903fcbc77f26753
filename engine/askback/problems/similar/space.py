"""Documents as vectors of length 1: their weighted terms, and a few dense columns beside them."""

from collections.abc import Collection, Iterable
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import svds

from askback.language.term_counts import TermCounts
from askback.language.token_stream import Array

TITLE_BONUS = 2
# The corpus's main themes let a document count that has none of the examples' own words.
THEMES = 20
THEME_SHARE = 0.08
EMBEDDING_SHARE = 0.7
_DOCUMENTS_FOR_THEMES = 4000
_DOCUMENTS_PER_THEME = 5


class Space:
    def __init__(
        self,
        counts: TermCounts,
        sample: Collection[str] | None = None,
        population: int | None = None,
        embeddings: Array | None = None,
    ) -> None:
        """Where `counts` were picked from a larger `population`, the `sample` among them stands for it."""
        self.ids, self.spellings, self.languages = counts.ids, counts.spellings, counts.languages
        self.row_of = {id: row for row, id in enumerate(self.ids)}
        self.typical = np.arange(len(self.ids)) if sample is None else self.rows(sample)

        terms = csr_array(counts.counts + TITLE_BONUS * counts.in_title, dtype=np.float32)
        population = population or len(self.ids)
        spread = np.bincount(terms.indices, minlength=terms.shape[1])
        if sample is not None:
            in_sample = np.bincount(terms[self.typical].indices, minlength=terms.shape[1])
            spread = np.maximum(spread, in_sample * population / max(len(self.typical), 1))
        self.shares: Array = spread / max(population, 1)
        idf = 1 + np.log((1 + population) / (1 + spread), dtype=np.float32)
        # A translated word's count may be a fraction.
        terms.data = np.where(terms.data < 1, terms.data, 1 + np.log(terms.data)) * idf[terms.indices]
        lengths = np.sqrt(terms.power(2).sum(axis=1))
        terms.data /= np.repeat(lengths, np.diff(terms.indptr))

        dense = _themes(terms) if embeddings is None else self._centred(embeddings)
        share = EMBEDDING_SHARE if embeddings is not None else THEME_SHARE if dense.shape[1] else 0
        terms.data *= np.float32(np.sqrt(1 - share))
        self.terms, self.dense = terms, _unit_rows(dense) * np.float32(np.sqrt(share))

    def rows(self, ids: Iterable[str]) -> Array:
        return np.array([self.row_of[id] for id in ids if id in self.row_of], np.int64)

    @cached_property
    def centre(self) -> tuple[Array, Array]:
        """The mean document's terms and dense columns."""
        weights = np.zeros(len(self.ids), np.float32)
        weights[self.typical] = 1 / max(len(self.typical), 1)
        return weights @ self.terms, weights @ self.dense

    def cosines(self, rows: Array) -> Array:
        """Between these documents and all."""
        return (self.terms[rows] @ self._by_term).toarray() + self.dense[rows] @ self.dense.T

    def best(self, scores: Array, rows: Array, limit: int | None) -> Array:
        """Those of `rows` that score highest. Ids settle ties, so the order of loading does not."""
        if limit is not None and 0 < limit < len(rows):
            rows = rows[scores[rows] >= np.partition(scores[rows], -limit)[-limit]]
        return rows[np.lexsort((self._places_by_id[rows], -scores[rows]))][:limit]

    @cached_property
    def _by_term(self) -> csr_array:
        return self.terms.T.tocsr()

    @cached_property
    def _places_by_id(self) -> Array:
        return np.argsort(sorted(range(len(self.ids)), key=lambda row: (len(self.ids[row]), self.ids[row])))

    def _centred(self, embeddings: Array) -> Array:
        """What all texts of a language share says nothing about their subject."""
        centred = embeddings.copy()
        languages = np.array(self.languages)
        for language in set(self.languages):
            if (rows := languages == language).sum() >= 4 * _DOCUMENTS_PER_THEME:
                centred[rows] -= embeddings[rows].mean(axis=0)
        return centred


def _themes(terms: csr_array) -> Array:
    """Latent semantic analysis."""
    some = terms[:: -(-terms.shape[0] // _DOCUMENTS_FOR_THEMES) or 1]
    count = min(THEMES, min(some.shape) // _DOCUMENTS_PER_THEME)
    if count < THEMES // 2 or not some.nnz:
        return np.zeros((terms.shape[0], 0), np.float32)
    start = np.random.default_rng(0).random(min(some.shape), np.float32)
    _, strengths, directions = svds(some, count, v0=start, tol=1e-3)
    return terms @ directions[strengths > 1e-2 * strengths.max()].T


def _unit_rows(matrix: Array) -> Array:
    """A row of next to nothing is noise, and stays as small."""
    return matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), np.float32(1e-2))
