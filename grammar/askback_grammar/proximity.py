"""Builds `Near` from the sides that people write, in any dialect."""

from askback_grammar.errors import QueryError, Span
from askback_grammar.limits import MAX_NEAR_DISTANCE, Gauge, check_terms
from askback_grammar.tree import (
    And,
    Concept,
    Frame,
    Near,
    Not,
    Or,
    Pattern,
    Query,
    Range,
    SavedSet,
    all_of,
    any_of,
    children,
)

WITHOUT_POSITION = {
    Not: "NOT",
    Concept: "a tag or entity",
    SavedSet: "a saved set",
    Range: "a range",
    Frame: "a frame",
    Pattern: "a pattern",
}


def near(left: Query, right: Query, distance: int, ordered: bool, span: Span, gauge: Gauge) -> Query:
    """`(a AND b) NEAR c` becomes `(a NEAR c) AND (b NEAR c)`."""
    if distance > MAX_NEAR_DISTANCE:
        raise QueryError(
            f"words can be at most {MAX_NEAR_DISTANCE:,} apart", "use AND", code="too-large", span=span
        )
    left_pieces, right_pieces = _count_pieces(left, span), _count_pieces(right, span)
    check_terms(gauge.measure(left).terms * right_pieces + gauge.measure(right).terms * left_pieces, span)

    def distribute(first: Query, second: Query) -> Query:
        if _holds_and(first):
            return _join_like(first, [distribute(part, second) for part in children(first)])
        if _holds_and(second):
            return _join_like(second, [distribute(first, part) for part in children(second)])
        return Near(first, second, distance, ordered, span=span)

    return gauge.checked(distribute(left, right), span)


def _join_like(group: Query, parts: list[Query]) -> Query:
    return all_of(parts) if isinstance(group, And) else any_of(parts)


def _holds_and(side: Query) -> bool:
    return isinstance(side, And) or (isinstance(side, Or) and any(map(_holds_and, side.parts)))


def _count_pieces(side: Query, span: Span) -> int:
    """Into how many sides this one is distributed. Refuses what has no position in a text."""
    if what := WITHOUT_POSITION.get(type(side)):
        raise QueryError(
            f"proximity joins words and phrases, not {what}", "join that part with AND instead", span=span
        )
    if not isinstance(side, And | Or):
        return 1
    pieces = sum(_count_pieces(part, span) for part in side.parts)
    return pieces if _holds_and(side) else 1
