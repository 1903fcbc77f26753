"""Which stored documents a file of documents holds. Changes nothing."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from askback.formats import Columns
from askback.problems.documents import named_entries
from askback.problems.load import identity
from askback.problems.load.entry import Entry
from askback.problems.load.feeds import feeds_of
from askback.records import Record, Skipped
from askback.store import Store


@dataclass
class Found:
    ids: list[str] = field(default_factory=list)
    loaded_from_there: int = 0
    unknown: list[str] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)


def look_up(store: Store, path: Path, prefix: str, columns: Columns) -> Found:
    found = Found()
    for feed in feeds_of(path, columns):
        for batch in feed.batches():
            found.skipped += [item for item in batch if isinstance(item, Skipped)]
            records = [item for item in batch if isinstance(item, Record)]
            names = [identity.names_of(record, prefix) for record in records]
            by_name = defaultdict(list)
            for stored in named_entries(store, {name for own in names for name in own.to_seek}):
                for name in (stored.id, *stored.aliases):
                    by_name[name].append(stored)
            for record, own in zip(records, names, strict=True):
                named = {entry.id: entry for name in own.to_seek for entry in by_name[name]}
                if entry := _same(record, own, list(named.values()), feed.key):
                    found.ids.append(entry.id)
                    found.loaded_from_there += feed.key in entry.sources
                else:
                    shown = record.id or record.fields.get("pmid") or record.fields.get("doi")
                    found.unknown.append(str(shown or record.title[:100] or record.text[:60]))
    return found


def _same(record: Record, names: identity.Names, named: list[Entry], source: str) -> Entry | None:
    if identity.is_paper(record):
        return next(iter(identity.same_papers(record, named, source)), None)
    entry = identity.holder(names.spare, named) or identity.holder(names.own[0], named)
    if entry is None:
        return identity.paper_of(record, named, source)
    return entry if source in entry.sources or identity.is_same_document(entry, record) else None
