"""Finds groups among vectors: k-means on their first principal axes, finished on the vectors themselves."""

import warnings
from math import isqrt
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.extmath import randomized_svd

from askback.language.token_stream import Array
from askback.problems.cluster.neighbours import Neighbours
from askback.problems.cluster.vectors import sums

_TRIED = (*range(2, 11), 12, 14, 17, 20, 24, 30)
_DOCUMENTS_TO_CHOOSE_BY = 4000
_FEW = 200  # among so few documents, the nearest are often of another topic
_MOST_AXES = 100
_PATIENCE = 2
_CLEARLY_WORSE = 0.97
_ROUNDS_TO_COMPARE, _ROUNDS_TO_FINISH = 1, 10
_FINENESS, _COHESION, _OVERVIEW_FINENESS = 1 / 3, 0.25, 0.02
_DISTINCT, _DISTINCT_IF_LARGE = 0.82, 0.85  # two halves of a large corpus would tell little
_LARGE = 10_000


def find_centres(vectors: csr_array, k: int | None) -> Array:
    """Centres of length one: `k` of them, unless fewer documents differ. The rows must be in random order."""
    documents = vectors.shape[0]
    if min(vectors.shape) < 2 or k == 1:
        return _centres(vectors, np.zeros(documents, np.int64))
    sample = vectors[: max(_DOCUMENTS_TO_CHOOSE_BY, 20 * (k or 0))]
    if k is None:
        labels = _best_split(sample, _DISTINCT if documents < _LARGE else _DISTINCT_IF_LARGE)
    else:
        labels = _Splitter(sample, k).split(k, starts=10)
    centres = _centres(sample, labels)
    return _centres(vectors, _refined(vectors, nearest(vectors, centres), _ROUNDS_TO_FINISH))


def nearest(vectors: csr_array, centres: Array) -> Array:
    labels: Array = (vectors @ centres.T).argmax(axis=1)
    return labels


class _Splitter:
    """Splits the same vectors into any number of groups, up to `most`."""

    def __init__(self, vectors: csr_array, most: int) -> None:
        self.vectors = vectors
        self.neighbours = Neighbours(vectors) if vectors.shape[0] > _FEW else None
        axes = min(most + 1, _MOST_AXES, *vectors.shape)
        evened = _evened(vectors) if self.neighbours else vectors
        left, strengths, _ = randomized_svd(evened, axes, n_iter=3, random_state=0)
        self.coordinates = left * strengths

    def split(self, k: int, starts: int) -> Array:
        """k groups differ along about k axes. Later axes would only add noise."""
        points = _unit(self.coordinates[:, : k + 1])
        if self.neighbours:
            points = _unit(self.neighbours.blended(points, steps=2))
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)  # copies of one document make fewer clusters
            means = KMeans(min(k, len(points)), n_init=starts if k <= _MOST_AXES else 1, random_state=0)
            labels = _refined(self.vectors, means.fit_predict(points), _ROUNDS_TO_COMPARE)
        cosines = self.vectors @ _centres(self.vectors, labels).T
        if self.neighbours:
            cosines = self.neighbours.blended(cosines, steps=1)
        return np.unique(cosines.argmax(axis=1), return_inverse=True)[1]


class _Split(NamedTuple):
    """Its merit as a few `topics` and as an `overview`, and how far its groups stand `apart`, up to 1."""

    labels: Array
    topics: float
    overview: float
    apart: float

    @classmethod
    def of(cls, splitter: _Splitter, k: int) -> "_Split":
        labels = splitter.split(k, starts=3)
        cohesion, apart = splitter.neighbours.modularity(labels) if splitter.neighbours else (1.0, 1.0)
        groups = labels.max() + 1
        # Modularity overlooks small groups where there are many, so both merits are tilted towards more.
        topics = _modularity(splitter.vectors, labels) * groups**_FINENESS * cohesion**_COHESION
        return cls(labels, topics, cohesion * groups**_OVERVIEW_FINENESS, apart)


def _best_split(vectors: csr_array, distinct: float) -> Array:
    """The best topics, if they are `distinct`. Where topics shade into each other, finer groups say more."""
    documents = vectors.shape[0]
    most = min(_TRIED[-1], max(2, isqrt(documents), min(8, documents // 2)))
    splitter = _Splitter(vectors, most)
    splits: dict[int, _Split] = {}

    def best() -> int:
        return max(sorted(splits), key=lambda k: splits[k].topics)

    for k in (k for k in _TRIED if k <= most):
        splits[k] = _Split.of(splitter, k)
        leader, latest = splits[best()], [*splits.values()][-_PATIENCE:]
        if leader.apart >= distinct and all(each.topics < _CLEARLY_WORSE * leader.topics for each in latest):
            break
    if splits[best()].apart < distinct:
        return max(splits.values(), key=lambda split: split.overview).labels
    for k in {best() - 1, best() + 1}.intersection(range(2, most + 1)).difference(splits):
        splits[k] = _Split.of(splitter, k)
    return splits[best()].labels


def _modularity(vectors: csr_array, labels: Array) -> float:
    """Newman's, in the graph that joins all documents by their cosine, as a share of the most that k can reach."""
    sizes = np.bincount(labels)
    k, summed = len(sizes), sums(vectors, labels, len(sizes)).astype(np.float64)
    inner, degrees = (summed**2).sum(axis=1) - sizes, summed @ summed.sum(axis=0) - sizes
    if k < 2 or (total := degrees.sum()) < 1e-3:
        return 0.0
    modularity = (inner / total - (degrees / total) ** 2).sum()
    return float(modularity / (1 - 1 / k))


def _evened(vectors: csr_array) -> csr_array:
    """A document that is like many others weighs less, or a mass of routine ones would take all the axes."""
    likeness = np.maximum(vectors @ vectors.sum(axis=0) - 1, 0)
    weights = (likeness + 0.1 * likeness.mean() + 1e-6) ** -0.5
    data = vectors.data * np.repeat(weights, np.diff(vectors.indptr))
    return csr_array((data, vectors.indices, vectors.indptr), vectors.shape)


def _refined(vectors: csr_array, labels: Array, rounds: int) -> Array:
    """Spherical k-means, which scikit-learn lacks."""
    for _ in range(rounds):
        before, labels = labels, nearest(vectors, _centres(vectors, labels))
        if (before == labels).all():
            break
    return labels


def _centres(vectors: csr_array, labels: Array) -> Array:
    used, labels = np.unique(labels, return_inverse=True)
    return _unit(sums(vectors, labels, len(used)))


def _unit(rows: Array) -> Array:
    scaled: Array = rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-12)
    return scaled
