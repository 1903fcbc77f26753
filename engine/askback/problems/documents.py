"""Stored documents, by id or alias."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from askback.problems.batches import batched
from askback.problems.load.identity import Entry
from askback.records import Document
from askback.store import Store


def fetch_entries(store: Store, ids: list[str]) -> list[Entry]:
    return [
        Entry.from_stored(row["properties"], row["aliases"]) for row in store.read("documents.fetch", ids=ids)
    ]


def ids_by_alias(store: Store, aliases: list[str]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for row in store.read("documents.by_alias", ids=aliases):
        found[row["alias"]].append(row["id"])
    return found


def documents(store: Store, ids: Iterable[str]) -> Iterator[Document]:
    for batch in batched(ids, 1024):
        for entry in fetch_entries(store, batch):
            tags = list(dict.fromkeys(tag.name for tag in entry.tags))
            yield Document(entry.id, entry.title, entry.text, tags, entry.fields, entry.aliases)
