"""Decides which document each record is, and so what it does. Writes nothing but the scratch file."""

from collections.abc import Collection

from askback.problems.batches import batched
from askback.problems.documents import fetch_entries, named_entries
from askback.problems.load import identity
from askback.problems.load.editor import Editor
from askback.problems.load.entry import Entry
from askback.problems.load.feeds import PYTHON, STATEMENT_KEY, Feed, Item
from askback.problems.load.identity import Names
from askback.problems.load.result import LoadResult, Outcome
from askback.problems.load.staging import Staging
from askback.problems.load.voice import Voice
from askback.records import Deletion, Record, Skipped
from askback.store import Store


class Planner:
    voice: Voice
    editor: Editor

    def __init__(self, store: Store | None, staging: Staging, prefix: str, replace: bool) -> None:
        """`store` is None where there is no corpus yet."""
        self.store = store
        self.staging = staging
        self.prefix = prefix
        self.replace = replace
        self.result = LoadResult()
        self.merges: dict[str, str] = {}  # from a document that is gone to the one that absorbed it
        self.withdrawals: dict[str, list[str]] = {}  # the digests of the records of each withdrawn paper
        self._withdrawn: set[str] = set()

    def add(self, items: list[Item], feed: Feed) -> None:
        self.voice = Voice(feed.key, feed.name, self.replace)
        self.editor = Editor(self.staging, self.voice, self.merges)
        names = [self._names(item) for item in items]
        self._recall(items, dict.fromkeys(name for own in names for name in own.to_seek))
        for item, own in zip(items, names, strict=True):
            outcome = self._outcome(item, own)
            if isinstance(outcome, Skipped):
                self.result.skipped.append(outcome)
            else:
                setattr(self.result, outcome, getattr(self.result, outcome) + 1)
        self.result.read += len(items)
        self.staging.end()

    def drop_absent(self, feed: Feed) -> None:
        """What `feed` brought earlier and not now is gone, unless a file or Python has brought it too.

        Other statements do not count: most are earlier wordings of this one, and will never run again.
        """
        if not self.store:
            return
        brought = self.store.value("documents.from_source", source=feed.key)
        for ids in batched(sorted(set(brought).difference(self.staging.claimed_ids())), 256):
            self.staging.begin(ids, fetch_entries(self.store, ids))
            for entry in self.staging.named(ids):
                if entry.id not in ids or feed.key not in entry.sources:
                    continue
                del entry.sources[feed.key]
                if all(key.startswith(STATEMENT_KEY) for key in entry.sources):
                    self.staging.drop(entry)
                    self.result.dropped += 1
            self.staging.end()

    def _names(self, item: Item) -> Names:
        if isinstance(item, Record):
            return identity.names_of(item, self.prefix)
        return Names([self.prefix + item.pmid] if isinstance(item, Deletion) else [])

    def _recall(self, items: list[Item], names: Collection[str]) -> None:
        self.staging.begin(names, named_entries(self.store, names) if self.store else ())
        if (
            self.store
            and not self.replace
            and any(type(item) is Record and item.bibliographic for item in items)
        ):
            self._withdrawn = set(self.store.value("documents.withdrawn", ids=list(names)))

    def _outcome(self, item: Item, names: Names) -> Outcome | Skipped:
        own, spare = names
        if not isinstance(item, Record):
            return self._withdraw(item, own) if isinstance(item, Deletion) else item
        if reason := identity.unstorable(item, own):
            return self.voice.skip(item, reason)
        named = self.staging.named(names.to_seek)
        if identity.is_paper(item):
            return self._paper(item, own, spare, named)
        if item.id is None:
            taken = identity.holder(own[0], named)
            if identity.holder(spare, named) or (taken and self.voice.has_claimed_another(taken, item)):
                own[0] = spare
        return self._document(item, own, named) if named else self.editor.create(item, own)

    def _withdraw(self, deletion: Deletion, names: list[str]) -> Outcome:
        papers = [entry for entry in self.staging.named(names) if entry.fields.get("pmid") == deletion.pmid]
        for entry in papers:
            self.staging.drop(entry)
            self.withdrawals[names[0]] = sorted(entry.digests())
        return "deleted" if papers else "unchanged"

    def _paper(self, record: Record, names: list[str], spare: str, named: list[Entry]) -> Outcome | Skipped:
        if same := identity.same_papers(record, named, self.voice.key):
            entry, *others = same
            for other in others:
                is_news = not self.voice.has_given(entry, record)
                if identity.has_absorbed(entry, other) or (
                    is_news and identity.can_be_one(entry, other, record)
                ):
                    self.editor.absorb(entry, other, record)
            return self.editor.merge(entry, record, names)
        if self._withdrawn and identity.record_digest(record) in self._withdrawn:
            return self.voice.skip(record, "a PubMed update file has withdrawn it; --replace brings it back")
        self.withdrawals.pop(names[0], None)
        taken = next((entry for entry in named if entry.id == names[0]), None)
        if taken and identity.is_no_paper(taken):
            return self.editor.overwrite(taken, record, names)
        return self.editor.create(record, [spare, *names] if taken else names)

    def _document(self, record: Record, names: list[str], named: list[Entry]) -> Outcome | Skipped:
        key = self.voice.key
        entry = identity.holder(names[0], named)
        if entry is None:
            entry = identity.paper_of(record, named, key)
            return self.editor.merge(entry, record, names) if entry else self.editor.create(record, names)
        # Several records of one file may have become one paper, which then has aliases.
        is_duplicate = bool(entry.aliases) and self.voice.has_given(entry, record)
        if self.voice.has_claimed_another(entry, record) and not is_duplicate:
            reason = f"the id {record.id} already names a different document, on line {entry.line}"
            return self.voice.skip(record, reason)
        if key in entry.claims or (self.voice.has_given(entry, record) and not self.voice.is_forceful()):
            return self.editor.merge(entry, record, names)
        if key in entry.sources or key == PYTHON:
            return self.editor.update(entry, record, names)
        if identity.is_same_document(entry, record):
            return self.editor.merge(entry, record, names)
        return self.editor.overwrite(entry, record, names)
