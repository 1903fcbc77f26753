"""Closer looks at the best documents. Each changes their scores in place, and keeps them ahead of the rest."""

import numpy as np
from scipy.sparse import csc_array

from askback.language.token_stream import Array
from askback.problems.rank.index import Index, Weights
from askback.problems.rank.models import Bm25
from askback.problems.rank.pool import Pool

REWARDED = 30
TITLE_REWARD = 0.1
PROXIMITY_REWARD = 0.2
PROXIMITY_WIDTH = 5

SMOOTHED = 200
NEIGHBOURS = 5
NEIGHBOURS_SHARE = 0.4
LEAST_KEPT = 0.8  # the one right answer often has no neighbour that fits the query


def reward_titles(index: Index, query: Weights, scores: Array) -> None:
    pool = Pool(index, index.best(scores, REWARDED))
    positions, slots = pool.occurrences(np.array(list(query), np.int64))
    in_title = pool.zones(positions) % 2 == 0
    found = np.zeros((len(pool.rows), len(query)))
    found[pool.owners[positions[in_title]], slots[in_title]] = 1
    scores[pool.rows] += TITLE_REWARD * found @ _importance(index, query)


def reward_proximity(index: Index, query: Weights, scores: Array) -> None:
    """A term counts again where it lies in the wrapper of another: the narrower that is, the more."""
    pool = Pool(index, index.best(scores, REWARDED))
    positions, slots = pool.occurrences(np.array(list(query), np.int64))
    gaps = np.diff(positions)
    close = (np.diff(slots) != 0) & (np.diff(pool.zones(positions)) == 0) & (gaps <= PROXIMITY_WIDTH)
    counts = np.zeros((len(pool.rows), len(query)))
    for side in (slice(1, None), slice(None, -1)):
        np.add.at(counts, (pool.owners[positions[side]], slots[side]), close / gaps)
    saturated = Bm25().saturated(counts, index.lengths[pool.rows, None] / index.mean_length)
    scores[pool.rows] += PROXIMITY_REWARD * saturated @ _importance(index, query)


def smooth(index: Index, scores: Array) -> None:
    """Like documents tend to be relevant together, so each score moves towards those of its neighbours."""
    rows = index.best(scores, SMOOTHED + 1)
    rows, floor = (rows[:-1], scores[rows[-1]]) if len(rows) > SMOOTHED else (rows, 0)
    if len(rows) <= 2 * NEIGHBOURS:  # among so few, the nearest need not be near
        return
    likeness = _cosines(Pool(index, rows))
    likeness *= likeness >= np.partition(likeness, -NEIGHBOURS)[:, -NEIGHBOURS, None]
    likeness *= likeness
    own = scores[rows] - floor
    borrowed = (likeness * own).sum(axis=1) / np.maximum(likeness.sum(axis=1), 1e-9)
    scores[rows] = floor + np.maximum(own + NEIGHBOURS_SHARE * (borrowed - own), LEAST_KEPT * own)


def _importance(index: Index, query: Weights) -> Array:
    return np.array(list(query.values())) * index.idf[list(query)]


def _cosines(pool: Pool) -> Array:
    """Of the TF-IDF vectors of every two documents; 0 for a document and itself."""
    terms, owners, counts = pool.bags
    values = (1 + np.log(counts, dtype=np.float32)) * pool.index.idf.take(terms)
    values /= np.sqrt(np.bincount(owners, values * values), dtype=np.float32).take(owners)
    # Only terms that two documents share get a column.
    repeats = np.zeros(len(terms) + 1, bool)
    repeats[1:-1] = terms[1:] == terms[:-1]
    shared = np.flatnonzero(repeats[:-1] | repeats[1:])
    starts = np.append(np.flatnonzero(~repeats[shared]), len(shared)).astype(np.int32)
    matrix = (values[shared], owners[shared].astype(np.int32), starts)
    vectors = csc_array(matrix, (len(pool.rows), len(starts) - 1))
    # Not BLAS: its threads wait for each other a hundred times as long as this takes.
    cosines: Array = vectors @ vectors.toarray(order="F").T
    np.fill_diagonal(cosines, 0)
    return cosines
