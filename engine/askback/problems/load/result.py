"""What a load did."""

from dataclasses import dataclass, field
from typing import Literal

from askback.problems.drawing import drawn
from askback.problems.routing.results import Match
from askback.records import Skipped

Outcome = Literal["new", "updated", "merged", "unchanged", "deleted"]


@drawn("load")
@dataclass
class LoadResult:
    """Every record that was `read` is counted once: from `new` to `deleted`, or among `skipped`.

    `dropped` are no records, but documents that a Cypher statement returns no longer.
    `matches` are what the routes found among the new documents.
    """

    read: int = 0
    new: int = 0
    updated: int = 0
    merged: int = 0
    unchanged: int = 0
    deleted: int = 0
    skipped: list[Skipped] = field(default_factory=list)
    dropped: int = 0
    matches: list[Match] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
