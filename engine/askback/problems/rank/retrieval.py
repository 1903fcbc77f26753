"""BM25 on weighted words, for other problems to build on."""

from collections.abc import Collection, Mapping

from askback.language.words import tokenize
from askback.problems.rank.index import Index
from askback.problems.rank.models import Bm25
from askback.problems.rank.shortlist import Shortlist, word_rarity
from askback.problems.scale import is_large
from askback.store import Store


def retrieve(
    store: Store, weighted_words: Mapping[str, float], limit: int, within: Collection[str] | None = None
) -> list[tuple[str, float]]:
    """The best ids with their scores. Keys are words or phrases, as written."""
    store.state()
    index = Shortlist(store, limit, within).for_texts(weighted_words) if is_large(store) else Index.of(store)
    scores = Bm25().scores(index, index.weights(weighted_words))
    if within is not None:
        scores *= index.mask(within)
    return [(index.ids[row], float(scores[row])) for row in index.best(scores, limit)]


def idf(store: Store, word: str) -> float:
    """BM25's, of the word's rarest token."""
    words = tokenize(word)
    return max(
        word_rarity(store, words) if is_large(store) else map(Index.of(store).rarity, words), default=0.0
    )
