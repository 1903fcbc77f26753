"""The graph around some documents, as a stream in which each node comes before its edges."""

from collections import Counter
from collections.abc import Iterator

from askback.formats.export.graphml import Edge, Node
from askback.problems import sets
from askback.problems.batches import batched
from askback.problems.documents import fetch_entries
from askback.store import Row, Store

_NAMED_BY = {"Document": "id", "Entity": "id", "DocumentSet": "name", "Term": "text", "Query": "text"}


def graph_of(store: Store, ids: list[str]) -> Iterator[Node | Edge]:
    """Documents, their entities and sets, and the saved descriptions of the sets that are there whole."""
    met: set[str] = set()

    def nodes(type: str, found: list[Row]) -> Iterator[Node]:
        for properties in found:
            if (key := _key(type, properties[_NAMED_BY[type]])) not in met:
                met.add(key)
                own = {name: value for name, value in properties.items() if not name.startswith("_")}
                yield Node(key, type, own.get("name") or own["text"], own)

    entities: set[str] = set()
    members: Counter[str] = Counter()
    for batch in batched(ids, 512):
        for entry in fetch_entries(store, batch):
            properties = {"id": entry.id, "title": entry.title, "text": entry.text, **entry.fields}
            yield Node(_key("Document", entry.id), "Document", entry.title or entry.text, properties)
        links = store.read("export.links", ids=batch)
        fresh = sorted({link["target"] for link in links} - entities)
        entities.update(fresh)
        yield from nodes("Entity", store.value("export.entities", ids=fresh))
        yield from (_edge("Document", "Entity", **link) for link in links)
        for link in store.read("export.memberships", ids=batch):
            members[link["target"]] += 1
            yield from nodes("DocumentSet", [{"name": link["target"]}])
            yield _edge("Document", "DocumentSet", **link)
    yield from (
        _edge("Entity", "Entity", **link) for link in store.read("export.broader", ids=sorted(entities))
    )
    whole = [saved.name for saved in sets.all_sets(store) if members[saved.name] == saved.size > 0]
    for link in store.read("export.descriptions", names=whole):
        yield from nodes("Query", [{"text": link["source"]}])
        yield _edge("Query", "DocumentSet", **link)
    for row in store.read("export.subset_edges", names=whole):
        keys = []
        for type, properties in row["ends"]:
            yield from nodes(type, [properties])
            keys.append(_key(type, properties[_NAMED_BY[type]]))
        yield Edge(keys[0], keys[1], "SUBSET_OF", row["properties"])


def _edge(source_type: str, target_type: str, source: str, target: str, type: str, properties: Row) -> Edge:
    return Edge(_key(source_type, source), _key(target_type, target), type, properties)


def _key(type: str, name: str) -> str:
    return f"{type}:{name}"
