"""For each term, its documents and how often it is in each. Built once for each process."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from askback.language.languages import ENGLISH, language_of
from askback.language.stems import STOP_MARK, UNCOUNTED, stems
from askback.language.token_stream import Array, TokenStream
from askback.language.word_block import WordBlock, document_tokens
from askback.language.words import tokenize
from askback.problems.tokens import token_stream
from askback.store import Store

# A query: the number of each term, with its weight.
Weights = dict[int, float]


def term_keys(tokens: Sequence[str], language: str) -> list[str]:
    """Stems, kept apart by language: a word stemmed the Spanish way is looked for in Spanish documents only."""
    found = stems(tokens, language)
    return found if language == ENGLISH else [stem and f"{stem}_{language}" for stem in found]


def inverse_frequency(spread: Array, documents: int) -> Array:
    """BM25's, of terms that are in `spread` of so many documents."""
    return np.log1p(np.maximum(documents - spread + 0.5, 0.5) / (spread + 0.5), dtype=np.float32)


class Index:
    """Documents are known by their rows, and terms by their numbers. Term 0 is the boundary."""

    def __init__(self, stream: TokenStream, corpus: "Index | None" = None) -> None:
        """An index of sentences takes its terms, and how rare they are, from their `corpus`."""
        self.stream, self.ids = stream, stream.ids
        self.term_of: Array
        self.numbers: dict[str, int]
        if corpus:
            self.numbers = corpus.numbers
            self.term_of = np.array([self.numbers.get(stem, 0) for stem in stream.keys(term_keys)], np.int32)
        else:
            self.term_of, self.numbers, self._usual_word = stream.grouped(stream.keys(term_keys))
        self.telling = np.ones(len(self.numbers), bool)
        self.codes: list[str] = corpus.codes if corpus else stream.codes
        stops = (key for code in self.codes for key in term_keys(list(UNCOUNTED[code]), code))
        self.telling[[0, *(self.numbers.get(key, 0) for key in stops)]] = False

        terms = self.term_of[stream.tokens]
        starts = stream.starts.astype(np.int32 if len(terms) < 2**31 else np.int64)
        shape = (len(self.ids), len(self.numbers))
        self._postings = csr_array((np.ones(len(terms), np.float32), terms, starts), shape).tocsc()
        self._postings.sum_duplicates()

        self.lengths = np.maximum(self._postings @ self.telling.astype(np.float32), 1)
        self.mean_length = float(self.lengths.mean()) if self.ids else 1.0
        self.spread = np.diff(self._postings.indptr)
        self.idf = inverse_frequency(self.spread, len(self.ids))
        self.probability: Array = np.bincount(self.term_of, stream.frequencies) / max(self.lengths.sum(), 1)
        if corpus:
            self.idf, self.probability = corpus.idf, corpus.probability
        self.impacts: dict[object, dict[int, Array]] = {}

    @classmethod
    def of(cls, store: Store) -> "Index":
        return store.cached("ranking", lambda: cls(token_stream(store)), ignores_sets=True)

    @classmethod
    def of_texts(
        cls,
        texts: Iterable[tuple[str, str, str]],
        corpus: "Index | None" = None,
        languages: Mapping[str, str] | None = None,
    ) -> "Index":
        """Each is an id, a title and a text. `languages` has those that are known, by id."""
        block = WordBlock.of(
            ((id, document_tokens(title, text)) for id, title, text in texts),
            lambda id, tokens: languages[id] if languages else language_of(tokens),
        )
        return cls(TokenStream([block]), corpus)

    @cached_property
    def row_of(self) -> dict[str, int]:
        return {id: row for row, id in enumerate(self.ids)}

    @cached_property
    def varieties(self) -> Array:
        """How many different terms each document has."""
        rows = self._postings.indices[np.repeat(self.telling, self.spread)]
        return np.maximum(np.bincount(rows, minlength=len(self.ids)), 1)

    def rows(self, ids: Iterable[str]) -> Array:
        return np.array([self.row_of[id] for id in ids if id in self.row_of], np.int64)

    def mask(self, ids: Iterable[str] | None) -> Array | None:
        if ids is None:
            return None
        mask = np.zeros(len(self.ids), bool)
        mask[self.rows(ids)] = True
        return mask

    def postings(self, term: int) -> tuple[Array, Array]:
        start, end = self._postings.indptr[term : term + 2].tolist()
        return self._postings.indices[start:end], self._postings.data[start:end]

    def word(self, term: int) -> str:
        """The term as it is most often written."""
        return self.stream.words[self._usual_word[term]]

    def spellings(self, term: int, least_share: float = 0) -> tuple[str, ...]:
        words, starts = self._words_by_term
        own = words[starts[term] : starts[term + 1]]
        if least_share:
            own = own[self.stream.frequencies[own] >= least_share * self.stream.frequencies[own].sum()]
        return tuple(self.stream.words[word] for word in own.tolist())

    def is_telling(self, word: str) -> bool:
        return not all(key.startswith(STOP_MARK) for key in self.keys([word])[0])

    def rarity(self, word: str) -> float:
        """Its idf. A word that no document has counts as the rarest there is."""
        known = [self.numbers[key] for key in self.keys([word])[0] if key in self.numbers]
        return float(self.idf[known].min() if known else self.idf.max())

    @cached_property
    def _words_by_term(self) -> tuple[Array, Array]:
        return np.argsort(self.term_of), np.concatenate([[0], np.cumsum(np.bincount(self.term_of))])

    def keys(self, tokens: Sequence[str]) -> list[tuple[str, ...]]:
        """For each word of a query, its key in each language here. The query's stop words are so in all."""
        keys = zip(*(term_keys(tokens, code) for code in self.codes), strict=True)
        if len(self.codes) == 1:
            return list(keys)
        own = language_of(tokens)
        stops = UNCOUNTED[own] if own in self.codes else ()
        return [
            tuple(term_keys([token], own)) if token in stops else each
            for token, each in zip(tokens, keys, strict=True)
        ]

    def weights(self, texts: Mapping[str, float]) -> Weights:
        """The known terms of weighted words or phrases. Stop words count only where there is nothing else."""
        found: Counter[str] = Counter()
        for text, weight in texts.items():
            for stem in chain.from_iterable(self.keys(tokenize(text))):
                found[stem] += weight  # type: ignore[assignment]
        kept = [stem for stem in found if not stem.startswith(STOP_MARK)] or list(found)
        return {self.numbers[stem]: found[stem] for stem in kept if stem in self.numbers and found[stem] > 0}

    def best(self, scores: Array, limit: int) -> Array:
        """The rows with the highest scores above 0. Ids settle ties, so the order of loading does not."""
        if limit <= 0:
            return np.zeros(0, np.int64)
        # A sample's threshold is never above the true one, and spares most of the sorting.
        sample = scores[:: max(1, len(scores) // (40 * limit))]
        least = np.partition(sample, -limit)[-limit] if len(sample) > limit else 0
        rows = np.flatnonzero(scores >= least if least > 0 else scores > 0)
        if len(rows) > limit:
            rows = rows[scores[rows] >= np.partition(scores[rows], -limit)[-limit]]
        rows = rows[np.argsort(-scores[rows])]
        if not np.diff(scores[rows]).all():
            ids = [self.ids[row] for row in rows.tolist()]
            keys = sorted(zip((-scores[rows]).tolist(), map(len, ids), ids, rows.tolist(), strict=True))
            rows = np.array([row for *_, row in keys])
        return rows[:limit]
