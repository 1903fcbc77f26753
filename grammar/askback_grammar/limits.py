"""How large a query may be, once its references to earlier lines are expanded."""

from typing import NamedTuple

from askback_grammar.errors import QueryError, Span
from askback_grammar.tree import And, Near, Not, Or, Query, children

MAX_CHARACTERS = 300_000
MAX_TERMS = 10_000
MAX_SYMBOLS = 30_000  # operators, brackets and prefixes
MAX_NESTING = 50
MAX_NEAR_DEPTH = 8
MAX_NEAR_DISTANCE = 1_000
MAX_LINES = 3_000
MAX_TERMS_OF_ALL_LINES = 150_000
MAX_PASTED_BRACKETS = 120  # PubMed's search builder adds a level for every term


def too_large(what: str, limit: int, span: Span | None = None) -> QueryError:
    return QueryError(
        f"the query has more than {limit:,} {what}",
        "split it up, and join the parts as saved sets",
        code="too-large",
        span=span,
    )


def too_deep(span: Span | None) -> QueryError:
    return too_large("levels of brackets", MAX_NESTING, span)


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise too_large("characters", MAX_CHARACTERS, Span(MAX_CHARACTERS, MAX_CHARACTERS + 1))


def check_terms(count: int, span: Span | None) -> None:
    if count > MAX_TERMS:
        raise too_large("terms", MAX_TERMS, span)


def number(digits: str) -> int:
    """A typed number, capped far above every limit: `int` refuses thousands of digits."""
    return int(digits.lstrip("0")[:12] or "0")


def is_bracketed(child: Query, parent: Query) -> bool:
    """Whether a printed query has brackets around `child`. These are the levels that nesting counts."""
    return isinstance(child, And | Or) or (isinstance(child, Not | Near) and type(child) is type(parent))


class Size(NamedTuple):
    terms: int
    nesting: int
    near_depth: int


LEAF = Size(1, 0, 0)


class Gauge:
    """Measures trees, each node once, so that lines which share earlier lines stay cheap."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[Query, Size]] = {}  # holding the node keeps its id in use

    def measure(self, query: Query) -> Size:
        if not isinstance(query, (And, Or, Not, Near)):
            return LEAF
        if known := self._known.get(id(query)):
            return known[1]
        terms = nesting = near_depth = 0
        for child in children(query):
            size = self.measure(child)
            terms += size.terms
            if size is not LEAF:
                nesting = max(nesting, size.nesting + is_bracketed(child, query))
                near_depth = max(near_depth, size.near_depth)
        size = Size(terms, nesting, near_depth + isinstance(query, Near))
        self._known[id(query)] = (query, size)
        return size

    def checked(self, query: Query, span: Span | None) -> Query:
        size = self.measure(query)
        check_terms(size.terms, span)
        if size.nesting > MAX_NESTING:
            raise too_deep(span)
        if size.near_depth > MAX_NEAR_DEPTH:
            raise too_large("proximity operators within one another", MAX_NEAR_DEPTH, span)
        return query


class LineBudget:
    """Checks each line of a strategy, and all of them together."""

    def __init__(self) -> None:
        self.gauge = Gauge()
        self._terms = 0

    def checked(self, query: Query, span: Span) -> Query:
        self._terms += self.gauge.measure(self.gauge.checked(query, span)).terms
        if self._terms > MAX_TERMS_OF_ALL_LINES:
            raise too_large("terms in all its lines together", MAX_TERMS_OF_ALL_LINES, span)
        return query
