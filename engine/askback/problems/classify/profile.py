"""All that is needed to classify: weighted terms for each class, and how to read their scores."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from askback.problems.classify.arrays import Array
from askback.problems.classify.calibration import Judge, Shortlist
from askback.problems.classify.features import Space
from askback.problems.classify.hierarchy import Hierarchy
from askback.problems.classify.labels import Labels
from askback.problems.classify.results import ClassTerms, WeightedTerm

_CELLS_AT_ONCE = 10_000_000


@dataclass
class Profile:
    """`weights` has a row for each class, and then for each broader class. `examples` taught it."""

    classes: list[str]
    by: list[str]
    method: str
    languages: list[str]
    space: Space
    hierarchy: Hierarchy
    judge: Judge
    weights: csr_array
    bias: Array
    examples: Labels

    def shortlist(self, vectors: csr_array) -> Shortlist:
        by_term = self.weights.T.tocsr()
        if by_term.shape[0] * by_term.shape[1] <= _CELLS_AT_ONCE:
            by_term = by_term.toarray()
        step = max(1, _CELLS_AT_ONCE // len(self.bias))
        parts = [
            self.judge.shortlist(
                np.asarray(vectors[start : start + step] @ by_term + self.bias), self.hierarchy
            )
            for start in range(0, vectors.shape[0], step)
        ]
        shortlist = Shortlist(*map(np.concatenate, zip(*parts, strict=True)))
        if not self.judge.many:
            # Without a known term, only the sizes of the classes are evidence. They come largest first.
            blank, sizes = np.diff(vectors.indptr) == 0, np.array(self.judge.sizes)
            shortlist.classes[blank] = np.arange(self.judge.length)
            shortlist.confidences[blank] = sizes[: self.judge.length] / sizes.sum()
        return shortlist

    def named(self, shortlist: Shortlist, chosen: Array) -> list[dict[str, float]]:
        """The `chosen` classes of each document, with their confidences."""
        found: list[dict[str, float]] = [{} for _ in chosen]
        confidences = shortlist.confidences[chosen].astype(float).round(4).tolist()
        numbers = shortlist.classes[chosen].tolist()
        for row, number, confidence in zip(chosen.nonzero()[0].tolist(), numbers, confidences, strict=True):
            found[row][self.classes[number]] = confidence
        return found

    def terms(self, limit: int) -> list[ClassTerms]:
        spellings = self.space.spellings
        spelled = self.weights[:, : len(spellings)]

        def strongest(number: int, sign: int) -> list[WeightedTerm]:
            own = slice(*spelled.indptr[number : number + 2])
            columns, weights = spelled.indices[own], spelled.data[own]
            best = [
                place
                for place in np.argsort(-sign * weights, kind="stable")[:limit]
                if sign * weights[place] > 0
            ]
            return [
                WeightedTerm(spellings[columns[place]], round(float(weights[place]), 4)) for place in best
            ]

        return [
            ClassTerms(name, size, strongest(number, 1), strongest(number, -1))
            for number, (name, size) in enumerate(zip(self.classes, self.judge.sizes, strict=True))
        ]
