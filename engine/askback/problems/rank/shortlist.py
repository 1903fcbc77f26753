"""In a large corpus, the full-text index proposes the documents to score, and a sample tells how rare terms are."""

from collections.abc import Collection, Iterable, Mapping

import numpy as np

from askback.language.token_stream import TokenStream
from askback.language.word_block import WordBlock
from askback.language.words import tokenize
from askback.problems import scale
from askback.problems.rank.index import Index, Weights, inverse_frequency
from askback.problems.tokens import blocks_of, stream_of
from askback.store import Store

_SAMPLE = 0.02  # of the documents that may be held: 2,300 abstracts
_LEAST_PROPOSED = 400
_MOST_WORDS = 60
_MOST_COUNTED = 10_000  # the sample knows well enough how common the others are
_LEAST_SHARE_OF_A_FORM = 0.02


class Shortlist:
    """The documents proposed for one query. It grows as the query gains terms."""

    def __init__(
        self, store: Store, limit: int, within: Collection[str] | None, given: Iterable[str] = ()
    ) -> None:
        self.store, self.sample = store, sample_index(store)
        self._wanted = max(_LEAST_PROPOSED, 2 * limit)
        self._within = None if within is None else frozenset(within)
        self._is_whole = within is not None and len(within) <= 4 * self._wanted
        self._held: set[str] = set()
        self._blocks: list[WordBlock] = []
        self._spread: dict[str, int] = {}
        self._read([*given, *(within if within and self._is_whole else ())])

    def for_texts(self, texts: Mapping[str, float]) -> Index:
        weights = {word: weight for text, weight in texts.items() for word in tokenize(text)}
        telling = [word for word in weights if self.sample.is_telling(word)] or list(weights)
        rarest = sorted(telling, key=lambda word: -weights[word] * self.sample.rarity(word))[:_MOST_WORDS]
        forms = {word: [word, *_usual_forms(self.sample, word)] for word in rarest}
        counts = scale.hit_counts(self.store, list(forms.values()), _MOST_COUNTED)
        self._spread |= dict(zip(forms, counts, strict=True))
        return self._for_words({form: weights[word] for word in forms for form in forms[word]})

    def for_terms(self, index: Index, terms: Weights) -> Index:
        words = {index.word(term): weight for term, weight in terms.items()}
        return self._for_words(
            {form: words[word] for word in words for form in [word, *_usual_forms(index, word)]}
        )

    def _for_words(self, words: Mapping[str, float]) -> Index:
        if not self._is_whole:
            self._read(scale.best_ids(self.store, words, self._wanted, self._within))
        return self._as_in_corpus(Index(TokenStream(self._blocks)))

    def _read(self, ids: Iterable[str]) -> None:
        new = sorted(set(ids) - self._held)
        self._held.update(new)
        self._blocks += blocks_of(self.store, new)

    def _as_in_corpus(self, index: Index) -> Index:
        sample, documents = self.sample, scale.document_count(self.store)
        there = np.array([sample.numbers.get(key, -1) for key in index.numbers])
        factor = documents / len(sample.ids)
        # What the sample lacks is likely in fewer documents than one of its own stands for.
        spread = np.maximum(np.where(there < 0, factor / 4, sample.spread[there] * factor), index.spread)
        for word, count in self._spread.items():
            for term in index.weights({word: 1}):
                spread[term] = max(count, index.spread[term] if count < _MOST_COUNTED else spread[term])
        index.idf, index.mean_length = inverse_frequency(spread, documents), sample.mean_length
        least = spread / documents / sample.mean_length
        index.probability = np.maximum(np.where(there < 0, 0, sample.probability[there]), least)
        return index


def sample_index(store: Store) -> Index:
    def read() -> Index:
        return Index(stream_of(store, scale.spread_ids(store, max(1, _SAMPLE * scale.documents_held(store)))))

    return store.cached("ranking sample", read, ignores_sets=True)


def word_rarity(store: Store, words: list[str]) -> list[float]:
    """BM25's idf of each, in the whole corpus."""
    sample, documents = sample_index(store), scale.document_count(store)
    counts = scale.hit_counts(store, [[word, *_usual_forms(sample, word)] for word in words], _MOST_COUNTED)
    counted = inverse_frequency(np.maximum(counts, 1), documents).tolist()
    return [
        own if count < _MOST_COUNTED else min(own, sample.rarity(word))
        for word, count, own in zip(words, counts, counted, strict=True)
    ]


def _usual_forms(index: Index, word: str) -> list[str]:
    """The full-text index joins inflections only, and a stem joins more."""
    return [
        form for term in index.weights({word: 1}) for form in index.spellings(term, _LEAST_SHARE_OF_A_FORM)
    ]
