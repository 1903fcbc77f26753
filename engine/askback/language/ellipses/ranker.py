"""Chooses among the readings of one list of conjuncts."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from askback.language.ellipses.conjuncts import Conjunct
from askback.language.ellipses.features import Evidence, Side
from askback.language.ellipses.readings import Reading, closing_cuts, opening_cuts
from askback.language.ellipses.syntax import Syntax
from askback.language.ellipses.weights import score

if TYPE_CHECKING:
    from askback.language.ellipses.table import PhraseTable


def best_reading(conjuncts: Sequence[Conjunct], syntax: Syntax, table: PhraseTable | None) -> Reading:
    evidence = Evidence(conjuncts, syntax, table)
    openings = [(score("readings", s.features), s) for s in map(evidence.opening, opening_cuts(conjuncts))]
    closings = [(score("readings", s.features), s) for s in map(evidence.closing, closing_cuts(conjuncts))]
    scored = [
        (left + right + score("readings", evidence.balance(opening, closing)), opening.cut, closing.cut)
        for left, opening in openings
        for right, closing in closings
        if not _repeated(opening, closing) or opening.cut.kind == closing.cut.kind == "none"
    ]
    best, opening, closing = max(scored)
    return Reading(conjuncts, opening, closing, margin=best - scored[0][0])


def _repeated(opening: Side, closing: Side) -> bool:
    """Nobody sets a thing against itself: "IL-2 and IL-2 receptor" is no ellipsis."""
    return [own.written for own in opening.own] == [own.written for own in closing.own]
