"""The inner loops of the SVM and of Winnow. They learn all classes in one walk over the documents.

Documents are the rows of a CSR matrix, given as its three arrays. `signs` and `weights` have a column for
each class, so the scores of all classes cost one read of each term. The last row of `weights` is the bias.
"""

import numpy as np

from askback.problems.compiled import Array, compiled

BIAS_TERM = 0.5  # the value of the term that every document has


@compiled
def _score(terms: Array, values: Array, weights: Array, scores: Array) -> None:
    for column in range(len(scores)):
        scores[column] = BIAS_TERM * weights[-1, column]
    for place in range(len(terms)):
        row, value = weights[terms[place]], values[place]
        for column in range(len(scores)):
            scores[column] += value * row[column]


@compiled
def svm_pass(
    ends: Array,
    columns: Array,
    data: Array,
    order: Array,
    signs: Array,
    emphasis: Array,
    cost: float,
    duals: Array,
    weights: Array,
) -> float:
    """Dual coordinate descent on the squared hinge loss. Returns the mean size of the steps.

    For each class, the square of a term's value is multiplied by its `emphasis`.
    """
    scores = np.empty(signs.shape[1], np.float32)
    slack = 0.5 / cost
    moved, steps = 0.0, 0
    for document in order:
        terms, values = (
            columns[ends[document] : ends[document + 1]],
            data[ends[document] : ends[document + 1]],
        )
        _score(terms, values, weights, scores)
        for column in range(len(scores)):
            sign, dual = signs[document, column], duals[document, column]
            gradient = sign * scores[column] - 1 + slack * dual
            if gradient >= 0 and dual == 0:
                continue
            curvature = slack + BIAS_TERM**2
            for place in range(len(terms)):
                curvature += values[place] * values[place] * emphasis[terms[place], column]
            step = max(-dual, -gradient / curvature)
            duals[document, column] = dual + step
            signed = np.float32(step * sign)
            for place in range(len(terms)):
                weights[terms[place], column] += signed * values[place] * emphasis[terms[place], column]
            weights[-1, column] += signed * BIAS_TERM
            moved += abs(step) * curvature
            steps += 1
    return moved / max(steps, 1)


@compiled
def winnow_pass(
    ends: Array,
    columns: Array,
    data: Array,
    order: Array,
    signs: Array,
    rate: float,
    gains: Array,
    weights: Array,
) -> None:
    """Balanced Winnow with a margin. A term's weight is its gain less the gain's inverse."""
    scores = np.empty(signs.shape[1], np.float32)
    for document in order:
        terms, values = (
            columns[ends[document] : ends[document + 1]],
            data[ends[document] : ends[document + 1]],
        )
        _score(terms, values, weights, scores)
        for column in range(len(scores)):
            sign = signs[document, column]
            if sign * scores[column] >= 1:
                continue
            for place in range(len(terms) + 1):
                term, value = (terms[place], values[place]) if place < len(terms) else (-1, 0.2 * BIAS_TERM)
                gain = min(max(gains[term, column] * np.exp(rate * sign * value), 1e-3), 1e3)
                gains[term, column] = gain
                weights[term, column] = gain - 1 / gain
