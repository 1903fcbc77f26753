"""The coordinations of a text, resolved."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from askback.language.ellipses.conjuncts import split
from askback.language.ellipses.nesting import read
from askback.language.ellipses.spans import nominal_spans
from askback.language.ellipses.syntax import Syntax
from askback_grammar.emsee.expansion import expand
from askback_grammar.emsee.tree import Sum, write

if TYPE_CHECKING:
    from spacy.tokens import Doc

    from askback.language.ellipses.table import PhraseTable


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
    syntax = Syntax(doc.text, doc)
    found: list[Coordination] = []
    for start, end in nominal_spans(syntax):
        coordination = resolve_span(syntax, start, end, table)
        if not coordination or not coordination.elliptical:
            continue
        if found and start < found[-1].end and end - found[-1].start < _LONGEST_CHAIN:
            both = resolve_span(syntax, min(start, found[-1].start), max(end, found[-1].end), table)
            if both and both.elliptical:
                found[-1] = both
                continue
        found.append(coordination)
    return found


_LONGEST_CHAIN = 200


def resolve_span(syntax: Syntax, start: int, end: int, table: PhraseTable | None) -> Coordination | None:
    """None where the span holds no coordination."""
    conjuncts = split(syntax.text, start, end)
    if len(conjuncts) < 2:
        return None
    expression = read(conjuncts, syntax, table)
    plain = isinstance(expression, Sum) and all(isinstance(term, str) for term in expression.terms)
    return Coordination(start, end, syntax.text[start:end], write(expression), expand(expression), not plain)
