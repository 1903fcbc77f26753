"""What a page needs to know before it can offer anything."""

from dataclasses import dataclass, field

from askback.problems.analyze.status import status
from askback.problems.sets import SetInfo, all_sets
from askback.store import Store


@dataclass
class Overview:
    database: str
    namespace: str | None
    documents: int = 0
    analysed: int = 0
    sets: list[SetInfo] = field(default_factory=list)


def overview(store: Store) -> Overview:
    database = str(store.connection)
    if not store.exists():
        return Overview(database, store.namespace)
    counts = status(store)
    return Overview(database, store.namespace, counts.documents, counts.analysed, all_sets(store))
