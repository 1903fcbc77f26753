"""Gold files, and scores against them."""

import os
from collections.abc import Hashable, Sequence, Set
from dataclasses import dataclass

from askback.errors import UsageError
from askback.paths import user_path
from askback.problems.measures import Fit
from askback.problems.wording import counted
from askback.records import Annotated

GoldFile = str | os.PathLike[str]


@dataclass(frozen=True)
class Score:
    """Of those `found`, `correct` are among the `gold`."""

    name: str
    measure: str
    precision: float
    recall: float
    f1: float
    correct: int
    found: int
    gold: int

    @classmethod
    def of(cls, name: str, measure: str, found: Set[Hashable], gold: Set[Hashable]) -> "Score":
        fit = Fit(correct := len(found & gold), len(found), len(gold))
        return cls(name, measure, fit.precision, fit.recall, fit.f1, correct, len(found), len(gold))


def gold_documents(file: GoldFile | None, notes: list[str]) -> list[Annotated]:
    from askback.formats.gold import read_gold

    if file is None:
        return []
    if not isinstance(file, str | os.PathLike):
        raise UsageError(
            f"gold annotations come as a file, not as a {type(file).__name__}",
            "give the path of a PubTator or BioC file",
        )
    gold = read_gold(user_path(file))
    if gold.skipped:
        first = gold.skipped[0]
        notes.append(
            f"left out {counted(len(gold.skipped), 'annotation')} of {first.file}; "
            f"the first is at line {first.line}: {first.reason}"
        )
    return gold.documents


def overlap_notes(learned: Sequence[Annotated], scored: Sequence[Annotated]) -> list[str]:
    shared = {document.text for document in learned} & {document.text for document in scored}
    return [
        f"{counted(len(shared), 'document')} served both to learn and to score, which flatters the score"
    ] * bool(shared)
