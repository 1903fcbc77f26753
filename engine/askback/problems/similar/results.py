from dataclasses import dataclass

from askback.problems.drawing import drawn
from askback.problems.rank.results import Ranking


@drawn("ranking")
@dataclass
class Similar(Ranking):
    """`text` names the examples. Each hit's `keywords` are the terms that add most to its score.

    `yes` and `no` are the marked ids, and `unmarked` counts the documents that could have been hits.
    """

    yes: list[str]
    no: list[str]
    unmarked: int
    saved: str | None = None
    links: int | None = None


@dataclass(frozen=True)
class ReviewState:
    """`since_yes` counts the no marks after the last yes."""

    name: str
    yes: int
    no: int
    since_yes: int
    unmarked: int
