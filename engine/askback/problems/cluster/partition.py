"""Finds groups among vectors: k-means on their first principal axes, finished on the vectors themselves."""

import warnings
from math import isqrt, log10

import numpy as np
from scipy.sparse import csr_array
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from askback.language.token_stream import Array
from askback.problems.cluster.vectors import sums

_TRIED = (*range(2, 11), 12, 14, 17, 20, 24, 30)
_DOCUMENTS_TO_CHOOSE_BY = 4000
_MOST_AXES = 100
_PATIENCE = 3
_CLEARLY_WORSE = 0.95
_ROUNDS_TO_COMPARE, _ROUNDS_TO_FINISH = 3, 20
_FINENESS = 1 / 3
_LARGE, _FINER_PER_TENFOLD = 2000, 0.13  # two halves of a large corpus would tell little


def find_centres(vectors: csr_array, k: int | None) -> Array:
    """Centres of length one: `k` of them, unless fewer documents differ. The rows must be in random order."""
    if min(vectors.shape) < 2 or k == 1:
        labels = np.zeros(vectors.shape[0], np.int64)
        return _centres(vectors, labels)
    sample = vectors[: max(_DOCUMENTS_TO_CHOOSE_BY, 20 * (k or 0))]
    fineness = _FINENESS + _FINER_PER_TENFOLD * max(0, log10(vectors.shape[0] / _LARGE))
    labels = (
        _best_split(sample, fineness) if k is None else _split(sample, _on_axes(sample, k + 1), k, starts=10)
    )
    centres = _centres(sample, labels)
    return _centres(vectors, _refined(vectors, nearest(vectors, centres), _ROUNDS_TO_FINISH))


def nearest(vectors: csr_array, centres: Array) -> Array:
    labels: Array = (vectors @ centres.T).argmax(axis=1)
    return labels


def _best_split(vectors: csr_array, fineness: float) -> Array:
    """Modularity overlooks small groups where there are many, so `fineness` tilts it towards more."""
    documents = vectors.shape[0]
    most = min(_TRIED[-1], max(2, isqrt(documents), min(8, documents // 2)))
    coordinates = _on_axes(vectors, most + 1)
    splits: dict[int, Array] = {}
    merits: dict[int, float] = {}

    def attempt(k: int) -> None:
        splits[k] = _split(vectors, coordinates, k, starts=3)
        merits[k] = _modularity(vectors, splits[k]) * (splits[k].max() + 1) ** fineness

    for k in (k for k in _TRIED if k <= most):
        attempt(k)
        if max([*merits.values()][-_PATIENCE:]) < _CLEARLY_WORSE * max(merits.values()):
            break
    best = max(merits, key=merits.__getitem__)
    for k in {best - 1, best + 1}.intersection(range(2, most + 1)).difference(merits):
        attempt(k)
    return splits[max(sorted(merits), key=merits.__getitem__)]


def _modularity(vectors: csr_array, labels: Array) -> float:
    """Newman's, in the graph that joins all documents by their cosine, as a share of the most that k can reach."""
    sizes = np.bincount(labels)
    k, summed = len(sizes), sums(vectors, labels, len(sizes)).astype(np.float64)
    inner, degrees = (summed**2).sum(axis=1) - sizes, summed @ summed.sum(axis=0) - sizes
    if k < 2 or (total := degrees.sum()) < 1e-3:
        return 0.0
    modularity = (inner / total - (degrees / total) ** 2).sum()
    return float(modularity / (1 - 1 / k))


def _on_axes(vectors: csr_array, count: int) -> Array:
    count = min(count, _MOST_AXES, *vectors.shape)
    left, strengths, _ = randomized_svd(vectors, count, n_iter=3, random_state=0)
    coordinates: Array = left * strengths
    return coordinates


def _split(vectors: csr_array, coordinates: Array, k: int, starts: int) -> Array:
    """k groups differ along about k axes. Later axes would only add noise."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # copies of one document make fewer clusters
        means = KMeans(min(k, len(coordinates)), n_init=starts if k <= _MOST_AXES else 1, random_state=0)
        labels = means.fit_predict(normalize(coordinates[:, : k + 1]))
    return _refined(vectors, labels, _ROUNDS_TO_COMPARE)


def _refined(vectors: csr_array, labels: Array, rounds: int) -> Array:
    """Spherical k-means, which scikit-learn lacks. The labels that it returns have no gaps."""
    for _ in range(rounds):
        before, labels = labels, nearest(vectors, _centres(vectors, labels))
        if (before == labels).all():
            break
    return np.unique(labels, return_inverse=True)[1]


def _centres(vectors: csr_array, labels: Array) -> Array:
    used, labels = np.unique(labels, return_inverse=True)
    summed = sums(vectors, labels, len(used))
    centres: Array = summed / np.linalg.norm(summed, axis=1, keepdims=True)
    return centres
