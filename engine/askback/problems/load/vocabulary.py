"""`vocabulary`: concepts become entities, and every document is linked to them anew."""

from dataclasses import dataclass, field
from pathlib import Path

from askback import formats
from askback.errors import LoadConflict
from askback.language.words import name_key
from askback.problems.batches import batched
from askback.problems.documents import fetch_entries
from askback.problems.load.identity import digest
from askback.problems.load.tidying import tidy
from askback.problems.load.writer import BLOCK_DOCUMENTS, Writer
from askback.progress import progress
from askback.records import Skipped, VocabularyEntry
from askback.store import Store

_BATCH = 5000


@dataclass
class VocabularyResult:
    name: str
    read: int
    new: int
    updated: int
    removed: int
    skipped: list[Skipped] = field(default_factory=list)


def load_vocabulary(store: Store, path: Path, replace: bool) -> VocabularyResult:
    vocabulary = formats.read_vocabulary(path)
    file = str(path.resolve())
    digests = {entry.id: digest(vocabulary.name, entry) for entry in vocabulary.entries}
    with store.writing() as state:
        stored = {
            id: (name, source, known) for id, name, source, known in store.value("entities.vocabulary_owners")
        }
        for id in digests.keys() & stored.keys():
            if stored[id][0] != vocabulary.name and stored[id][1] != file and not replace:
                raise LoadConflict(
                    f"{path} uses the id {id}, which the vocabulary {stored[id][0]} has taken; nothing was loaded",
                    "give its concepts other ids, or let it take them over with --replace",
                )
        removed = [id for id, (_, source, _) in stored.items() if source == file and id not in digests]
        changed = [
            entry for entry in vocabulary.entries if stored.get(entry.id, "   ")[2] != digests[entry.id]
        ]
        if changed or removed or state.get("relinking"):
            # Until the flag is lowered, queries on tags and entities are refused.
            store.write(("sets.drop_subset_edges", {"names": None}), relinking=file)
            for ids in batched(removed, 100):
                store.write(("entities.delete", {"ids": ids}))
            _write_entries(store, changed, digests, vocabulary.name, file)
            _relink(store)
            store.write(relinking=None)
            store.ensure_word_index()
            tidy(store)
    new = sum(entry.id not in stored for entry in changed)
    read = len(vocabulary.entries) + len(vocabulary.skipped)
    return VocabularyResult(vocabulary.name, read, new, len(changed) - new, len(removed), vocabulary.skipped)


def _write_entries(
    store: Store, entries: list[VocabularyEntry], digests: dict[str, str], name: str, file: str
) -> None:
    with progress("Writing concepts", len(entries), "concepts") as advance:
        for batch in batched(entries, _BATCH):
            properties = [
                {
                    "id": entry.id,
                    "name": entry.name,
                    "kind": entry.kind,
                    "vocabulary": name,
                    "synonyms": list(entry.synonyms),
                    "_key": name_key(entry.name),
                    "_synonym_keys": sorted(set(map(name_key, entry.synonyms))),
                    "_file": file,
                }
                for entry in batch
            ]
            store.write(("entities.put_entries", {"entries": properties}))
            advance(len(batch))
        for batch in batched(entries, _BATCH):
            links = [
                {"id": entry.id, "broader": list(entry.broader), "digest": digests[entry.id]}
                for entry in batch
            ]
            store.write(("entities.put_broader", {"entries": links}))


def _relink(store: Store) -> None:
    ids = store.value("documents.ids")
    with progress("Finding names in documents", len(ids)) as advance, Writer(store, advance) as writer:
        for batch in batched(ids, BLOCK_DOCUMENTS):
            writer.relink(fetch_entries(store, batch))
