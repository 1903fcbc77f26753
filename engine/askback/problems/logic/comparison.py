from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from askback.errors import QueryError
from askback.problems.languages import foreign_languages
from askback.problems.logic.meanings import unified, with_consequences
from askback.problems.resolve import resolve
from askback.problems.search import in_order, matching_ids
from askback.problems.snippets import Hit, hits
from askback.store import Store
from askback_grammar.algebra import implies
from askback_grammar.tree import Query

# How the first query stands to the second. One that is narrower implies the other.
Relation = Literal["equal", "narrower", "broader", "different"]


@dataclass
class Difference:
    """A query's hits, those among them that the other query lacks, and one of these to look at."""

    query: Query
    count: int | None = None
    only: list[str] = field(default_factory=list)
    example: Hit | None = None


@dataclass
class Comparison:
    """`in_logic` is None where the queries are too tangled to tell; `in_corpus`, where there is no corpus."""

    in_logic: Relation | None
    in_corpus: Relation | None
    first: Difference
    second: Difference
    notes: list[str]


def compare(
    store: Store,
    first: str | Query,
    second: str | Query,
    dialect: str | None = None,
    earlier: Mapping[int, Query] | None = None,
) -> Comparison:
    languages = foreign_languages(store) if store.exists() else ()
    one, other = (resolve(None, query, dialect, earlier, languages=languages) for query in (first, second))
    notes: list[str] = []
    # Not resolved against the corpus, whose values and tags would make different terms look alike.
    narrow, wide = with_consequences(unified([one.tree, other.tree]))
    try:
        in_logic: Relation | None = _relation(implies(narrow, wide), implies(wide, narrow))
    except QueryError as error:
        in_logic, notes = None, [error.cause]
    if not store.exists():
        notes += one.notes + other.notes
        return Comparison(in_logic, None, Difference(one.tree), Difference(other.tree), notes)
    one, other = (resolve(store, query, dialect, earlier) for query in (first, second))
    own, others = (set(matching_ids(store, resolved.tree)) for resolved in (one, other))
    return Comparison(
        in_logic,
        _relation(own <= others, others <= own),
        _difference(store, one.tree, own, others),
        _difference(store, other.tree, others, own),
        list(dict.fromkeys(notes + one.notes + other.notes)),
    )


def _relation(within: bool, around: bool) -> Relation:
    if within:
        return "equal" if around else "narrower"
    return "broader" if around else "different"


def _difference(store: Store, query: Query, own: set[str], others: set[str]) -> Difference:
    only = in_order(list(own - others))
    return Difference(query, len(own), only, next(iter(hits(store, query, only[:1])), None))
