"""`vocabulary`: concepts become entities, and every document is linked to them anew."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from askback import formats
from askback.errors import LoadConflict
from askback.language.words import name_key
from askback.problems.analyze.upkeep import forget_entities
from askback.problems.batches import batched
from askback.problems.documents import fetch_entries
from askback.problems.load.entry import digest
from askback.problems.load.identity import too_long
from askback.problems.load.tidying import changing
from askback.problems.load.word_lists import keep_translations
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
    languages: list[str] = field(default_factory=list)  # where it has names in several


class _Owner(NamedTuple):
    vocabulary: str
    file: str
    digest: str | None  # None while the concept is half written


def load_vocabulary(store: Store, path: Path, replace: bool, key: str | None = None) -> VocabularyResult:
    """`key` tells the file from others where its path does not."""
    vocabulary = formats.read_vocabulary(path)
    file = key or str(path.resolve())
    read, skipped = len(vocabulary.entries) + len(vocabulary.skipped), vocabulary.skipped
    entries = []
    for entry in vocabulary.entries:
        if reason := too_long("id", entry.id) or too_long("name", entry.name):
            skipped.append(Skipped(str(path), 0, reason))
        else:
            entries.append(entry)
    digests = {entry.id: digest(vocabulary.name, entry) for entry in entries}
    with store.writing() as state:
        owners = {id: _Owner(*owner) for id, *owner in store.value("entities.vocabulary_owners")}
        for id, owner in owners.items():
            if id in digests and owner.vocabulary != vocabulary.name and owner.file != file and not replace:
                raise LoadConflict(
                    f"{path} uses the id {id}, which the vocabulary {owner.vocabulary} has taken; nothing was loaded",
                    "give its concepts other ids, or let it take them over with --replace",
                )
        removed = [id for id, owner in owners.items() if owner.file == file and id not in digests]
        changed = [
            entry
            for entry in entries
            if entry.id not in owners or owners[entry.id].digest != digests[entry.id]
        ]
        must_link = bool(changed or removed or state.get("relinking"))
        # Until `relinking` is cleared, queries on tags and entities are refused.
        with changing(store, must_link, relinking=file):
            if must_link:
                store.write(("sets.drop_subset_edges", {"names": None}))
                forget_entities(store)
                for ids in batched(removed, 100):
                    store.write(("entities.delete", {"ids": ids}))
                # Where a concept was deleted by hand, those below it have lost their links to it.
                new_ids = digests.keys() - owners.keys()
                below = [e for e in entries if e.id in owners and not new_ids.isdisjoint(e.broader)]
                _write_entries(store, list(dict.fromkeys(changed + below)), digests, vocabulary.name, file)
                _relink(store)
                store.write(relinking=None)
        new_words, gone_words = keep_translations(store, vocabulary, file)
    if not vocabulary.entries:
        read += len(vocabulary.translations)
        return VocabularyResult(
            vocabulary.name, read, new_words, 0, gone_words, skipped, vocabulary.languages
        )
    new = sum(entry.id not in owners for entry in changed)
    return VocabularyResult(
        vocabulary.name, read, new, len(changed) - new, len(removed), skipped, vocabulary.languages
    )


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
