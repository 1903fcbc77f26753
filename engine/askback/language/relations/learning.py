"""Learns each relation that gold annotations have, from the pairs that they relate and those that they do not."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from askback.language.entities.hierarchy import Hierarchy
from askback.language.relations.examples import Example, signatures
from askback.language.relations.model import RelationModel, record_features, record_keys
from askback.language.relations.pairs import Pair, Reading
from askback.language.relations.stated import statements

LEAST_EXAMPLES = 5
_FOLDS = 5
_INVERSE_PENALTY = 0.3
# Few examples are held back less, or nothing would be learned from them.
_USUAL_PAIRS = 1000
_NEGLIGIBLE = 0.002


def learn(examples: Sequence[Example], hierarchy: Hierarchy) -> list[RelationModel]:
    """A relation is left out if it has too few examples, for or against."""
    readings = [
        Reading(tree, mentions, statements(tree, mentions), hierarchy) for tree, mentions, _ in examples
    ]
    models = []
    for predicate, kinds in signatures(examples):
        cases = [
            (number, pair, (pair.subject, predicate, pair.object) in example.relations)
            for number, (example, reading) in enumerate(zip(examples, readings, strict=True))
            for pair in reading.pairs(kinds)
        ]
        related = sum(is_related for _, _, is_related in cases)
        if min(related, len(cases) - related) >= LEAST_EXAMPLES:
            models.append(_model(predicate, kinds, cases))
    return models


def _model(predicate: str, kinds: list[Sequence[str]], cases: list[tuple[int, Pair, bool]]) -> RelationModel:
    seen: Counter[object] = Counter()
    related: Counter[object] = Counter()
    for number, pair, is_related in cases:
        keys = [*record_keys(pair), *((key, number) for key in record_keys(pair))]
        seen.update(keys)
        related.update(keys if is_related else ())
    # A pair's record leaves out its own document, as it will for a new one.
    rows = [
        pair.features
        | record_features(
            [(related[k] - related[k, number], seen[k] - seen[k, number]) for k in record_keys(pair)]
        )
        for number, pair, _ in cases
    ]
    names = DictVectorizer()
    table, truth = names.fit_transform(rows), np.array([is_related for _, _, is_related in cases])
    # liblinear takes no wider indices.
    table.indices, table.indptr = table.indices.astype(np.int32), table.indptr.astype(np.int32)
    fitted = _fitted(table, truth)
    weights = zip(names.feature_names_, fitted.coef_[0].round(4).tolist(), strict=True)
    return RelationModel(
        predicate,
        kinds,
        {name: weight for name, weight in weights if abs(weight) >= _NEGLIGIBLE},
        float(fitted.intercept_[0]),
        _threshold(table, truth, np.array([number for number, _, _ in cases]) % _FOLDS),
        {key: (related[key], count) for key, count in seen.items() if isinstance(key, str)},
    )


def _fitted(table: Any, truth: Any) -> LogisticRegression:
    strength = _INVERSE_PENALTY * max(1, _USUAL_PAIRS / len(truth))
    return LogisticRegression(C=strength, solver="liblinear", random_state=0).fit(table, truth)


def _threshold(table: Any, truth: Any, folds: Any) -> float:
    """Half the best F1 of cross-validation: the optimum for true probabilities (Lipton et al., 2014).

    It varies less than the cut that happened to be best.
    """
    probabilities = np.zeros(len(truth))
    for fold in np.unique(folds):
        held = folds == fold
        if len(np.unique(truth[~held])) < 2:
            return 0.5
        probabilities[held] = _fitted(table[~held], truth[~held]).predict_proba(table[held])[:, 1]
    hits = truth[np.argsort(-probabilities)].cumsum()
    return round(float((hits / (np.arange(1, len(truth) + 1) + truth.sum())).max()), 3)
