"""What stands between the braces of a query."""

from askback.errors import QueryError
from askback.language.ellipses.conjuncts import split
from askback.language.ellipses.coordinations import resolve_span
from askback.language.ellipses.syntax import Syntax
from askback.language.words import tokenize
from askback_grammar.emsee.expansion import expand
from askback_grammar.emsee.parser import check_length, check_size, is_expression, parse
from askback_grammar.errors import Span


def pattern_phrases(body: str) -> list[str]:
    """The phrases of `(B ⊕ T) * cells`, `B and T cells` or `B cells`. They depend on no corpus."""
    check_length(body)
    if is_expression(body):
        phrases = expand(parse(body))
    else:
        phrases = _of_english(body)
        check_size(body, len(phrases))
    if not all(map(tokenize, phrases)):
        raise QueryError(
            "the pattern stands for a phrase without words",
            "write it like {B and T cells} or {(B ⊕ T) * cells}",
            span=Span(0, len(body)),
            source=body,
        )
    return phrases


def _of_english(body: str) -> list[str]:
    # Commas alone make no list: "diabetes mellitus, type 2".
    if any(conjunct.before not in ("", ",") for conjunct in split(body, 0, len(body))) and (
        coordination := resolve_span(Syntax(body), 0, len(body), None)
    ):
        return coordination.expansions
    return [" ".join(body.split())]
