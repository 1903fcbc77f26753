"""Documents as vectors: of words, frames or embeddings."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import repeat

import numpy as np
from scipy.sparse import csr_array, hstack

from askback.errors import UsageError
from askback.language.term_counts import TermCounts
from askback.problems.batches import batched
from askback.problems.classify.arrays import Array, indicator
from askback.problems.tokens import term_counts
from askback.problems.wording import counted
from askback.store import Store

# Beside words, each of the others has this length.
_LESSER_LENGTH = {"frames": 0.5, "embeddings": 1.0}
# From this many learning documents on, a term that only one of them has is not worth its room.
_MANY_DOCUMENTS = 2000
_LARGEST_SHARED_READ = 200_000
_BATCH = 2000


class Reader:
    """Reads the terms of documents. Where most of the corpus is `wanted`, its blocks are quicker than texts."""

    def __init__(self, store: Store, wanted: int) -> None:
        self.store = store
        self._whole = store.value("documents.count") <= min(3 * wanted, _LARGEST_SHARED_READ)

    def words(self, ids: Sequence[str]) -> TermCounts:
        if not self._whole:
            return term_counts(self.store, ids)
        whole = term_counts(self.store)
        rows = [self._rows[id] for id in ids if id in self._rows]
        return replace(
            whole,
            ids=[whole.ids[row] for row in rows],
            languages=[whole.languages[row] for row in rows],
            counts=whole.counts[rows],
            in_title=whole.in_title[rows],
        )

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {id: row for row, id in enumerate(term_counts(self.store).ids)}

    def frames(self, words: TermCounts) -> TermCounts:
        from askback.language.frames.keys import spelling_of

        stated = self._frame_keys(words.ids)
        numbers: dict[str, int] = {}
        spelled: dict[str, str] = {}
        rows = []
        for id in words.ids:
            fronts = {key[: key.index(">") + 1]: key for key in sorted(stated.get(id, ()))}
            spelled.update(fronts)
            rows.append([numbers.setdefault(front, len(numbers)) for front in fronts])
        spellings = ["[{}, {}]".format(*spelling_of(spelled[front])) for front in numbers]
        counts = indicator(rows, len(numbers))
        nothing = csr_array(counts.shape, dtype=np.float32)
        return replace(words, terms=list(numbers), spellings=spellings, counts=counts, in_title=nothing)

    def _frame_keys(self, ids: list[str]) -> dict[str, list[str]]:
        from askback.problems.analyze.evidence import in_memory_sentences
        from askback.problems.analyze.in_memory import is_few

        unread = self.store.value("analysis.pending_among", stamp=None, ids=ids)
        if not is_few(self.store, unread):
            raise UsageError(
                f"frames are found by analysis, which {counted(len(unread), 'document')} still lack",
                "run askback analyze",
            )
        stated: dict[str, list[str]] = {}
        for batch in batched(ids, _BATCH):
            stated.update(self.store.value("analysis.frame_keys", ids=batch))
        for row in in_memory_sentences(self.store, unread, "frames"):
            stated[row["id"]] += [key for key, _, _ in row["frames"]]
        return stated

    def embeddings(self, ids: list[str], encoder: str | None) -> csr_array:
        from askback.language.neural import embed

        rows = [
            row for batch in batched(ids, _BATCH) for row in self.store.read("documents.texts", ids=batch)
        ]
        texts = ["\n".join(filter(None, [row["title"], row["text"]])) for row in rows]
        return csr_array(embed(texts, encoder))


@dataclass
class Weighting:
    """The terms of the learning documents, and how rare each is among them."""

    terms: list[str]
    spellings: list[str]
    rarity: list[float]
    unknown: float  # the rarity of any other term

    @classmethod
    def of(cls, counts: TermCounts) -> "Weighting":
        documents = len(counts.ids)
        having = np.bincount(counts.counts.indices, minlength=len(counts.terms))
        kept = np.flatnonzero(having >= (2 if documents >= _MANY_DOCUMENTS else 1)).tolist()
        kept.sort(key=counts.terms.__getitem__)
        rarity = 1 + np.log((1 + documents) / (1 + np.append(having[kept], 1)))
        *known, unknown = rarity.round(4).tolist()
        return cls([counts.terms[k] for k in kept], [counts.spellings[k] for k in kept], known, unknown)

    def vectors(self, counts: TermCounts) -> csr_array:
        """TF-IDF, of length 1 with the unknown terms, so that a strange document gets weak scores."""
        numbers = dict(zip(self.terms, range(len(self.terms)), strict=True))
        column_of = np.fromiter(map(numbers.get, counts.terms, repeat(-1)), np.int32)
        weights = _damped(counts.counts) + counts.in_title.minimum(1)
        columns = column_of[weights.indices]
        weights.data *= np.array([*self.rarity, self.unknown], np.float32)[columns]
        rows = np.repeat(np.arange(len(counts.ids)), np.diff(weights.indptr))
        lengths = np.sqrt(np.bincount(rows, weights.data**2, len(counts.ids))).astype(np.float32)
        known = columns >= 0
        ends = np.concatenate([[0], np.cumsum(known)])[weights.indptr]
        values = (weights.data / lengths[rows])[known]
        return csr_array((values, columns[known], ends), (len(counts.ids), len(self.terms)))


def _damped(counts: csr_array) -> csr_array:
    """A translated word may count less than once."""
    damped: Array = np.minimum(counts.data, 1 + np.log(np.maximum(counts.data, 1)))
    return csr_array((damped, counts.indices, counts.indptr), counts.shape)


@dataclass
class Space:
    """The columns of a profile: those of each kind in `using`, side by side."""

    using: list[str]
    encoder: str | None = None
    weightings: dict[str, Weighting] = field(default_factory=dict)

    @property
    def spellings(self) -> list[str]:
        """Embeddings come last, and have none."""
        return [spelling for weighting in self.weightings.values() for spelling in weighting.spellings]

    def of_names(self, names: Sequence[str], width: int) -> csr_array:
        """Words come first, so the other columns stay empty."""
        vectors = self.weightings["words"].vectors(TermCounts.of_texts(("", "", name) for name in names))
        return csr_array((vectors.data, vectors.indices, vectors.indptr), (len(names), width))

    def vectors(self, reader: Reader, words: TermCounts) -> csr_array:
        """The first documents that it is given settle the terms."""
        parts: list[csr_array] = []
        for kind in self.using:
            if kind == "embeddings":
                part = reader.embeddings(words.ids, self.encoder)
            else:
                counts = words if kind == "words" else reader.frames(words)
                if kind not in self.weightings:
                    self.weightings[kind] = Weighting.of(counts)
                part = self.weightings[kind].vectors(counts)
            parts.append(part * np.float32(_LESSER_LENGTH[kind]) if parts else part)
        return hstack(parts, format="csr") if parts[1:] else parts[0]


def main_languages(languages: Sequence[str]) -> list[str]:
    """Those with enough documents to learn from, the commonest first."""
    uses = Counter(languages).most_common()
    return [language for language, count in uses if count >= min(200, len(languages) / 10)]
