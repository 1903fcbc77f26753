"""Decides what each record does to the corpus. Writes nothing but the scratch file."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal, NoReturn

from askback.errors import LoadConflict
from askback.problems.batches import batched
from askback.problems.documents import fetch_entries, named_entries
from askback.problems.drawing import drawn
from askback.problems.load import identity, merging
from askback.problems.load.entry import Entry, Given
from askback.problems.load.feeds import PYTHON, STATEMENT_KEY, Feed, Item
from askback.problems.load.identity import Names
from askback.problems.load.staging import Staging
from askback.records import Deletion, Record, Skipped
from askback.store import Store

Outcome = Literal["new", "updated", "merged", "unchanged", "deleted"]
_NOTHING = Given(digests=[], fields=[])


@drawn("load")
@dataclass
class LoadResult:
    """Every record that was `read` is counted once: from `new` to `deleted`, or among `skipped`.

    `dropped` are no records, but documents that a Cypher statement returns no longer.
    """

    read: int = 0
    new: int = 0
    updated: int = 0
    merged: int = 0
    unchanged: int = 0
    deleted: int = 0
    skipped: list[Skipped] = field(default_factory=list)
    dropped: int = 0


class Planner:
    feed: Feed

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
        self.feed = feed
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
            return self._skip(item, reason)
        named = self.staging.named(names.to_seek)
        if identity.is_paper(item):
            return self._paper(item, own, spare, named)
        if item.id is None:
            taken = identity.holder(own[0], named)
            if identity.holder(spare, named) or (taken and self._has_claimed_another(taken, item)):
                own[0] = spare
        return self._document(item, own, named) if named else self._create(item, own)

    def _withdraw(self, deletion: Deletion, names: list[str]) -> Outcome:
        papers = [entry for entry in self.staging.named(names) if entry.fields.get("pmid") == deletion.pmid]
        for entry in papers:
            self.staging.drop(entry)
            self.withdrawals[names[0]] = sorted(entry.digests())
        return "deleted" if papers else "unchanged"

    def _paper(self, record: Record, names: list[str], spare: str, named: list[Entry]) -> Outcome | Skipped:
        if same := identity.same_papers(record, named, self.feed.key):
            entry, *others = same
            for other in others:
                is_news = not self._has_given(entry, record)
                if identity.has_absorbed(entry, other) or (
                    is_news and identity.can_be_one(entry, other, record)
                ):
                    self._absorb(entry, other, record)
            return self._merge(entry, record, names)
        if self._withdrawn and identity.record_digest(record) in self._withdrawn:
            return self._skip(record, "a PubMed update file has withdrawn it; --replace brings it back")
        self.withdrawals.pop(names[0], None)
        taken = next((entry for entry in named if entry.id == names[0]), None)
        if taken and not taken.bibliographic and not {"pmid", "doi"} & taken.fields.keys():
            return self._overwrite(taken, record, names)
        return self._create(record, [spare, *names] if taken else names)

    def _document(self, record: Record, names: list[str], named: list[Entry]) -> Outcome | Skipped:
        key = self.feed.key
        entry = identity.holder(names[0], named)
        if entry is None:
            entry = identity.paper_of(record, named, key)
            return self._merge(entry, record, names) if entry else self._create(record, names)
        # Several records of one file may have become one paper, which then has aliases.
        is_duplicate = bool(entry.aliases) and self._has_given(entry, record)
        if self._has_claimed_another(entry, record) and not is_duplicate:
            reason = f"the id {record.id} already names a different document, on line {entry.line}"
            return self._skip(record, reason)
        if key in entry.claims or (self._has_given(entry, record) and not self._is_forceful()):
            return self._merge(entry, record, names)
        if key in entry.sources or key == PYTHON:
            return self._update(entry, record, names)
        if identity.is_same_document(entry, record):
            return self._merge(entry, record, names)
        return self._overwrite(entry, record, names)

    def _create(self, record: Record, names: list[str]) -> Outcome:
        claim = Given(digests=[identity.record_digest(record)], fields=sorted(record.fields))
        document = (record.title, record.text, record.fields, record.tags, record.bibliographic)
        self.staging.put(
            Entry(names[0], *document, sorted(names[1:]), {}, {self.feed.key: claim}, record.line)
        )
        return "new"

    def _update(self, entry: Entry, record: Record, names: list[str]) -> Outcome:
        before = entry.content()
        self._settle(entry, record, merging.conflicts(entry, record))
        merging.update(entry, record, self.feed.key)
        if entry.given.keys() <= {self.feed.key}:
            entry.aliases = []
        self._claim(entry, record, names, record.fields)
        if entry.content() == before:
            return "unchanged"
        if self.feed.key == PYTHON:
            for given in entry.sources.values():
                given["digests"] = []  # loading one of these files again then restores what it says
        return "updated"

    def _merge(self, entry: Entry, record: Record, names: list[str]) -> Outcome | Skipped:
        key = self.feed.key
        is_own = key in entry.sources and key not in entry.claims
        disputed = merging.conflicts(entry, record)
        claimed = entry.claims.get(key, _NOTHING)["fields"]
        if name := next((name for name in disputed if name in claimed), None):
            said = f"{_dispute(entry, record, name)} on line {entry.line}"
            return self._skip(record, f"it {said}")
        # Once a new record of this source has changed the entry, its old ones must have their say again.
        is_revised = not {*entry.claims.get(key, _NOTHING)["digests"]} <= {
            *entry.sources.get(key, _NOTHING)["digests"]
        }
        if self._has_given(entry, record) and not is_revised and not (disputed and self._is_forceful()):
            self._claim(entry, record, [], record.fields.keys() & entry.sources.get(key, _NOTHING)["fields"])
            return "unchanged" if is_own else "merged"
        before = entry.content()
        self._settle(entry, record, disputed)
        elsewhere = {name for other, given in entry.given.items() if other != key for name in given["fields"]}
        only_own = set(entry.sources[key]["fields"]) - elsewhere if is_own else set()
        overrule = merging.outranks(record, entry) or (
            is_own and (len(entry.given) == 1 or "pmid" not in entry.fields)
        )
        merging.merge(entry, record, overrule, winning={*disputed, *only_own})
        entry.bibliographic |= record.bibliographic
        self._claim(entry, record, names, record.fields)
        if is_own or disputed:
            return "updated" if entry.content() != before else "unchanged"
        return "merged"

    def _absorb(self, entry: Entry, other: Entry, record: Record) -> None:
        """Join two documents that `record` shows to be one paper."""
        disputed = merging.conflicts(entry, other)
        if disputed and not self.replace:
            if entry.given.keys() == other.given.keys() == {self.feed.key}:
                return  # a file at odds with itself keeps both of its decisions
            said = _dispute(entry, other, disputed[0])
            self._refuse(record, f"shows {other.id} to be a duplicate, but {_sources(other)} {said}", entry)
        merging.merge(entry, other)
        entry.aliases = sorted({*entry.aliases, other.id, *other.aliases} - {entry.id})
        for ours, theirs in ((entry.sources, other.sources), (entry.claims, other.claims)):
            for key, given in theirs.items():
                _extend(ours.setdefault(key, given), given["digests"], given["fields"])
                ours[key].setdefault("id", given.get("id", other.id))
        self.staging.drop(other)
        self.staging.put(entry)
        self.merges[other.id] = entry.id

    def _overwrite(self, entry: Entry, record: Record, names: list[str]) -> Outcome:
        if not self.replace:
            held = " ".join((entry.title or entry.text)[:60].split())
            self._refuse(
                record, f"brings a different document under the id {names[0]}, which names {held!r}", entry
            )
        entry.sources, entry.claims, entry.bibliographic = {}, {}, record.bibliographic
        return self._update(entry, record, names)

    def _settle(self, entry: Entry, record: Record, disputed: list[str]) -> None:
        """A source may change its own word. Another's it may only overrule by force."""
        if entry.given.keys() <= {self.feed.key} and not entry.claims:
            return
        for name in disputed:
            others = [
                given
                for key, given in entry.given.items()
                if key != self.feed.key and name in given["fields"]
            ]
            is_own = name in entry.sources.get(self.feed.key, _NOTHING)["fields"]
            if not self._is_forceful() and any(
                given in entry.claims.values() or not is_own for given in others
            ):
                self._refuse(record, _dispute(entry, record, name), entry)
            for given in others:
                given["fields"].remove(name)

    def _claim(self, entry: Entry, record: Record, names: list[str], fields: Collection[str]) -> None:
        key = self.feed.key
        if key not in entry.claims:
            entry.claims[key], entry.line = Given(digests=[], fields=[]), record.line
        _extend(entry.claims[key], [identity.record_digest(record)], fields)
        own_id = (
            names[0]
            if names and not identity.is_paper(record)
            else entry.sources.get(key, _NOTHING).get("id")
        )
        if own_id and own_id != entry.id:
            entry.claims[key]["id"] = own_id
        entry.aliases = sorted({*entry.aliases, *names} - {entry.id})
        self.staging.put(entry)

    def _has_given(self, entry: Entry, record: Record) -> bool:
        return identity.record_digest(record) in entry.digests(self.feed.key)

    def _has_claimed_another(self, entry: Entry, record: Record) -> bool:
        claim = entry.claims.get(self.feed.key)
        return claim is not None and identity.record_digest(record) not in claim["digests"]

    def _is_forceful(self) -> bool:
        return self.replace or self.feed.key == PYTHON

    def _skip(self, record: Record, reason: str) -> Skipped:
        return Skipped(self.feed.name, record.line, reason)

    def _refuse(self, record: Record, what: str, entry: Entry) -> NoReturn:
        raise LoadConflict(
            f"{self.feed.name}, line {record.line}, {what} from {_sources(entry, self.feed.key)}; nothing was loaded",
            "keep both with --prefix NAME, or let the later one win with --replace",
        )


def _extend(given: Given, digests: Collection[str], fields: Collection[str]) -> None:
    given["digests"] = sorted({*given["digests"], *digests})
    given["fields"] = sorted({*given["fields"], *fields})


def _dispute(entry: Entry, other: identity.Known, name: str) -> str:
    return f"gives {name} = {other.fields[name]!r:.60} to {entry.id}, which has {entry.fields[name]!r:.60}"


def _sources(entry: Entry, but: str = "") -> str:
    return ", ".join(key for key in entry.given if key != but) or but
