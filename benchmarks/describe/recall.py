"""`--goal search`: recall on unseen documents, and the needless hits that it takes."""

from collections.abc import Callable

import numpy as np
from benchmarks.describe.peers import Features
from benchmarks.describe.tasks import Data
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import LogisticRegression

_STEPS = 400


def _greedy_or(features: Features, members: np.ndarray, merit: Callable) -> np.ndarray:
    """The step at which a growing OR first finds each unseen document.

    Its terms are in a tenth of the members, and at least twice as common there as elsewhere. Once no term
    finds a new member, the most specific ones follow, so that any recall can be reached.
    """
    inside = np.asarray(features.seen[members].sum(axis=0)).ravel()
    outside = np.asarray(features.seen.sum(axis=0)).ravel() - inside
    lift = inside / members.sum() / ((outside + 1) / (~members).sum())
    good = np.flatnonzero((inside >= max(2, members.sum() / 10)) & (lift >= 2))
    seen, left, order = features.seen[:, good].T.tocsr(), np.ones(len(members), bool), []
    while len(good) and (new := seen @ (left & members)).max() > 0:
        order.append(good[best := merit(new, seen @ left).argmax()])
        left &= seen[best].toarray().ravel() == 0
    reserve = np.flatnonzero(inside >= max(1, members.sum() / 10))
    order += [term for term in reserve[np.argsort(-lift[reserve])] if term not in order]
    has = features.unseen[:, order[:_STEPS]].toarray() > 0
    return np.where(has.any(axis=1), has.argmax(axis=1), _STEPS)


def _classifier(features: Features, members: np.ndarray) -> np.ndarray:
    """No query: a floor, from a linear model of all terms. Each document's rank, in as many steps."""
    weigh = TfidfTransformer().fit(features.seen)
    model = LogisticRegression(class_weight="balanced", solver="liblinear").fit(
        weigh.transform(features.seen), members
    )
    scores = model.decision_function(weigh.transform(features.unseen))
    return np.argsort(np.argsort(-scores)) * _STEPS // len(scores)


BASELINES = {
    "greedy OR, most new members first": lambda *task: _greedy_or(*task, lambda new, hits: new),
    "greedy OR, most precise first": lambda *task: _greedy_or(*task, lambda new, hits: new / (hits + 1)),
    "linear classifier": _classifier,
}


def measure(tasks: list[tuple[Data, list[np.ndarray]]], recall: float) -> dict[str, float]:
    """Pooled over the tasks. Each baseline is stopped, with hindsight, at the pooled recall that askback reached."""
    found = needless = size = expected = 0
    curves = {name: np.zeros((2, _STEPS + 1)) for name in BASELINES}
    lengths = []
    for data, subsets in tasks:
        features = Features(data)
        for members in subsets:
            truth = members[~data.learning]
            search = data.describe(members, goal="search", recall=recall)
            hits = data.unseen_hits(search.query)
            found, needless, size = (
                found + (hits & truth).sum(),
                needless + (hits & ~truth).sum(),
                size + truth.sum(),
            )
            expected += search.expected.recall * truth.sum() if search.expected else 0
            lengths.append(len(search.terms))
            for name, baseline in BASELINES.items():
                steps = baseline(features, members[data.learning])
                curves[name] += [
                    np.bincount(steps[side], minlength=_STEPS + 1).cumsum() for side in (truth, ~truth)
                ]
    figures = {
        "recall": found / size,
        "expected recall": expected / size,
        "terms": np.mean(lengths),
        "needless hits": int(needless),
    }
    return figures | {name: int(np.interp(found, *curve)) for name, curve in curves.items()}
