"""Documents in a list, with the words of a query marked."""

from collections.abc import Sequence
from dataclasses import dataclass

from askback.errors import UsageError
from askback.problems.resolve import resolve
from askback.problems.search import search
from askback.problems.snippets import Hit, hits
from askback.store import Store
from askback_grammar.tree import Not, Or, Query, any_of

LONGEST_LIST = 500


@dataclass
class HitPage:
    """Of all `count` hits, those from place `start` on, counted from 0."""

    query: Query
    count: int
    start: int
    hits: list[Hit]
    cypher: str
    notes: list[str]


def page(store: Store, query: str, dialect: str | None, start: int, limit: int) -> HitPage:
    _check_length(limit)
    found = search(store, query, dialect, start + limit, ranked=True)
    ids = found.ids[start:]
    shown = hits(store, found.query, ids, found.texts_of(ids))
    return HitPage(found.query, found.count, start, shown, found.cypher, found.notes)


def excerpts(store: Store, ids: Sequence[str], query: str | None) -> list[Hit]:
    _check_length(len(ids))
    return hits(store, to_mark(store, query), ids)


def to_mark(store: Store, query: str | None) -> Query:
    """Terms under NOT as well: they are why a known document was missed."""
    if not query:
        return Or(())
    tree = resolve(store, query).tree
    return any_of([tree, Not(tree)])


def _check_length(length: int) -> None:
    if length > LONGEST_LIST:
        raise UsageError(f"a list shows at most {LONGEST_LIST} documents at once", "ask for them in parts")
