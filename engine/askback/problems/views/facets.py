"""How a query's hits are spread over fields, tags, entities and sets."""

from dataclasses import dataclass, field

from askback.problems.resolve import resolve
from askback.problems.views.listing import runnable
from askback.store import Store
from askback_cypher.compiler import compile_query
from askback_grammar.resolved import Scalar
from askback_grammar.tree import Concept, Query, SavedSet, Text, all_of

MOST_DOCUMENTS = 10_000
_LONGEST_VALUE = 120
_UNTELLING = frozenset("pmid doi pmcid pages volume issue issn isbn url accession date entry_date".split())
_TITLES = {"tag": "tags", "entity": "entities", "set": "sets"}


@dataclass(frozen=True)
class FacetValue:
    """`query` finds the `count` hits that have this value."""

    value: Scalar
    count: int
    query: Query


@dataclass(frozen=True)
class Facet:
    """The commonest of `total` values."""

    name: str
    total: int
    values: list[FacetValue]


@dataclass
class Facets:
    """Counted over so many `documents`: all hits, unless a note says otherwise."""

    documents: int = 0
    facets: list[Facet] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def facets(store: Store, query: str, dialect: str | None, limit: int) -> Facets:
    tree = runnable(resolve(store, query, dialect).tree)
    as_tags = store.cached("tag fields", lambda: store.value("entities.tag_fields"), ignores_sets=True)
    fields = sorted(set(store.state()["fields"]) - _UNTELLING - set(as_tags))
    statement = compile_query(tree, store.schema).then(
        store.schema.statement("views.facets"), fields=fields, most=MOST_DOCUMENTS, limit=limit
    )
    result = Facets()
    for row in store.connection.read(statement):
        result.documents = row["documents"]
        values = [
            FacetValue(value, count, all_of([tree, _term(row["kind"], row["name"], value)]))
            for value, count in row["values"]
            if isinstance(value, str | int | float) and len(str(value)) <= _LONGEST_VALUE
        ]
        is_each_alone = row["total"] > limit and all(value.count == 1 for value in values)
        if values and not is_each_alone:
            result.facets.append(Facet(row["name"] or _TITLES[row["kind"]], row["total"], values))
    if result.documents == MOST_DOCUMENTS:
        result.notes.append(f"counted in the first {MOST_DOCUMENTS:,} hits")
    return result


def _term(kind: str, name: str, value: Scalar) -> Query:
    if kind == "field":
        return Text(str(value).lower() if isinstance(value, bool) else str(value), name)
    if kind == "set":
        return SavedSet(str(value))
    return Concept("tag" if kind == "tag" else "entity", str(value), narrower=False)
