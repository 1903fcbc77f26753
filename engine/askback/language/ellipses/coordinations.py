"""The coordinations of a text, resolved."""

from __future__ import annotations

from dataclasses import dataclass
from math import exp
from typing import TYPE_CHECKING

from askback.language.ellipses.conjuncts import split
from askback.language.ellipses.nesting import read
from askback.language.ellipses.ranker import best_reading
from askback.language.ellipses.spans import Conjunction, conjunctions
from askback.language.ellipses.syntax import Syntax
from askback.language.ellipses.weights import score
from askback_grammar.emsee.expansion import expand_directly
from askback_grammar.emsee.tree import Expression, Sum, write

if TYPE_CHECKING:
    from spacy.tokens import Doc

    from askback.language.ellipses.table import PhraseTable

# Under a half, since the annotators marked mostly terms, and other noun phrases are wanted too.
LEAST_PROBABILITY = 0.4
LONGEST_CHAIN = 200  # characters


@dataclass
class Coordination:
    """`text` stands from `start` to `end`. Where it is not `elliptical`, it expands to its conjuncts."""

    start: int
    end: int
    text: str
    expression: str
    expansions: list[str]
    elliptical: bool


def find_coordinations(doc: Doc, table: PhraseTable | None) -> list[Coordination]:
    """The elliptical coordinations of a parsed text, in order."""
    syntax = Syntax.of(doc)
    found: list[Coordination] = []
    for conjunction in conjunctions(syntax):
        if not (span := conjunction.span()):
            continue
        new = _if_likely(conjunction, span, table)
        if found and span[0] < found[-1].end and span[1] - found[-1].start < LONGEST_CHAIN:
            both = resolve_span(syntax, min(span[0], found[-1].start), max(span[1], found[-1].end), table)
            # A list that multiplies the one before it counts, even where it is doubtful alone.
            if both and both.elliptical and (new or len(both.expansions) >= 2 * len(found[-1].expansions)):
                found[-1] = both
                continue
        if new:
            found.append(new)
    return found


def resolve_span(syntax: Syntax, start: int, end: int, table: PhraseTable | None) -> Coordination | None:
    """None where the span holds no coordination."""
    conjuncts = split(syntax.text, start, end)
    if len(conjuncts) < 2:
        return None
    return _coordination(syntax.text, start, end, read(conjuncts, syntax, table))


def _if_likely(
    conjunction: Conjunction, span: tuple[int, int], table: PhraseTable | None
) -> Coordination | None:
    syntax = conjunction.syntax
    one_phrase = _probability(score("confirmation", conjunction.confirmation(*span)))
    if one_phrase < LEAST_PROBABILITY or len(conjuncts := split(syntax.text, *span)) < 2:
        return None
    reading = best_reading(conjuncts, syntax, table)
    if not reading.elliptical or one_phrase * _probability(reading.margin) < LEAST_PROBABILITY:
        return None
    return _coordination(syntax.text, *span, reading.expression())


def _probability(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))


def _coordination(text: str, start: int, end: int, expression: Expression) -> Coordination:
    plain = isinstance(expression, Sum) and all(isinstance(term, str) for term in expression.terms)
    return Coordination(
        start, end, text[start:end], write(expression), expand_directly(expression), not plain
    )
