"""One method on one corpus: the steps that need the store, around those that do not."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from askback.errors import UsageError
from askback.language import neural
from askback.language.token_stream import Array
from askback.problems.rank.expansion import related_names, vocabulary_terms
from askback.problems.rank.index import Index, Weights
from askback.problems.rank.method import Method
from askback.problems.rank.scoring import FEEDBACK_SHARE, Scored, score
from askback.problems.rank.shortlist import Shortlist, sample_index
from askback.problems.scale import is_large
from askback.store import Store

LONGEST_TEXT = 100_000
RERANKED = 30
NEURAL_SHARE = 0.7


@dataclass
class Ranked:
    """`rows` are those of `scored` that are best, in order."""

    query: Weights
    synonyms: Weights
    scored: Scored
    rows: Array


class Ranker:
    def __init__(
        self,
        store: Store,
        method: Method,
        within: Any = None,
        feedback: Any = None,
        encoder: str | None = None,
    ) -> None:
        if "neural" in method.steps:
            neural.require_extra()
        elif encoder:
            raise UsageError(f"the model {method.name} uses no encoder", "add --model neural")
        self.store, self.method, self.encoder = store, method, encoder
        self.notes: list[str] = []
        self._allowed, self._relevant = self._ids(within), self._ids(feedback)
        if self._relevant == []:
            raise UsageError("the subset for feedback has no documents", "name some that are relevant")
        if "vocabulary" in method.steps:
            store.state()  # one may have been added since it was found missing
        # In a large corpus, each call of `ranked` leaves the index of its own shortlist here.
        self._use(sample_index(store) if is_large(store) else Index.of(store))

    def ranked(self, text: str, limit: int) -> Ranked:
        if len(text) > LONGEST_TEXT:
            raise UsageError(
                f"the text has {len(text):,} characters, and the limit is {LONGEST_TEXT:,}",
                "shorten it, or load it and name it with --feedback",
            )
        names = self._related_names(text) if "vocabulary" in self.method.steps else {}
        if not is_large(self.store):
            return self._scored(text, names, limit)
        shortlist = Shortlist(self.store, limit, self._allowed, self._relevant or ())
        self._use(shortlist.for_texts(names | {text: 1}))
        first = self._scored(text, names, limit)
        if not (gained := self._gained(first)):
            return first
        self._use(shortlist.for_terms(self.index, gained))
        return self._scored(text, names, limit)

    def documents(self, text: str, limit: int) -> Ranked:
        """As `ranked`, with the neural step."""
        if "neural" not in self.method.steps:
            return self.ranked(text, limit)
        ranked = self.ranked(text, max(limit, RERANKED))
        ids = [self.index.ids[row] for row in ranked.rows[:RERANKED]]
        found = {row["id"]: row for row in self.store.read("documents.texts", ids=ids)}
        passages = [" ".join(filter(None, map(found.get(id, {}).get, ("title", "text")))) for id in ids]
        self.rerank(text, passages, ranked.scored.scores, ranked.rows[:RERANKED])
        ranked.rows = self.index.best(ranked.scored.scores, limit)
        return ranked

    def rerank(self, text: str, passages: Sequence[str], scores: Array, rows: Array) -> None:
        """Mix the scores of the best `rows` with their likeness in meaning. They stay ahead of the rest."""
        if len(rows):
            meaning = _standard(np.array(neural.similarities(text, passages, self.encoder)))
            mixed = NEURAL_SHARE * meaning + (1 - NEURAL_SHARE) * _standard(scores[rows])
            floor, span = scores[rows].min(), np.ptp(scores[rows]) or scores[rows[0]]
            scores[rows] = floor * 1.001 + span * (mixed - mixed.min()) / (np.ptp(mixed) or 1)

    def _use(self, index: Index) -> None:
        self.index, self._mask = index, index.mask(self._allowed)
        self._feedback = None if self._relevant is None else index.rows(self._relevant)

    def _scored(self, text: str, names: dict[str, float], limit: int) -> Ranked:
        query = self.index.weights({text: 1})
        synonyms = vocabulary_terms(self.index, names, query)
        scored = score(self.index, self.method, query | synonyms, limit, self._mask, self._feedback)
        return Ranked(query, synonyms, scored, self.index.best(scored.scores, limit))

    @staticmethod
    def _gained(ranked: Ranked) -> Weights:
        """The query as feedback has made it; empty where there was none."""
        if indicator := ranked.scored.indicator:
            return dict(zip(indicator.terms.tolist(), indicator.weights.tolist(), strict=True))
        weights = {term: FEEDBACK_SHARE * weight for term, weight in ranked.scored.added.items()}
        for term in ranked.query if weights else ():
            weights[term] = weights.get(term, 0) + (1 - FEEDBACK_SHARE) / len(ranked.query)
        return weights

    def _related_names(self, text: str) -> dict[str, float]:
        found = related_names(self.store, self.index.codes, text)
        if found is None:
            raise UsageError("the corpus has no vocabulary to expand by", "add one: askback vocabulary FILE")
        return found

    def _ids(self, subset: Any) -> list[str] | None:
        if subset is None:
            return None
        from askback.problems.subsets import select

        chosen = select(self.store, subset)
        self.notes += chosen.notes
        return chosen.ids


def _standard(values: Array) -> Array:
    return (values - values.mean()) / (values.std() or 1)
