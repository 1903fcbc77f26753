"""`search`: a query's documents, by running its Cypher."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from askback.errors import StoreError, UsageError
from askback.problems.resolve import resolve
from askback.store import Row, Store
from askback_cypher.compiler import compile_query
from askback_cypher.escape import Statement
from askback_grammar.tree import Query


@dataclass
class SearchResult:
    query: Query
    count: int
    ids: list[str]
    cypher: str
    notes: list[str] = field(default_factory=list)


def search(
    store: Store,
    query: str | Query,
    dialect: str | None = None,
    limit: int | None = None,
    earlier: Mapping[int, Query] | None = None,
) -> SearchResult:
    """Ids come shortest first, which is by value where they are numbers. With a limit of 0, none are read."""
    if limit is not None and limit < 0:
        raise UsageError(f"the limit cannot be {limit}", "give 0 or more")
    resolved = resolve(store, query, dialect, earlier)
    matching = compile_query(resolved.tree, store.schema)
    if limit == 0:
        ids, count = [], _run(store, matching.then("RETURN count(d) AS count"))["count"]
    else:
        ids = in_order(_run(store, matching.then("RETURN collect(d.id) AS ids"))["ids"])
        count = len(ids)
    cypher = matching.then("RETURN d.id AS id, d.title AS title").inlined()
    return SearchResult(resolved.tree, count, ids[:limit], cypher, resolved.notes)


def in_order(ids: list[str]) -> list[str]:
    return sorted(sorted(ids), key=len)


def _run(store: Store, statement: Statement) -> Row:
    try:
        return store.connection.read(statement)[0]
    except StoreError as error:
        if "no such fulltext schema index" not in error.cause:
            raise
        raise StoreError(
            "the first load has not finished, so words cannot be searched yet",
            "wait for it or, if it was interrupted, run it again",
        ) from None
