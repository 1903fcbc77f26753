"""From the classes' scores to confidences and labels.

A logistic regression judges each of a document's likeliest classes by its score, its lead over the others,
its size, and the scores of the classes above it. It is fitted to scores from cross-validation.
"""

from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from askback.problems.classify.arrays import Array, f1
from askback.problems.classify.hierarchy import Hierarchy

# For each clue of `_clues`: its weight before any evidence, and how firmly that is held.
_PRIOR = np.array(
    [(0, 0.1), (1, 2), (0, 2), (0, 2), (2, 2), (0, 2), (0, 2), (0, 30), (0, 30), (0, 5), (0, 5)]
)
_MOST_PAIRS = 60_000
_LEAST_TO_TUNE = 100
_THRESHOLDS = (0.5, 0.45, 0.4, 0.35, 0.3, 0.25)
_LENIENCIES = (0, 3, 10, 30)
_SUREST = 0.999


class Shortlist(NamedTuple):
    """For each document, its likeliest classes and their confidences, the likeliest first."""

    classes: Array
    confidences: Array

    def among(self, truth: csr_array) -> Array:
        rows = np.repeat(np.arange(len(self.classes)), self.classes.shape[1])
        return truth[rows, self.classes.ravel()].reshape(self.classes.shape) > 0


@dataclass
class Judge:
    """With `many`, a class is given from `threshold` on. `leniency` lowers that for small classes."""

    sizes: list[int]
    length: int
    many: bool
    at_least_one: bool
    weights: list[float] = field(default_factory=lambda: _PRIOR[:, 0].tolist())
    threshold: float = 0.5
    leniency: float = 0

    def shortlist(self, scores: Array, hierarchy: Hierarchy) -> Shortlist:
        return self._judged(*self._clues(scores, hierarchy))

    def given(self, shortlist: Shortlist) -> Array:
        sizes = np.array(self.sizes)
        thresholds = (
            self.threshold * np.maximum(sizes / (sizes + self.leniency), 0.3) if self.many else sizes + 1
        )
        given: Array = shortlist.confidences >= thresholds[shortlist.classes]
        given[:, 0] |= self.at_least_one
        return given

    def fit(self, scores: Array, hierarchy: Hierarchy, truth: csr_array, fair: Array) -> Shortlist:
        """Only the `fair` documents count."""
        classes, clues = self._clues(scores, hierarchy)
        rows = np.flatnonzero(fair)[: _MOST_PAIRS // self.length]
        right = Shortlist(classes[rows], classes[rows]).among(truth[rows]) if len(rows) else np.zeros(0)
        self.weights = _logistic(clues[:, rows].reshape(len(clues), -1), right.ravel()).tolist()
        shortlist = self._judged(classes, clues)
        if self.many and len(rows) >= _LEAST_TO_TUNE:
            self._tune(Shortlist(*(each[fair] for each in shortlist)), truth[fair])
        return shortlist

    def _clues(self, scores: Array, hierarchy: Hierarchy) -> tuple[Array, Array]:
        own, broader = scores[:, : len(self.sizes)], scores[:, len(self.sizes) :]
        above = [(broader + 1) @ mean.T for mean in hierarchy.means] if hierarchy.names else []
        promise = own + above[0] / 4 if above else own
        classes = np.argpartition(-promise, self.length - 1, axis=1)[:, : self.length]
        classes = np.take_along_axis(
            classes, np.argsort(-np.take_along_axis(own, classes, 1), kind="stable"), 1
        )
        score = np.take_along_axis(own, classes, 1).clip(-3, 3)
        lead = score - score[:, :1]
        lead[:, 0] = score[:, 0] - (score[:, 1] if self.length > 1 else -score[:, 0])
        sizes = np.log(self.sizes, dtype=np.float32)
        size = (sizes - sizes.mean())[classes]
        near, far = [np.take_along_axis(each, classes, 1) for each in above] or [0 * score] * 2
        bends = [
            np.maximum(score + 0.5, 0),
            np.maximum(score, 0),
            lead,
            np.maximum(lead, 0),
            lead.clip(-0.5, 0.5),
        ]
        return classes, np.array(
            [np.ones_like(score), score, *bends, size, size * score, near, far], np.float32
        )

    def _judged(self, classes: Array, clues: Array) -> Shortlist:
        confidences = _chance(np.tensordot(np.array(self.weights, np.float32), clues, 1))
        if not self.many:
            # Where some classes are not on the list, they keep their part.
            total = confidences.sum(1, keepdims=True)
            confidences /= total if self.length == len(self.sizes) else np.maximum(total, 1)
        order = np.argsort(-confidences, kind="stable")
        ordered = np.take_along_axis(confidences, order, 1)
        return Shortlist(np.take_along_axis(classes, order, 1), np.minimum(ordered, _SUREST))

    def _tune(self, shortlist: Shortlist, truth: csr_array) -> None:
        right, wanted = shortlist.among(truth), truth.sum(0)

        def merit(setting: tuple[float, float]) -> float:
            self.threshold, self.leniency = setting
            given = self.given(shortlist)
            found, all_given = (
                np.bincount(shortlist.classes[m], minlength=len(wanted)) for m in (given & right, given)
            )
            micro = f1(found.sum(), all_given.sum(), wanted.sum())
            return float(micro + f1(found, all_given, wanted).mean() / 4)

        self.threshold, self.leniency = max(product(_THRESHOLDS, _LENIENCIES), key=merit)


def _chance(logits: Array) -> Array:
    return 1 / (1 + np.exp(-logits.clip(-30, 30)))


def _logistic(clues: Array, right: Array) -> Array:
    """Newton's method. scikit-learn can only pull weights towards 0, and few documents need a better guess."""
    start, firmness = _PRIOR.T
    clues = clues.astype(np.float64)

    def loss(weights: Array) -> float:
        logits = weights @ clues
        return float(np.logaddexp(0, logits).sum() - logits @ right + firmness @ (weights - start) ** 2 / 2)

    weights, least = start, loss(start)
    for _ in range(30):
        chance = _chance(weights @ clues)
        gradient = clues @ (chance - right) + firmness * (weights - start)
        step = np.linalg.solve((clues * (chance * (1 - chance))) @ clues.T + np.diag(firmness), gradient)
        while (reached := loss(weights - step)) > least + 1e-9:
            step /= 2
        weights, gain, least = weights - step, least - reached, reached
        if gain < 0.05:
            break
    return weights
