"""A method's steps, in their order. They need an index and no store."""

from dataclasses import dataclass

import numpy as np

from askback.language.token_stream import Array
from askback.problems.rank.expansion import feedback_terms
from askback.problems.rank.index import Index, Weights
from askback.problems.rank.indicator import Indicator, Significance
from askback.problems.rank.method import Method
from askback.problems.rank.models import Bm25
from askback.problems.rank.refinement import reward_proximity, reward_titles, smooth

FEEDBACK_DOCUMENTS = 10
FEEDBACK_SHARE = 0.65
TRUST_POWER = 4  # a document with half the best score teaches next to nothing


@dataclass
class Scored:
    """`added` are the terms from feedback."""

    scores: Array
    added: Weights
    indicator: Indicator | None = None


def score(
    index: Index,
    method: Method,
    query: Weights,
    limit: int,
    mask: Array | None = None,
    feedback: Array | None = None,
) -> Scored:
    """Documents outside `mask` get 0. `feedback` has the rows of documents that are known to be relevant."""

    def scores_of(weights: Weights) -> Array:
        scores = model.scores(index, weights)
        return scores if mask is None else scores * mask

    model = Bm25() if isinstance(method.model, Significance) else method.model
    scored = Scored(scores_of(query), {})
    if "titles" in method.steps:
        reward_titles(index, query, scored.scores)
    if "proximity" in method.steps:
        reward_proximity(index, query, scored.scores)
    if feedback is not None or "feedback" in method.steps:
        scored.added = feedback_terms(index, *_teachers(index, scored.scores, feedback))
        scored.scores = _scaled(scored.scores, 1 - FEEDBACK_SHARE)
        scored.scores += _scaled(scores_of(scored.added), FEEDBACK_SHARE)
    if isinstance(method.model, Significance) and query:
        scored.indicator = method.model.learn(index, query, _teachers(index, scored.scores, feedback)[0])
        scored.scores, scored.added = scored.indicator.scores(index, mask, limit), {}
    if "neighbours" in method.steps:
        smooth(index, scored.scores)
    return scored


def _teachers(index: Index, scores: Array, given: Array | None) -> tuple[Array, Array]:
    """The feedback documents, and how far each is trusted."""
    if given is not None:
        return given, np.ones(len(given))
    rows = index.best(scores, FEEDBACK_DOCUMENTS)
    return rows, (scores[rows] / scores[rows[:1]]) ** TRUST_POWER


def _scaled(scores: Array, top: float) -> Array:
    scores *= np.float32(top / (scores.max(initial=0) or 1))
    return scores
