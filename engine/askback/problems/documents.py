"""Stored documents, by id or alias."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from askback.problems.batches import batched
from askback.problems.load.entry import Entry
from askback.records import Document
from askback.store import Store


def block_count(store: Store) -> int:
    return next((int(row["number"]) + 1 for row in store.read("blocks.last")), 0)


def fetch_entries(store: Store, ids: list[str]) -> list[Entry]:
    return [
        Entry.from_stored(row["properties"], row["aliases"]) for row in store.read("documents.fetch", ids=ids)
    ]


def ids_by_alias(store: Store, aliases: list[str]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for row in store.read("documents.by_alias", ids=aliases):
        found[row["alias"]].append(row["id"])
    return found


def named_entries(store: Store, names: Collection[str]) -> list[Entry]:
    """The documents that have one of `names` as their id or as an alias."""
    aliased = [id for ids in ids_by_alias(store, list(names)).values() for id in ids]
    return fetch_entries(store, list(dict.fromkeys([*names, *aliased])))


def entries(store: Store, ids: Iterable[str]) -> Iterator[Entry]:
    for batch in batched(ids, 512):
        yield from fetch_entries(store, batch)


def documents(store: Store, ids: Iterable[str]) -> Iterator[Document]:
    for entry in entries(store, ids):
        tags = list(dict.fromkeys(tag.name for tag in entry.tags))
        yield Document(entry.id, entry.title, entry.text, tags, entry.fields, entry.aliases)
