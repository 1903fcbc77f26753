"""The words that a corpus really has: to spell out inflections, to spot typos, to complete."""

import struct
from collections import Counter
from collections.abc import Callable, Container, Sequence
from functools import cache, cached_property, partial

from askback.language.inflections import inflections, usual_inflections
from askback.language.languages import ENGLISH
from askback.language.lemmas import inflections_in, lemma_in
from askback.problems.languages import foreign_languages
from askback.problems.scale import MOST_TOKENS_HELD, is_large, occurring, tokens_stored
from askback.store import Store
from askback_cypher.schema import BOUNDARY

# A word is taken for a slip where its neighbour is this many times as frequent.
TYPO_RATIO = 20
SHORTEST_TYPO = 4
LONG_WORD = 7  # from here on, a slip may be two edits


class Lexicon:
    def __init__(self, frequencies: Counter[str], languages: Sequence[str] = ()) -> None:
        """`languages` are those of the corpus, other than English."""
        self.frequencies = frequencies
        self.languages = languages

    @cached_property
    def words(self) -> list[str]:
        return sorted(self.frequencies)

    def forms(self, word: str) -> tuple[str, ...]:
        return _forms(word, self.frequencies)

    def corrections(self, word: str, limit: int = 3) -> list[str]:
        """Far more frequent words that `word` may be a slip for, the likeliest first."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        if len(word) < SHORTEST_TYPO or not word.isalpha():
            return []
        own = set(inflections(word)).union(*(inflections_in(code, word) for code in self.languages))
        least = TYPO_RATIO * sum(self.frequencies[form] for form in own)
        edits = 2 if len(word) >= LONG_WORD else 1
        close = process.extract(word, self.words, scorer=OSA.distance, score_cutoff=edits, limit=None)
        others = [
            (distance, self.frequencies[other], other) for other, distance, _ in close if other not in own
        ]
        # Other slips for the same word are close too, but rare beside it.
        least = max(least, max((count for _, count, _ in others), default=0) // TYPO_RATIO)
        return [
            other for _, _, other in sorted((d, -count, other) for d, count, other in others if count > least)
        ][:limit]


def _forms(word: str, in_use: Container[str]) -> tuple[str, ...]:
    """The inflections in use here, and those that any other corpus is likely to have."""
    own = (form for form in inflections(word) if form in in_use)
    return tuple(dict.fromkeys([*usual_inflections(word), *own]))


def corpus_forms(store: Store) -> Callable[[str], tuple[str, ...]]:
    """As `Lexicon.forms`, but complete also in a large corpus, and in its other languages."""

    def asked(word: str) -> tuple[str, ...]:
        return _forms(word, occurring(store, inflections(word)))

    store.state()
    english = store.cached("forms", lambda: cache(asked)) if is_large(store) else lexicon(store).forms
    return cache(partial(_with_foreign_forms, store, english)) if foreign_languages(store) else english


def _with_foreign_forms(
    store: Store, english: Callable[[str], tuple[str, ...]], word: str
) -> tuple[str, ...]:
    def in_use(code: str) -> list[str]:
        forms, lemma = list(inflections_in(code, word)), lemma_in(code, word)
        return list(
            store.value("blocks.forms_in_use", forms=forms, lemma=lemma, index=store.schema.word_index)
        )

    foreign = [form for code in foreign_languages(store) for form in in_use(code)]
    # A word that only the other languages have gets no English plural.
    return tuple(dict.fromkeys([word, *(english(word) if not foreign or in_use(ENGLISH) else ()), *foreign]))


def lexicon(store: Store) -> Lexicon:
    """Of a large corpus, the words of a sample."""
    store.state()
    return store.cached(
        "lexicon", lambda: Lexicon(_frequencies(store), foreign_languages(store)), ignores_sets=True
    )


def _frequencies(store: Store) -> Counter[str]:
    frequencies: Counter[str] = Counter()
    step = 1 + tokens_stored(store) // MOST_TOKENS_HELD
    for block in store.read("scale.spread_words", step=step):
        words = block["words"].split(" ")
        for word, (count,) in zip(words, struct.iter_unpack("<I", block["frequencies"]), strict=True):
            frequencies[word] = frequencies.get(word, 0) + count * step
    del frequencies[BOUNDARY]
    return frequencies
