"""How well a set of hits fits a subset."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Fit:
    """`found` of the subset's `size` are among the `hits`. In a ranked subset both are sums of weights."""

    found: float
    hits: int
    size: float

    @classmethod
    def of(cls, hits: Collection[str], weights: Mapping[str, float]) -> "Fit":
        return cls(sum(weights.get(id, 0) for id in hits), len(hits), sum(weights.values()))

    @property
    def precision(self) -> float:
        return self.found / self.hits if self.hits else 0.0

    @property
    def recall(self) -> float:
        return self.found / self.size if self.size else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.found / (self.hits + self.size) if self.found else 0.0

    def pairwise_error(self, documents: int) -> float:
        """The mean of Dörpinghaus et al.'s err₁, over the pairs of documents with one or both in the subset.

        A pair errs where the query parts two members, or joins a member with an outsider.
        """
        missed, extra = self.size - self.found, self.hits - self.found
        outside = documents - self.size
        errors = self.found * missed + self.found * extra + missed * (outside - extra)
        pairs = self.size * (self.size - 1) / 2 + self.size * outside
        return min(1.0, errors / pairs) if pairs > 0 else 0.0
