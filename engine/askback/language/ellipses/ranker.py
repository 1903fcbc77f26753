"""Chooses among the readings of one list of conjuncts."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from askback.language.ellipses.conjuncts import Conjunct
from askback.language.ellipses.features import Evidence
from askback.language.ellipses.readings import Reading, closing_cuts, opening_cuts
from askback.language.ellipses.syntax import Syntax
from askback.language.ellipses.weights import score

if TYPE_CHECKING:
    from askback.language.ellipses.table import PhraseTable


def best_reading(conjuncts: Sequence[Conjunct], syntax: Syntax, table: PhraseTable | None) -> Reading:
    evidence = Evidence(conjuncts, syntax, table)
    openings = [(score("readings", s.features), s) for s in map(evidence.opening, opening_cuts(conjuncts))]
    closings = [(score("readings", s.features), s) for s in map(evidence.closing, closing_cuts(conjuncts))]
    _, opening, closing = max(
        (left + right + score("readings", evidence.balance(opening, closing)), opening.cut, closing.cut)
        for left, opening in openings
        for right, closing in closings
    )
    return Reading(conjuncts, opening, closing)
