"""A query's text as a tree, in any dialect, on one line or many."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from askback.errors import QueryError
from askback_grammar.dialects import Strategy, read
from askback_grammar.parser import parse
from askback_grammar.printer import as_written
from askback_grammar.resolved import Resolved
from askback_grammar.tree import Query, map_leaves

LINE_NUMBER = re.compile(r"\s*#?[0-9]{1,4}[.):]\s")


def is_foreign(dialect: str | None) -> bool:
    return dialect not in (None, "askback")


def read_strategy(query: str | Query, dialect: str | None, earlier: Mapping[int, Query] | None) -> Strategy:
    """In a text whose lines are numbered, `#1` is its own first line, and not an earlier search."""
    if isinstance(query, Query):
        return Strategy(query, (), ())
    if is_foreign(dialect) or ("\n" in query.strip() and (not earlier or LINE_NUMBER.match(query))):
        return read(query, dialect or "askback")
    return Strategy(parse(query, earlier), (), ())


@contextmanager
def pointing_into(query: str | Query) -> Iterator[None]:
    """Lets an error show its place in the text."""
    try:
        yield
    except QueryError as error:
        error.source = error.source or (query if isinstance(query, str) else "")
        raise


def as_typed(resolved: Query) -> Query:
    """The query before it was resolved, free of the text that it came from: to be resolved anew."""

    def unresolved(leaf: Query) -> Query:
        written = as_written(leaf) if isinstance(leaf, Resolved) else leaf
        return replace(written, span=None)

    return map_leaves(resolved, unresolved)
