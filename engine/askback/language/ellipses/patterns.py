"""What stands between the braces of a query."""

from askback.errors import QueryError
from askback.language.ellipses.coordinations import resolve_span
from askback.language.ellipses.syntax import Syntax
from askback.language.words import tokenize
from askback_grammar.emsee.expansion import expand
from askback_grammar.emsee.parser import check_length, is_expression, parse
from askback_grammar.errors import Span


def pattern_phrases(body: str) -> list[str]:
    """The phrases of `(B ⊕ T) * cells`, `B and T cells` or `B cells`. They depend on no corpus."""
    check_length(body)
    if is_expression(body):
        phrases = expand(parse(body))
    else:
        coordination = resolve_span(Syntax(body), 0, len(body), None)
        phrases = coordination.expansions if coordination else [" ".join(body.split())]
    if not all(map(tokenize, phrases)):
        raise QueryError(
            "the pattern stands for a phrase without words",
            "write it like {B and T cells} or {(B ⊕ T) * cells}",
            span=Span(0, len(body)),
            source=body,
        )
    return phrases
