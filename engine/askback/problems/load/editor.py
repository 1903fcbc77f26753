"""The changes that a record can make to the staged documents."""

from collections.abc import Collection
from dataclasses import dataclass

from askback.problems.load import identity, merging
from askback.problems.load.entry import Entry, Given
from askback.problems.load.feeds import PYTHON
from askback.problems.load.result import Outcome
from askback.problems.load.staging import Staging
from askback.problems.load.voice import NOTHING, Voice, dispute, extend, sources_of
from askback.records import Record, Skipped


@dataclass(frozen=True)
class Editor:
    staging: Staging
    voice: Voice
    merges: dict[str, str]  # from a document that is gone to the one that absorbed it

    def create(self, record: Record, names: list[str]) -> Outcome:
        claim = Given(digests=[identity.record_digest(record)], fields=sorted(record.fields))
        document = (record.title, record.text, record.fields, record.tags, record.bibliographic)
        self.staging.put(
            Entry(names[0], *document, sorted(names[1:]), {}, {self.voice.key: claim}, record.line)
        )
        return "new"

    def update(self, entry: Entry, record: Record, names: list[str]) -> Outcome:
        before = entry.content()
        self.voice.settle(entry, record, merging.conflicts(entry, record))
        merging.update(entry, record, self.voice.key)
        if entry.given.keys() <= {self.voice.key}:
            entry.aliases = []
        self._claim(entry, record, names, record.fields)
        if entry.content() == before:
            return "unchanged"
        if self.voice.key == PYTHON:
            for given in entry.sources.values():
                given["digests"] = []  # loading one of these files again then restores what it says
        return "updated"

    def merge(self, entry: Entry, record: Record, names: list[str]) -> Outcome | Skipped:
        key = self.voice.key
        is_own = key in entry.sources and key not in entry.claims
        disputed = merging.conflicts(entry, record)
        claimed = entry.claims.get(key, NOTHING)["fields"]
        if name := next((name for name in disputed if name in claimed), None):
            said = f"{dispute(entry, record, name)} on line {entry.line}"
            return self.voice.skip(record, f"it {said}")
        # Once a new record of this source has changed the entry, its old ones must have their say again.
        is_revised = not {*entry.claims.get(key, NOTHING)["digests"]} <= {
            *entry.sources.get(key, NOTHING)["digests"]
        }
        if (
            self.voice.has_given(entry, record)
            and not is_revised
            and not (disputed and self.voice.is_forceful())
        ):
            self._claim(entry, record, [], record.fields.keys() & entry.sources.get(key, NOTHING)["fields"])
            return "unchanged" if is_own else "merged"
        before = entry.content()
        self.voice.settle(entry, record, disputed)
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

    def absorb(self, entry: Entry, other: Entry, record: Record) -> None:
        """Join two documents that `record` shows to be one paper."""
        disputed = merging.conflicts(entry, other)
        if disputed and not self.voice.replace:
            if entry.given.keys() == other.given.keys() == {self.voice.key}:
                return  # a file at odds with itself keeps both of its decisions
            said = dispute(entry, other, disputed[0])
            self.voice.refuse(
                record, f"shows {other.id} to be a duplicate, but {sources_of(other)} {said}", entry
            )
        merging.merge(entry, other)
        entry.aliases = sorted({*entry.aliases, other.id, *other.aliases} - {entry.id})
        for ours, theirs in ((entry.sources, other.sources), (entry.claims, other.claims)):
            for key, given in theirs.items():
                extend(ours.setdefault(key, given), given["digests"], given["fields"])
                ours[key].setdefault("id", given.get("id", other.id))
        self.staging.drop(other)
        self.staging.put(entry)
        self.merges[other.id] = entry.id

    def overwrite(self, entry: Entry, record: Record, names: list[str]) -> Outcome:
        if not self.voice.replace:
            held = " ".join((entry.title or entry.text)[:60].split())
            self.voice.refuse(
                record, f"brings a different document under the id {names[0]}, which names {held!r}", entry
            )
        entry.sources, entry.claims, entry.bibliographic = {}, {}, record.bibliographic
        return self.update(entry, record, names)

    def _claim(self, entry: Entry, record: Record, names: list[str], fields: Collection[str]) -> None:
        self.voice.claim(entry, record, names, fields)
        self.staging.put(entry)
