"""A linear-chain conditional random field: its training, and the probability of every span.

CRF libraries keep their models in binary files and give no probabilities of spans. Here a model is two arrays.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

_LONGEST_SPAN = 25


@njit(cache=True)
def _forward_backward(scores: Floats, transitions: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """Scaled so that alpha * beta is a label's probability, and a step multiplies by `moves` and `emitted`."""
    length, labels = scores.shape
    moves = np.exp(transitions)
    for label in range(2, labels, 2):  # a span goes on only where it has begun
        for before in range(labels):
            if before != label and before != label - 1:
                moves[before, label] = 0
    emitted, alpha, beta = np.empty((length, labels)), np.zeros((length, labels)), np.zeros((length, labels))
    for at in range(length):
        highest, total = scores[at].max(), 0.0
        for label in range(labels):
            emitted[at, label] = np.exp(max(scores[at, label] - highest, -200))
            reach = 0.0 if at else moves[0, label]
            for before in range(labels if at else 0):
                reach += alpha[at - 1, before] * moves[before, label]
            alpha[at, label] = reach * emitted[at, label]
            total += alpha[at, label]
        for label in range(labels):
            alpha[at, label] /= total
            emitted[at, label] /= total
    for at in range(length - 1, -1, -1):
        for label in range(labels):
            if at == length - 1:
                beta[at, label] = 1
                continue
            for after in range(labels):
                beta[at, label] += moves[label, after] * emitted[at + 1, after] * beta[at + 1, after]
    return alpha, beta, emitted, moves


@njit(cache=True)
def likely_spans(scores: Floats, transitions: Floats, least: float) -> list[tuple[float, int, int, int]]:
    """The probability, first token, last token and kind of each span that is at least so likely."""
    alpha, beta, emitted, moves = _forward_backward(scores, transitions)
    length, labels = scores.shape
    spans = []
    for first in range(length):
        for begin in range(1, labels, 2):
            mass, label = alpha[first, begin], begin
            for last in range(first, min(length, first + _LONGEST_SPAN)):
                reached = mass * beta[last, label]
                if reached < least:
                    break
                going_on = 0.0
                if last + 1 < length:
                    mass *= moves[label, begin + 1] * emitted[last + 1, begin + 1]
                    going_on = mass * beta[last + 1, begin + 1]
                if reached - going_on >= least:
                    spans.append((reached - going_on, first, last, begin // 2))
                label = begin + 1
    return spans


@njit(cache=True)
def train_epoch(
    starts: Integers,
    features: Integers,
    truth: Integers,
    sequences: Integers,
    weights: Floats,
    squares: Floats,
    rate: float,
    dropout: float,
    seed: int,
) -> None:
    """One pass of AdaGrad. Token t has features[starts[t]:starts[t + 1]]; a sequence is a range of tokens.

    The last rows of `weights` are the transitions. Dropout makes weak features learn what strong ones know,
    which is what counts for names that training never showed.
    """
    np.random.seed(seed)
    labels = weights.shape[1]
    chain = len(weights) - labels
    for sequence in np.random.permutation(len(sequences)):
        first, end = sequences[sequence]
        kept = np.random.random(starts[end] - starts[first]) >= dropout
        scores = np.zeros((end - first, labels))
        for token in range(first, end):
            for at in range(starts[token], starts[token + 1]):
                if kept[at - starts[first]]:
                    for label in range(labels):
                        scores[token - first, label] += weights[features[at], label] / (1 - dropout)
        alpha, beta, emitted, moves = _forward_backward(scores, weights[chain:])
        errors, chain_errors = alpha * beta, np.zeros((labels, labels))
        for token in range(first, end):
            row = token - first
            errors[row, truth[token]] -= 1
            if row:
                chain_errors[truth[token - 1], truth[token]] -= 1
                for before in range(labels):
                    for label in range(labels):
                        flow = alpha[row - 1, before] * moves[before, label]
                        chain_errors[before, label] += flow * emitted[row, label] * beta[row, label]
            for label in range(labels):
                if abs(errors[row, label]) > 1e-3:
                    for at in range(starts[token], starts[token + 1]):
                        if kept[at - starts[first]]:
                            _step(weights, squares, features[at], label, errors[row, label], rate)
        for before in range(labels):
            for label in range(labels):
                _step(weights, squares, chain + before, label, chain_errors[before, label], rate * 5)


@njit(cache=True, inline="always")
def _step(weights: Floats, squares: Floats, row: int, label: int, error: float, rate: float) -> None:
    squares[row, label] += error * error
    weights[row, label] -= rate * error / np.sqrt(squares[row, label])
