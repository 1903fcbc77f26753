"""The parts of a query that are true or false of a document as a whole."""

from collections.abc import Iterable, Iterator

from askback_grammar.tree import And, Not, Or, Query, children


def atoms(queries: Iterable[Query]) -> list[Query]:
    """Each distinct term or proximity, in the order written."""
    return list(dict.fromkeys(_atoms(queries)))


def _atoms(queries: Iterable[Query]) -> Iterator[Query]:
    for query in queries:
        yield from _atoms(children(query)) if isinstance(query, And | Or | Not) else [query]
