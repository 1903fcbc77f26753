"""The graph that joins each document to those most like it."""

import numpy as np
from scipy.sparse import csr_array
from sklearn.preprocessing import normalize

from askback.problems.compiled import Array, compiled

_MOST = 10
_DOCUMENTS_PER_NEIGHBOUR = 50
_COMMON = 300  # a term in more documents says little of any pair, and would take most of the time


class Neighbours:
    def __init__(self, vectors: csr_array) -> None:
        documents = vectors.shape[0]
        count = min(_MOST, max(1, documents // _DOCUMENTS_PER_NEIGHBOUR))
        nearest, cosines = _nearest(_arrays(vectors), _arrays(vectors.tocsc()), count)
        found = cosines > 0
        self.sources, self.targets = np.nonzero(found)[0], nearest[found]
        graph = csr_array((cosines[found], (self.sources, self.targets)), (documents, documents))
        self.means = normalize(graph + graph.T, "l1")

    def blended(self, rows: Array, steps: int) -> Array:
        """Each document's row, plus the mean of its neighbours', plus that of theirs, and so on."""
        total = rows
        for _ in range(steps):
            total = rows + self.means @ total
        return total

    def modularity(self, labels: Array) -> tuple[float, float]:
        """The share of links within groups, less that by chance. Then the same as a share of the most possible."""
        if not (links := len(self.sources)):
            return 0.0, 1.0
        sources, targets, groups = labels[self.sources], labels[self.targets], labels.max() + 1
        chance = np.bincount(sources, minlength=groups) @ np.bincount(targets, minlength=groups) / links**2
        excess = max(0.0, float((sources == targets).mean() - chance))
        return excess, excess / (1 - chance) if chance < 1 else 1.0


def _arrays(matrix: csr_array) -> tuple[Array, Array, Array]:
    """Always of the same types, so that the loop is compiled once."""
    return matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32), matrix.data.astype(np.float32)


@compiled
def _nearest(
    rows: tuple[Array, Array, Array], columns: tuple[Array, Array, Array], count: int
) -> tuple[Array, Array]:
    (starts, terms, weights), (term_starts, documents, term_weights) = rows, columns
    size = len(starts) - 1
    nearest, cosines = np.zeros((size, count), np.int32), np.zeros((size, count), np.float32)
    sums = np.zeros(size, np.float32)
    for row in range(size):
        for entry in range(starts[row], starts[row + 1]):
            first, last = term_starts[terms[entry]], term_starts[terms[entry] + 1]
            if last - first <= _COMMON:
                for posting in range(first, last):
                    sums[documents[posting]] += weights[entry] * term_weights[posting]
        sums[row] = 0
        weakest = 0
        for other in range(size):
            if sums[other] > cosines[row, weakest]:
                nearest[row, weakest], cosines[row, weakest] = other, sums[other]
                for place in range(count):
                    if cosines[row, place] < cosines[row, weakest]:
                        weakest = place
            sums[other] = 0
    return nearest, cosines
