"""What a page needs to know before it can offer anything."""

from dataclasses import dataclass, field

from askback.problems.analyze.status import status
from askback.problems.sets import all_sets
from askback.store import Store
from askback_grammar.tree import Query, SavedSet


@dataclass(frozen=True)
class NamedSet:
    """`reference` stands for it in a query. `query` made it, if one did."""

    name: str
    reference: Query
    size: int
    query: str | None


@dataclass
class Overview:
    database: str
    namespace: str | None
    documents: int = 0
    analysed: int = 0
    sets: list[NamedSet] = field(default_factory=list)


def overview(store: Store) -> Overview:
    database = str(store.connection)
    if not store.exists():
        return Overview(database, store.namespace)
    counts = status(store)
    sets = [NamedSet(each.name, SavedSet(each.name), each.size, each.query) for each in all_sets(store)]
    return Overview(database, store.namespace, counts.documents, counts.analysed, sets)
