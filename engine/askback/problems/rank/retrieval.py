"""BM25 on weighted words, for other problems to build on."""

from collections.abc import Collection, Mapping

from askback.language.words import tokenize
from askback.problems.rank.index import Index
from askback.problems.rank.models import Bm25
from askback.store import Store


def retrieve(
    store: Store, weighted_words: Mapping[str, float], limit: int, within: Collection[str] | None = None
) -> list[tuple[str, float]]:
    """The best ids with their scores. Keys are words or phrases, as written."""
    store.state()
    index = Index.of(store)
    scores = Bm25().scores(index, index.weights(weighted_words))
    if within is not None:
        scores *= index.mask(within)
    return [(index.ids[row], float(scores[row])) for row in index.best(scores, limit)]


def idf(store: Store, word: str) -> float:
    """BM25's, of the word's rarest token. A word that no document has counts as the rarest there is."""
    index = Index.of(store)
    terms = [
        [index.numbers[key] for key in keys if key in index.numbers] for keys in index.keys(tokenize(word))
    ]
    return max((float(index.idf[known].min() if known else index.idf.max()) for known in terms), default=0.0)
