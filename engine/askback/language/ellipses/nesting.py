"""Phrases with several conjunctions, as sums and products of simple lists."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from askback.language.ellipses.conjuncts import Conjunct
from askback.language.ellipses.ranker import best_reading
from askback.language.ellipses.readings import Reading
from askback.language.ellipses.syntax import Syntax
from askback_grammar.emsee.expansion import MAX_PHRASES
from askback_grammar.emsee.tree import Expression, Sum, product

if TYPE_CHECKING:
    from askback.language.ellipses.table import PhraseTable


def read(conjuncts: Sequence[Conjunct], syntax: Syntax, table: PhraseTable | None) -> Expression:
    pivot = next((n for n, conjunct in enumerate(conjuncts[:-1]) if conjunct.before not in ("", ",")), 0)
    if pivot:  # it ends one list and begins the next
        first = best_reading(conjuncts[: pivot + 1], syntax, table)
        second = best_reading(conjuncts[pivot:], syntax, table)
        if crossed := _crossed(first, second):
            return crossed
        if first.elliptical:
            beginning, others, end = second.parts()
            rest = (product(beginning, other) for other in others.terms[1:])
            return product(Sum((first.expression(), *rest)), end)
        if second.opening.kind != "none":
            return Sum((*first.parts()[1].terms[:-1], second.expression()))
    return best_reading(conjuncts, syntax, table).expression()


def _crossed(first: Reading, second: Reading) -> Expression | None:
    """`(Stat1 ⊕ Stat3) * (mRNA ⊕ protein) * levels`, where each list shares words of the other."""
    closing, opening = first.closing, second.opening
    if closing.kind not in ("space", "hyphen") or opening.kind != "space" or closing.at >= opening.at:
        return None
    if len(first.conjuncts) * len(second.conjuncts) > MAX_PHRASES:
        return None
    between = second.conjuncts[0].text[closing.at + 1 : opening.at].strip()
    return product(*first.parts()[:2], between, *second.parts()[1:])
