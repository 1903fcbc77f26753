"""What a user may ask of `describe`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from askback.errors import UsageError
from askback.problems.wording import listed

GOALS = ("label", "search")
METHODS = ("best", "cover", "tree")
SOURCES = ("words", "phrases", "entities", "tags", "fields", "frames")
IN_THE_TEXT = ("words", "phrases", "entities")
MOST_TERMS = 100
_DEFAULT_TERMS = {"label": 10, "search": 40}
_DEFAULT_RECALL = 0.95
_RECALL_OF_A_LABEL_FROM_EXAMPLES = 0.75


@dataclass
class Options:
    goal: str = "label"
    method: str = "best"
    terms: int | None = None
    recall: float | None = None
    using: Any = None
    keep: Any = ()
    ban: Any = ()
    no_not: bool = False
    allow_not: bool = False
    examples: bool = False
    from_: Any = None

    def __post_init__(self) -> None:
        self.keep, self.ban = _several(self.keep), _several(self.ban)
        if self.using is not None:
            self.using = [
                name.strip().lower()
                for part in _several(self.using)
                for name in part.split(",")
                if name.strip()
            ]
        for option, given, known in (
            ("goal", [self.goal], GOALS),
            ("method", [self.method], METHODS),
            ("using", self.using or (), SOURCES),
        ):
            if unknown := [name for name in given if name not in known]:
                raise UsageError(f"{option} cannot be {unknown[0]!r}", f"choose from {listed(known)}")
        if self.using == []:
            raise UsageError("using names nothing", f"choose from {listed(SOURCES)}")
        if self.terms is not None and not (1 <= self.terms <= MOST_TERMS and self.terms == int(self.terms)):
            raise UsageError(f"a query cannot have {self.terms} terms", f"ask for 1 to {MOST_TERMS}")
        if self.recall is not None and not 0 < self.recall <= 1:
            raise UsageError(
                f"recall cannot be {self.recall}", "give a share above 0 and up to 1, such as 0.95"
            )
        if self.recall is not None and self.goal == "label" and not self.examples:
            raise UsageError("a label has no recall to reach", "add --goal search, or leave --recall out")
        if self.no_not and self.allow_not:
            raise UsageError("NOT is both forbidden and allowed", "give one of --no-not and --allow-not")
        if len(self.keep) > self.longest:
            raise UsageError(
                f"{len(self.keep)} terms cannot be kept in a query of {self.longest}", "raise --terms"
            )
        if self.method != "best" and (self.goal != "label" or self.keep or self.from_ or self.examples):
            raise UsageError(
                f"the {self.method} method takes no --goal, --keep, --from or --examples", "use --method best"
            )

    @property
    def longest(self) -> int:
        return int(self.terms or _DEFAULT_TERMS[self.goal])

    @property
    def wanted_recall(self) -> float | None:
        """None where the aim is F1. Against unjudged documents it cannot be, so examples aim at a recall too."""
        if self.goal == "search":
            return self.recall or _DEFAULT_RECALL
        return (self.recall or _RECALL_OF_A_LABEL_FROM_EXAMPLES) if self.examples else None

    @property
    def negation(self) -> bool:
        return self.allow_not or (self.wanted_recall is None and not self.no_not)

    @property
    def sources(self) -> list[str]:
        return sorted(set(self.using or (*IN_THE_TEXT, *(["tags"] if self.goal == "search" else []))))


def _several(given: Any) -> list[Any]:
    return (
        list(given)
        if isinstance(given, Iterable) and not isinstance(given, str)
        else [given]
        if given
        else []
    )
