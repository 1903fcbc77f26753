"""What `evaluate` returns for a result and its reference."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from askback.problems.drawing import drawn
from askback.problems.entities.gold import Score
from askback.problems.measures import Fit


@drawn("scores")
@dataclass
class Scores:
    """`scores` are by measure, over `size` things of the reference. `parts` are by class, kind or predicate.

    `missed` is what the reference has and the result lacks, and `extra` the reverse.
    """

    kind: str
    scores: dict[str, float]
    size: int
    parts: list[Score] = field(default_factory=list)
    missed: list[str] = field(default_factory=list)
    extra: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def figures(fit: Fit | Score) -> dict[str, float]:
    return {"precision": fit.precision, "recall": fit.recall, "f1": fit.f1}


def pooled(parts: Collection[Score]) -> Fit:
    return Fit(*(sum(getattr(part, count) for part in parts) for count in ("correct", "found", "gold")))


def means(rows: list[dict[str, float]]) -> dict[str, float]:
    return {measure: sum(row[measure] for row in rows) / len(rows) for measure in rows[0]}


def several(names: str | Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(dict.fromkeys(names))
