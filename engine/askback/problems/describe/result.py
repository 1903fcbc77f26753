"""What `describe` returns."""

from dataclasses import dataclass, field
from math import sqrt
from typing import Any

from askback.errors import UsageError
from askback.problems.drawing import details_of, drawn
from askback.problems.measures import Fit
from askback_grammar.tree import Query

_Z = 1.96
MOST_SECTIONS = 50


@dataclass(frozen=True)
class Expected:
    """Figures on new documents, by cross-validating the whole search, with 95% intervals."""

    precision: float
    recall: float
    f1: float
    precision_interval: tuple[float, float]
    recall_interval: tuple[float, float]
    f1_interval: tuple[float, float]
    folds: int

    @classmethod
    def of(cls, folds: list[Fit]) -> "Expected":
        pooled = Fit.pooled(folds)
        # F1 is a function of the Jaccard index, which is a plain share.
        low, high = (
            2 * share / (1 + share)
            for share in _wilson(pooled.found, pooled.hits + pooled.size - pooled.found)
        )
        intervals = _wilson(pooled.found, pooled.hits), _wilson(pooled.found, pooled.size), (low, high)
        return cls(pooled.precision, pooled.recall, pooled.f1, *intervals, len(folds))


def _wilson(successes: float, trials: float) -> tuple[float, float]:
    if not trials:
        return 0.0, 1.0
    margin = _Z * sqrt(max(0, successes * (trials - successes) / trials) + _Z**2 / 4)
    low, high = ((successes + _Z**2 / 2 + side * margin) / (trials + _Z**2) for side in (-1, 1))
    return max(0.0, min(low, successes / trials)), min(1.0, max(high, successes / trials))


@dataclass(frozen=True)
class Alternative:
    query: Query
    terms: list[str]
    hits: int
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class Contribution:
    """What one term adds: the query's figures with it, less those without it."""

    term: str
    found: float
    extra: float
    f1: float


@drawn("description")
@dataclass(repr=False)
class Description:
    """`found` of the subset's `size` documents are among the `hits`, out of `documents` in all.

    `expected` is None where there are too few documents to hold some out, after Ctrl-C, and for the
    methods `cover` and `tree`. With `examples`, the `extra` documents are unjudged, not wrong.
    """

    query: Query
    cypher: str
    terms: list[str]
    precision: float
    recall: float
    f1: float
    pairwise_error: float
    hits: int
    found: int
    size: int
    documents: int
    goal: str
    method: str
    examples: bool
    expected: Expected | None
    contributions: list[Contribution]
    alternatives: list[Alternative]
    missed: list[str]
    extra: list[str]
    unknown: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    interrupted: bool = False

    def __repr__(self) -> str:
        figures = f"precision={self.precision:.3f}, recall={self.recall:.3f}, f1={self.f1:.3f}"
        return f"<Description {self.query} ({figures})>"

    def to_html(self) -> str:
        """The page that `--report` writes. It reads titles and the blocks' hits from the corpus."""
        from askback.problems.drawing.pages import page

        return page("description_report", result=self, details=_dossier(self))


@drawn("descriptions")
class Descriptions(dict[Any, Description]):
    """A description for each value of `field`, the commonest first."""

    field = "value"

    @property
    def notes(self) -> list[str]:
        return list(dict.fromkeys(note for description in self.values() for note in description.notes))

    def to_html(self) -> str:
        """The page that `--report` writes: a table of all values, and a section for each of the first."""
        from askback.problems.drawing.pages import page

        detailed = [(value, each, _dossier(each)) for value, each in list(self.items())[:MOST_SECTIONS]]
        return page("descriptions_report", result=self, detailed=detailed)


def _dossier(description: Description) -> object:
    if (dossier := details_of(description)) is None:
        raise UsageError("a copy of a description has no corpus to report on", "call to_html on the original")
    return dossier
