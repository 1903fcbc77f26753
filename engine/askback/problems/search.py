"""`search`: a query's documents, by running its Cypher."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from askback.errors import StoreError, UsageError
from askback.problems.resolve import resolve
from askback.store import Row, Store
from askback_cypher.compiler import compile_query
from askback_cypher.escape import Statement
from askback_grammar.tree import Query

_COUNT = "RETURN count(d) AS count"
_ALL = "RETURN collect(d.id) AS ids"
_PAGE = """WITH collect(d) AS found
RETURN size(found) AS count, COLLECT {
  UNWIND found AS d WITH d, d.id AS id ORDER BY size(id), id LIMIT $limit RETURN {id: id, title: d.title, text: d.text}
} AS page"""
LONGEST_PAGE = 100


@dataclass
class SearchResult:
    query: Query
    count: int
    ids: list[str]
    cypher: str
    notes: list[str] = field(default_factory=list)
    _texts: list[Row] = field(default_factory=list, repr=False)  # of a short page, to spare a round trip

    def texts_of(self, ids: Sequence[str]) -> list[Row]:
        """Empty unless all of them came with the result."""
        return self._texts if [row["id"] for row in self._texts] == ids else []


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
    if limit is None or limit > LONGEST_PAGE:
        ids = in_order(run_matching(store, matching.then(_ALL))[0]["ids"])
        return SearchResult(resolved.tree, len(ids), ids[:limit], pasteable(matching), resolved.notes)
    [row] = run_matching(store, matching.then(_PAGE, limit=limit) if limit else matching.then(_COUNT))
    page = row.get("page", [])
    ids = [document["id"] for document in page]
    return SearchResult(resolved.tree, row["count"], ids, pasteable(matching), resolved.notes, page)


def matching_ids(store: Store, resolved: Query) -> list[str]:
    ids: list[str] = run_matching(store, compile_query(resolved, store.schema).then(_ALL))[0]["ids"]
    return ids


def pasteable(matching: Statement) -> str:
    """Whole Cypher, for cypher-shell or Neo4j Browser."""
    return matching.then("RETURN d.id AS id, d.title AS title").inlined()


def in_order(ids: list[str]) -> list[str]:
    return sorted(sorted(ids), key=len)


def run_matching(store: Store, statement: Statement) -> list[Row]:
    try:
        return store.connection.read(statement)
    except StoreError as error:
        if "no such fulltext schema index" not in error.cause:
            raise
        raise StoreError(
            "the first load has not finished, so words cannot be searched yet",
            "wait for it or, if it was interrupted, run it again",
        ) from None
