"""How well a set of hits fits a subset, and given classes the true ones."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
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

    @classmethod
    def pooled(cls, fits: Collection["Fit"]) -> "Fit":
        return cls(
            sum(fit.found for fit in fits), sum(fit.hits for fit in fits), sum(fit.size for fit in fits)
        )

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


@dataclass(frozen=True)
class ClassFits:
    """Given classes against true ones. `by_class` has those of either side, the largest true class first."""

    by_class: dict[str, Fit]
    accuracy: float

    @classmethod
    def of(cls, given: Sequence[Collection[str]], truth: Sequence[Collection[str]]) -> "ClassFits":
        """Each has the classes of the same documents."""
        pairs = [(set(own), set(wanted)) for own, wanted in zip(given, truth, strict=True)]
        hits = Counter(name for own, _ in pairs for name in own)
        sizes = Counter(name for _, wanted in pairs for name in wanted)
        found = Counter(name for own, wanted in pairs for name in own & wanted)
        names = sorted(sizes | hits, key=lambda name: (-sizes[name], name))
        exact = sum(own == wanted for own, wanted in pairs)
        return cls(
            {name: Fit(found[name], hits[name], sizes[name]) for name in names}, exact / max(len(pairs), 1)
        )

    @property
    def micro(self) -> Fit:
        return Fit.pooled(self.by_class.values())

    @property
    def macro_f1(self) -> float:
        return sum(fit.f1 for fit in self.by_class.values()) / max(len(self.by_class), 1)
