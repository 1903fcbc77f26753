"""The query tree, as written. `resolved.py` has the leaves that replace these against a corpus."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from askback_grammar.errors import Span


@dataclass(frozen=True)
class Query:
    span: Span | None = field(default=None, compare=False, repr=False, kw_only=True)

    def __str__(self) -> str:
        from askback_grammar.printer import unparse  # the printer imports this module

        return unparse(self)


@dataclass(frozen=True)
class Text(Query):
    """A word or phrase, as typed and without its quotes; the engine cuts it into tokens.

    Within `text`, `*` is any run of characters, `?` is one or none, and `#` is exactly one.
    `field` is None for title and text together. `exact` turns inflections off.
    """

    text: str
    field: str | None = None
    exact: bool = False


@dataclass(frozen=True)
class Range(Query):
    """Numbers or ISO dates, both ends included. None leaves an end open."""

    field: str
    low: str | None
    high: str | None


@dataclass(frozen=True)
class Concept(Query):
    """A tag that people assigned, or an entity found in the text, by name, synonym or id.

    `major` and `qualifiers` (any one of them, by full name) apply to tags. The name `*` is any concept.
    """

    kind: Literal["tag", "entity"]
    name: str
    narrower: bool = True
    major: bool = False
    qualifiers: tuple[str, ...] = ()


@dataclass(frozen=True)
class Frame(Query):
    """A head and its modifier, as in `[pollution, air]`. None is any word."""

    head: str | None
    modifier: str | None
    field: str | None = None


@dataclass(frozen=True)
class Pattern(Query):
    """Phrases, written out or elided. `body` is EMSEE algebra or plain English, which the engine reads."""

    body: str
    field: str | None = None


@dataclass(frozen=True)
class SavedSet(Query):
    name: str


@dataclass(frozen=True)
class Near(Query):
    """At most `distance` words between the two sides, which hold only Text, Or and Near."""

    left: Query
    right: Query
    distance: int
    ordered: bool = False


@dataclass(frozen=True)
class And(Query):
    parts: tuple[Query, ...]


@dataclass(frozen=True)
class Or(Query):
    parts: tuple[Query, ...]


@dataclass(frozen=True)
class Not(Query):
    part: Query


def all_of(parts: Iterable[Query]) -> Query:
    """AND, flattened; a single part stands alone."""
    return _joined(And, parts)


def any_of(parts: Iterable[Query]) -> Query:
    """OR, flattened; a single part stands alone."""
    return _joined(Or, parts)


def _joined(operator: type[And] | type[Or], parts: Iterable[Query]) -> Query:
    flat: list[Query] = []
    for part in parts:
        flat.extend(part.parts if isinstance(part, operator) else [part])
    return flat[0] if len(flat) == 1 else operator(tuple(flat))


def children(query: Query) -> tuple[Query, ...]:
    match query:
        case And(parts) | Or(parts):
            return parts
        case Not(part):
            return (part,)
        case Near(left, right):
            return (left, right)
    return ()


def leaves(query: Query) -> Iterator[Query]:
    """The terms of a query, left to right."""
    if not isinstance(query, And | Or | Not | Near):
        yield query
    for child in children(query):
        yield from leaves(child)


def map_leaves(query: Query, change: Callable[[Query], Query]) -> Query:
    match query:
        case And(parts):
            return all_of(map_leaves(part, change) for part in parts)
        case Or(parts):
            return any_of(map_leaves(part, change) for part in parts)
        case Not(part):
            return Not(map_leaves(part, change))
        case Near(left, right, distance, ordered):
            return Near(
                map_leaves(left, change), map_leaves(right, change), distance, ordered, span=query.span
            )
    return change(query)
