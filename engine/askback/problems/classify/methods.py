"""Four ways to weigh terms. Each sets a class against the rest, and scores its own near 1 and others near -1."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from askback.problems.classify.arrays import Array

_MOST_PASSES = 30
_SETTLED = 0.03
_EMPHASIS = 0.75  # the share of a term's strength that follows from its correlation with the class
_LARGE_CLASS = 0.17  # of the documents: it needs no emphasis
_WINNOW_PASSES = 6
_WINNOW_RATE = 0.5
_SMOOTHING = 0.01

# A row for each term and a column for each class; and each class's bias.
Linear = tuple[Array, Array]


@dataclass(frozen=True)
class Lesson:
    """`truth` has a Boolean column for each class. The first `counted` columns of `vectors` are no embedding's."""

    vectors: csr_array
    truth: Array
    counted: int
    cost: float

    def sums(self, values: Array) -> Array:
        """Of each term's `values`, within each class."""
        matrix = csr_array((values, self.vectors.indices, self.vectors.indptr), self.vectors.shape)
        members = csr_array(self.truth.T, dtype=np.float32)
        return np.ascontiguousarray((members @ matrix).toarray().T)

    def totals(self, values: Array) -> Array:
        return np.bincount(self.vectors.indices, values, self.vectors.shape[1]).astype(np.float32)[:, None]

    @property
    def sizes(self) -> Array:
        return self.truth.sum(0, dtype=np.float32)

    @property
    def arrays(self) -> tuple[Array, Array, Array]:
        """Always of the same types, so that the loops are compiled once."""
        matrix = self.vectors
        return matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32, copy=False), matrix.data

    @property
    def signs(self) -> Array:
        return np.ascontiguousarray(self.truth, np.int8) * np.int8(2) - np.int8(1)

    def filled(self, value: float) -> Array:
        return np.full((self.vectors.shape[1] + 1, self.truth.shape[1]), value, np.float32)


def svm(lesson: Lesson) -> Linear:
    from askback.problems.classify.loops import BIAS_TERM, svm_pass

    arrays, signs, emphasis = lesson.arrays, lesson.signs, _emphasis(lesson)
    weights, duals = lesson.filled(0), np.zeros(signs.shape, np.float32)
    random = np.random.default_rng(0)
    for _ in range(_MOST_PASSES):
        order = random.permutation(len(signs))
        if svm_pass(*arrays, order, signs, emphasis, lesson.cost, duals, weights) < _SETTLED:
            break
    return weights[:-1], weights[-1] * BIAS_TERM


def _emphasis(lesson: Lesson) -> Array:
    """Terms that go with a class weigh more in it, which is what lets a small class be learned."""
    ones = np.ones_like(lesson.vectors.data)
    documents, sizes = len(lesson.truth), lesson.sizes
    having, within = lesson.totals(ones), lesson.sums(ones)
    correlation = within - having * (sizes / documents)
    np.abs(correlation, out=correlation)
    correlation /= np.sqrt(having * (documents - having + 1) + 1)
    energy = lesson.sums(lesson.vectors.data**2)[: lesson.counted]
    usual = np.einsum("tc,tc->c", correlation[: lesson.counted], energy) / (energy.sum(0) + 1e-9)
    share = _EMPHASIS * np.maximum(1 - (sizes / documents / _LARGE_CLASS) ** 2, 0)
    correlation *= share / (usual + 1e-9)
    correlation += 1 - share
    correlation[lesson.counted :] = 1
    return correlation


def winnow(lesson: Lesson) -> Linear:
    from askback.problems.classify.loops import BIAS_TERM, winnow_pass

    arrays, signs = lesson.arrays, lesson.signs
    weights, gains, total = lesson.filled(0), lesson.filled(1), lesson.filled(0)
    random = np.random.default_rng(0)
    for _ in range(_WINNOW_PASSES):
        winnow_pass(*arrays, random.permutation(len(signs)), signs, _WINNOW_RATE, gains, weights)
        total += weights
    return _scaled(lesson, total[:-1], total[-1] * BIAS_TERM)


def rocchio(lesson: Lesson) -> Linear:
    """The class's centroid, less that of the other documents."""
    inside, sizes = lesson.sums(lesson.vectors.data), lesson.sizes
    outside = lesson.totals(lesson.vectors.data) - inside
    weights = inside / np.maximum(sizes, 1) - outside / np.maximum(len(lesson.truth) - sizes, 1)
    return _scaled(lesson, weights, np.zeros_like(sizes))


def bayes(lesson: Lesson) -> Linear:
    """Multinomial, on weighted counts. Both sides are smoothed in proportion, or a small class would get all rare terms."""
    inside = lesson.sums(lesson.vectors.data)
    outside = np.maximum(lesson.totals(lesson.vectors.data) - inside, 0)
    floor = np.float32(_SMOOTHING * 10 / max(len(inside), 1))
    weights = np.log(inside / (inside.sum(0) + 1e-9) + floor) - np.log(
        outside / (outside.sum(0) + 1e-9) + floor
    )
    return _scaled(lesson, weights, np.zeros_like(lesson.sizes))


def _scaled(lesson: Lesson, weights: Array, bias: Array) -> Linear:
    """So that the classes' scores can be compared."""
    scores, sizes = lesson.vectors @ weights + bias, lesson.sizes
    own = (scores * lesson.truth).sum(0) / np.maximum(sizes, 1)
    other = (scores * ~lesson.truth).sum(0) / np.maximum(len(scores) - sizes, 1)
    scale = np.where((sizes > 0) & (own > other), 2 / np.maximum(own - other, 1e-6), 0).astype(np.float32)
    return weights * scale, (bias - other) * scale - 1


METHODS: dict[str, Callable[[Lesson], Linear]] = {
    "svm": svm,
    "rocchio": rocchio,
    "bayes": bayes,
    "winnow": winnow,
}
