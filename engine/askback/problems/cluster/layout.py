"""The map: a disc for each cluster, near those that it resembles, with its children and documents inside."""

import numpy as np
from scipy.sparse import csr_array
from sklearn.utils.extmath import randomized_svd

from askback.language.token_stream import Array
from askback.problems.cluster.vectors import Space

_FILLED = 0.4  # the share of a parent's area that its children start from
_GAP = 1.08
_PUSHES = 100
_GOLDEN_ANGLE = np.pi * (3 - 5**0.5)


def discs(centres: Array, sizes: Array) -> tuple[Array, Array]:
    """Places and radii within the unit circle. Areas go with `sizes`, and discs are pushed apart."""
    radii = np.sqrt(_FILLED * sizes / sizes.sum())
    places = _plane(centres @ centres.T) * 0.6 + 0.01 * _spiral(len(sizes))
    for _ in range(_PUSHES):
        apart = places[:, None] - places
        distances = np.linalg.norm(apart, axis=2) + np.eye(len(sizes)) * 9
        overlap = (_GAP * (radii[:, None] + radii) - distances).clip(0)
        if overlap.max() < 1e-3:
            break
        places += (apart * (overlap / 2 / (distances + 1e-9))[:, :, None]).sum(axis=1)
    places -= ((places + radii[:, None]).max(axis=0) + (places - radii[:, None]).min(axis=0)) / 2
    reach = (np.linalg.norm(places, axis=1) + radii).max()
    return places / reach, radii / reach


def scatter(counts: csr_array) -> Array:
    """Places within the unit circle, along the two axes on which the documents differ most."""
    vectors = Space.of(counts).vectors(counts)
    places = 1e-3 * _spiral(counts.shape[0])  # copies would hide each other
    if min(vectors.shape) > 2:
        # The first axis is only what all have in common.
        places += randomized_svd(vectors, 3, random_state=0)[0][:, 1:]
    # A few outliers would squeeze all others into the middle, so distances from it are evened out.
    lengths = np.linalg.norm(places, axis=1)
    evened = np.sqrt(lengths.argsort(kind="stable").argsort() / len(lengths))
    spread: Array = places * (0.95 * evened / (lengths + 1e-12))[:, None]
    return spread


def _plane(products: Array) -> Array:
    """Classical scaling, to at most the unit circle."""
    centred = products - products.mean(axis=0) - products.mean(axis=1)[:, None] + products.mean()
    values, axes = np.linalg.eigh(centred.astype(np.float64))
    places = np.zeros((len(products), 2))
    places[:, : len(values[-2:])] = (axes[:, -2:] * np.sqrt(values[-2:].clip(0)))[:, ::-1]
    scaled: Array = places / (np.linalg.norm(places, axis=1).max() + 1e-9)
    return scaled


def _spiral(count: int) -> Array:
    turns = np.arange(count)
    places: Array = np.c_[np.cos(turns * _GOLDEN_ANGLE), np.sin(turns * _GOLDEN_ANGLE)]
    return places * np.sqrt((turns[:, None] + 1) / count)
