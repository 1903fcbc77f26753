"""`search`: a query's documents, by running its Cypher."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from askback.problems.drawing import drawn, with_details
from askback.problems.resolve import resolve
from askback.problems.snippets import Hit, hits
from askback.problems.snippets.positions import sought
from askback.problems.wording import check_count
from askback.store import Row, Store
from askback_cypher.clauses import Clauses, Parameters
from askback_cypher.compiler import Scored, compile_query
from askback_cypher.escape import Statement
from askback_cypher.lucene import to_lucene
from askback_grammar.tree import Query, any_of

_COUNT = "RETURN count(d) AS count"
_ALL = "RETURN collect(d.id) AS ids"
_ALL_SCORED = "RETURN collect(d.id) AS ids, collect(score) AS scores"
# No hit of the page scores less than all of the first few, and the index gives its best first: few ids are read.
_PAGE = """WITH collect(d) AS found, collect(score) AS scores
WITH found, scores, reduce(least = scores[0], s IN scores[..$limit] | CASE WHEN s < least THEN s ELSE least END) AS least
RETURN size(found) AS count, COLLECT {
  UNWIND [place IN range(0, size(found) - 1) WHERE scores[place] >= least] AS place
  WITH found[place] AS d, scores[place] AS score WITH d, score, d.id AS id
  ORDER BY score DESC, size(id), id LIMIT $limit RETURN {id: id, title: d.title, text: d.text,
    language: coalesce(d._language, 'en')}
} AS page"""
LONGEST_PAGE = 100
HITS_DRAWN = 10


@drawn("search")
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
    ranked: bool = False,
) -> SearchResult:
    """Ids come shortest first, which is by value where they are numbers. With a limit of 0, none are read.

    If `ranked`, those that best fit the query's words come first, and that order only settles ties.
    """
    if limit is not None:
        check_count("the limit", limit, 0)
    resolved = resolve(store, query, dialect, earlier)
    matching = compile_query(resolved.tree, store.schema)
    result = SearchResult(resolved.tree, 0, [], pasteable(matching, ranked), resolved.notes)
    with_details(result, partial(_first_hits, store))
    if limit == 0:
        result.count = store.connection.read(matching.then(_COUNT))[0]["count"]
        return result
    scored = ranked and isinstance(matching, Scored)
    words = _words_of(resolved.tree, store) if ranked and not scored else None
    if limit is not None and limit <= LONGEST_PAGE and not words:
        page = matching if scored else matching.then("WITH d, 0 AS score")
        [row] = store.connection.read(page.then(_PAGE, limit=limit))
        result.count, result._texts = row["count"], row["page"]
        result.ids = [document["id"] for document in row["page"]]
        return result
    [row] = store.connection.read(matching.then(_ALL_SCORED if scored else _ALL))
    ids = in_order(row["ids"])
    if scored or words:
        [row] = store.connection.read(words.then(_ALL_SCORED)) if words else [row]
        scores = dict(zip(row["ids"], row["scores"], strict=True))
        ids.sort(key=lambda id: -scores.get(id, 0))
    result.count, result.ids = len(ids), ids[:limit]
    return result


def _first_hits(store: Store, result: SearchResult) -> list[Hit]:
    ids = result.ids[:HITS_DRAWN]
    return hits(store, result.query, ids, result.texts_of(ids))


def _words_of(query: Query, store: Store) -> Statement | None:
    """Scores for a query whose hits come from several sources, and so bring none of their own."""
    words = list(sought(query))
    lucene = to_lucene(any_of(words)) if words else None
    parameters = Parameters()
    clauses = Clauses(store.schema, parameters.add)
    return Statement(f"{clauses.source(lucene)}, score", parameters) if lucene else None


def matching_ids(store: Store, resolved: Query) -> list[str]:
    ids: list[str] = store.connection.read(compile_query(resolved, store.schema).then(_ALL))[0]["ids"]
    return ids


def pasteable(matching: Statement, ranked: bool = False) -> str:
    """Whole Cypher, for cypher-shell or Neo4j Browser."""
    order = " ORDER BY score DESC, size(id), id" if ranked and isinstance(matching, Scored) else ""
    return matching.then(f"RETURN d.id AS id, d.title AS title{order}").inlined()


def in_order(ids: list[str]) -> list[str]:
    return sorted(sorted(ids), key=len)
