"""What one source has said of a document, and when its word overrules another's."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NoReturn

from askback.errors import LoadConflict
from askback.problems.load import identity
from askback.problems.load.entry import Entry, Given
from askback.problems.load.feeds import PYTHON
from askback.records import Record, Skipped

NOTHING = Given(digests=[], fields=[])


@dataclass(frozen=True)
class Voice:
    """The `key` and `name` of the feed that is being read, and whether the user said --replace."""

    key: str
    name: str
    replace: bool

    def settle(self, entry: Entry, record: Record, disputed: list[str]) -> None:
        """A source may change its own word. Another's it may only overrule by force."""
        if entry.given.keys() <= {self.key} and not entry.claims:
            return
        for name in disputed:
            others = [
                given for key, given in entry.given.items() if key != self.key and name in given["fields"]
            ]
            is_own = name in entry.sources.get(self.key, NOTHING)["fields"]
            if not self.is_forceful() and any(
                given in entry.claims.values() or not is_own for given in others
            ):
                self.refuse(record, dispute(entry, record, name), entry)
            for given in others:
                given["fields"].remove(name)

    def claim(self, entry: Entry, record: Record, names: list[str], fields: Collection[str]) -> None:
        key = self.key
        if key not in entry.claims:
            entry.claims[key], entry.line = Given(digests=[], fields=[]), record.line
        extend(entry.claims[key], [identity.record_digest(record)], fields)
        own_id = (
            names[0] if names and not identity.is_paper(record) else entry.sources.get(key, NOTHING).get("id")
        )
        if own_id and own_id != entry.id:
            entry.claims[key]["id"] = own_id
        entry.aliases = sorted({*entry.aliases, *names} - {entry.id})

    def has_given(self, entry: Entry, record: Record) -> bool:
        return identity.record_digest(record) in entry.digests(self.key)

    def has_claimed_another(self, entry: Entry, record: Record) -> bool:
        claim = entry.claims.get(self.key)
        return claim is not None and identity.record_digest(record) not in claim["digests"]

    def is_forceful(self) -> bool:
        return self.replace or self.key == PYTHON

    def skip(self, record: Record, reason: str) -> Skipped:
        return Skipped(self.name, record.line, reason)

    def refuse(self, record: Record, what: str, entry: Entry) -> NoReturn:
        raise LoadConflict(
            f"{self.name}, line {record.line}, {what} from {sources_of(entry, self.key)}; nothing was loaded",
            "keep both with --prefix NAME, or let the later one win with --replace",
        )


def extend(given: Given, digests: Collection[str], fields: Collection[str]) -> None:
    given["digests"] = sorted({*given["digests"], *digests})
    given["fields"] = sorted({*given["fields"], *fields})


def dispute(entry: Entry, other: identity.Known, name: str) -> str:
    return f"gives {name} = {other.fields[name]!r:.60} to {entry.id}, which has {entry.fields[name]!r:.60}"


def sources_of(entry: Entry, but: str = "") -> str:
    return ", ".join(key for key in entry.given if key != but) or but
