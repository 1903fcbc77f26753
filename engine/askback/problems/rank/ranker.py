"""One method on one corpus: the steps that need the store, around those that do not."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from askback.errors import UsageError
from askback.language import neural
from askback.language.token_stream import Array
from askback.problems.rank.expansion import vocabulary_terms
from askback.problems.rank.index import Index, Weights
from askback.problems.rank.method import Method
from askback.problems.rank.scoring import Scored, score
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
        allowed, relevant = self._ids(within), self._ids(feedback)
        if relevant == []:
            raise UsageError("the subset for feedback has no documents", "name some that are relevant")
        if "vocabulary" in method.steps:
            store.state()  # one may have been added since it was found missing
        self.index = Index.of(store)
        self.mask = self.index.mask(allowed)
        self.feedback = None if relevant is None else self.index.rows(relevant)

    def ranked(self, text: str, limit: int) -> Ranked:
        if len(text) > LONGEST_TEXT:
            raise UsageError(
                f"the text has {len(text):,} characters, and the limit is {LONGEST_TEXT:,}",
                "shorten it, or load it and name it with --feedback",
            )
        query = self.index.weights({text: 1})
        synonyms = self._synonyms(text, query) if "vocabulary" in self.method.steps else {}
        scored = score(self.index, self.method, query | synonyms, limit, self.mask, self.feedback)
        return Ranked(query, synonyms, scored, self.index.best(scored.scores, limit))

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

    def _synonyms(self, text: str, query: Weights) -> Weights:
        found = vocabulary_terms(self.store, self.index, text, query)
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
