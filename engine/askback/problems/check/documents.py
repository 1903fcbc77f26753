"""Each document's words and its block, worked out as `load` does and compared. One block is held at a time."""

from collections.abc import Iterator
from itertools import count, groupby
from typing import Any

from askback.formats.values import as_text, storable
from askback.language.languages import ENGLISH
from askback.problems.batches import batched
from askback.problems.check.inspection import Inspection, set_aside
from askback.problems.check.links import Links, Stored
from askback.problems.load.entry import Entry
from askback.problems.load.indexing import Held, index_block
from askback.problems.load.writer import BLOCK_DOCUMENTS, into_blocks
from askback.progress import progress
from askback.store import Write
from askback_cypher.schema import FORMAT_VERSION

_WORDS = ("_words", "_lemmas", "_title_words", "_title_lemmas", "_language")
_HOMELESS = -1


class Documents:
    def __init__(self, check: Inspection) -> None:
        self.check, self.store = check, check.store
        self.links = Links(check)
        self.fields: set[str] = set()
        state = self.store.state()
        self._tells_languages = state["format"] == FORMAT_VERSION and "migrating" not in state

    def check_all(self) -> None:
        numbers = set(self.store.value("check.block_numbers"))
        with progress("Checking", self.store.value("documents.count")) as advance:
            for number, documents in self._blocks(numbers):
                self._check_block(number, documents)
                advance(len(documents))

    def _blocks(self, numbers: set[int]) -> Iterator[tuple[int, list[Stored]]]:
        """Those with no block, or too many for theirs, get new ones. A block with no documents comes too."""
        unvisited, last = set(numbers), max(numbers, default=-1)

        def homes() -> Iterator[tuple[str, int]]:
            nonlocal last
            for node, number in self.check.rows("homes"):
                last = max(last, number or 0) if number is not None else last
                yield node, _HOMELESS if number is None else number

        free: Iterator[int] | None = None
        for number, rows in groupby(set_aside(homes(), lambda row: row[1]), lambda row: row[1]):
            free = free or count(last + 1)
            unvisited.discard(number)
            for place, batch in enumerate(batched(rows, BLOCK_DOCUMENTS)):
                found = self.store.read("check.documents", nodes=[node for node, _ in batch])
                documents = [Stored(entry=_entry(row), **row) for row in found]
                if number != _HOMELESS and not place:
                    yield number, documents
                    continue
                by_id = {document.entry.id: document for document in documents}
                for entries in into_blocks((document.entry for document in documents), 0, 0):
                    yield next(free), [by_id[entry.id] for entry in entries]
        for number in sorted(unvisited):
            yield number, []

    def _check_block(self, number: int, documents: list[Stored]) -> None:
        check = self.check
        stored = [row["block"] for row in self.store.read("blocks.fetch", numbers=[number])]
        ids = stored[0].get("ids") if stored else None
        places = {id: place for place, id in enumerate(ids if isinstance(ids, list) else ())}
        # Only a dry run meets an id twice.
        documents = list({document.entry.id: document for document in documents}.values())
        documents.sort(key=lambda document: places.get(document.entry.id, len(places)))
        languages = None
        if not self._tells_languages:
            languages = {each.entry.id: each.properties.get("_language", ENGLISH) for each in documents}
        indexed = index_block(number, Held([], languages or {}), [document.entry for document in documents])

        writes: list[Write] = []
        rows, stale = [], []
        for document, due in zip(documents, indexed.documents, strict=True):
            self.fields.update(name for name in document.properties if not name.startswith("_"))
            has = document.properties
            document.is_edited = any(has.get(name) != due.get(name) for name in _WORDS)
            document.is_renamed = bool(places) and document.entry.id not in places
            if changes := _changes(has, due):
                rows.append([document.node, changes])
                stale.append(document.entry.id)
                self.fields.update(name for name in changes if name.startswith("original_") and check.repairs)
        if check.found("words", stale):
            writes.append(("check.set", {"rows": rows}))
        due_blocks = [indexed.block.properties(number)] if documents else []
        if check.found("blocks", [number] if stored != due_blocks else []):
            writes += [("sets.drop_subset_edges", {"names": None})]
            writes += [("check.drop_block", {"number": number})] if stored[1:] or not documents else []
            writes += [("blocks.put", {"block": block}) for block in due_blocks]
        check.fix(*writes, *self.links.repairs(documents, indexed))


def _entry(row: dict[str, Any]) -> Entry:
    properties = row["properties"]
    texts = {name: _as_text(properties.get(name)) for name in ("title", "text")}
    id = properties.get("id")
    return Entry.from_stored({**properties, **texts, "id": id if isinstance(id, str) else row["node"]}, [])


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else as_text(storable(value) or "", "\n")


def _changes(has: dict[str, Any], due: dict[str, Any]) -> dict[str, Any]:
    """Only what askback derives. A title or text that is no text stays beside the one made of it."""
    changes = {
        name: due.get(name) for name in (*_WORDS, "_block", "title", "text") if has.get(name) != due.get(name)
    }
    if not Entry.origin_in(has):
        changes["_origin"] = due["_origin"]
    return changes | {
        f"original_{name}": has[name] for name in ("title", "text") if name in changes and name in has
    }
