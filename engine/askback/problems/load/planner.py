"""Decides what each record does to the corpus. Writes nothing but the scratch file."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NoReturn

from askback.errors import LoadConflict
from askback.problems.documents import fetch_entries, ids_by_alias
from askback.problems.load import identity
from askback.problems.load.identity import PYTHON, Entry
from askback.problems.load.staging import Staging
from askback.records import Deletion, Record, Skipped
from askback.store import Store

Outcome = Literal["new", "updated", "merged", "unchanged", "deleted"]


@dataclass
class LoadResult:
    """Every record that was `read` is counted once: under one of the other numbers, or among `skipped`."""

    read: int = 0
    new: int = 0
    updated: int = 0
    merged: int = 0
    unchanged: int = 0
    deleted: int = 0
    skipped: list[Skipped] = field(default_factory=list)


@dataclass(frozen=True)
class Source:
    key: str  # the same whenever the file is loaded again
    name: str  # as the user knows it


class Planner:
    def __init__(self, store: Store | None, staging: Staging, prefix: str, replace: bool) -> None:
        """`store` is None where it has no documents."""
        self.store = store
        self.staging = staging
        self.prefix = prefix
        self.replace = replace
        self.result = LoadResult()
        self.merges: dict[str, str] = {}

    def add(self, items: list[Record | Deletion | Skipped], source: Source) -> None:
        names = [self._names(item) for item in items]
        if self.store:
            self._recall(self.store, {name for own in names for name in own})
        for item, own in zip(items, names, strict=True):
            self.result.read += 1
            outcome: Outcome | Skipped
            if isinstance(item, Record):
                outcome = (self._paper if item.bibliographic else self._document)(item, own, source)
            else:
                outcome = self._delete(own[0], item.pmid) if isinstance(item, Deletion) else item
            if isinstance(outcome, Skipped):
                self.result.skipped.append(outcome)
            else:
                setattr(self.result, outcome, getattr(self.result, outcome) + 1)

    def _names(self, item: Record | Deletion | Skipped) -> list[str]:
        if isinstance(item, Record):
            return identity.names_of(item, self.prefix)
        return [self.prefix + item.pmid] if isinstance(item, Deletion) else []

    def _recall(self, store: Store, names: Iterable[str]) -> None:
        names = list(names)
        aliased = [id for ids in ids_by_alias(store, names).values() for id in ids]
        for entry in fetch_entries(store, list({*names, *aliased})):
            self.staging.remember(entry)

    def _delete(self, name: str, pmid: str) -> Outcome:
        withdrawn = [entry for entry in self.staging.named([name]) if entry.fields.get("pmid") == pmid]
        for entry in withdrawn:
            self.staging.put(entry, "gone")
        return "deleted" if withdrawn else "unchanged"

    def _document(self, record: Record, names: list[str], source: Source) -> Outcome | Skipped:
        id, digest = names[0], _digest(record)
        earlier_line = self.staging.first_line(source.key, id, record.line)
        entry = self.staging.get(id)
        if earlier_line is not None and entry:
            if digest in entry.sources[source.key]["digests"]:
                return "merged"
            if record.id is None:  # the same words with other fields: two tickets that both say "thanks"
                return self._twin(record, [f"{id}-{digest}", *names[1:]], source)
            reason = f"the id {record.id} already names a different document, on line {earlier_line}"
            return Skipped(source.name, record.line, reason)
        if entry is None:
            return self._create(record, names, source)
        if digest in entry.sources.get(source.key, {}).get("digests", ()):
            return "unchanged"
        before = entry.content()
        is_own = source.key in entry.sources or source.key == PYTHON
        if is_own:
            identity.update(entry, record, source.key)
        elif identity.is_same_document(entry, record):
            self._merge(entry, record, source, overrule=False)
        else:
            self._overwrite(entry, record, source)
        changed = entry.content() != before
        if changed and (is_own or self.replace):
            for given in entry.sources.values():
                given["digests"] = []  # loading one of these again is then an update
        self._keep(entry, record, names, source, first=True)
        if is_own:
            return "updated" if changed else "unchanged"
        return "updated" if changed and self.replace else "merged"

    def _twin(self, record: Record, names: list[str], source: Source) -> Outcome | Skipped:
        if self.store:
            self._recall(self.store, names[:1])
        return self._document(record, names, source)

    def _paper(self, record: Record, names: list[str], source: Source) -> Outcome:
        matches = [entry for entry in self.staging.named(names) if identity.is_same_paper(entry, record)]
        if not matches:
            return self._new_paper(record, names, source)
        entry = matches[0]
        first = self.staging.first_line(source.key, entry.id, record.line) is None
        is_own = source.key in entry.sources
        if _digest(record) in entry.sources.get(source.key, {}).get("digests", ()):
            return "unchanged" if first else "merged"
        before = entry.content()
        # PubMed's record, and a file's own new version, outrank what other exports said.
        self._merge(
            entry, record, source, overrule="pmid" in record.fields or (is_own and first), first=first
        )
        for other in matches[1:]:
            self._absorb(entry, other, record, source)
        self._keep(entry, record, names, source, first)
        if is_own and first:
            return "updated" if entry.content() != before else "unchanged"
        return "merged"

    def _new_paper(self, record: Record, names: list[str], source: Source) -> Outcome:
        holder = self.staging.get(names[0])
        if holder and not holder.bibliographic:
            self._overwrite(holder, record, source)
            self.staging.first_line(source.key, holder.id, record.line)
            self._keep(holder, record, names, source, first=True)
            return "updated"
        if holder:  # another paper with this DOI, or with this short title
            names = [self.prefix + identity.content_id(record), *names]
        self.staging.first_line(source.key, names[0], record.line)
        return self._create(record, names, source)

    def _absorb(self, entry: Entry, other: Entry, record: Record, source: Source) -> None:
        """Join two documents that `record` shows to be one paper."""
        identifiers = [name for name in ("pmid", "doi") if name in entry.fields and name in other.fields]
        if not other.bibliographic or (identifiers and not identity.is_same_paper(entry, other)):
            return
        self._check_fields(entry, other, record.line, source, own=False)
        identity.merge(entry, other, overrule=False)
        entry.aliases += [other.id, *other.aliases]
        entry.sources = other.sources | entry.sources
        self.staging.put(other, "gone")
        self.merges[other.id] = entry.id

    def _create(self, record: Record, names: list[str], source: Source) -> Outcome:
        entry = Entry(names[0], record.title, record.text, record.fields, record.tags, record.bibliographic)
        self._keep(entry, record, names, source, first=True)
        return "new"

    def _keep(self, entry: Entry, record: Record, names: list[str], source: Source, first: bool) -> None:
        if first:
            entry.sources[source.key] = {"digests": [_digest(record)], "fields": list(record.fields)}
        else:
            given = entry.sources[source.key]
            given["digests"].append(_digest(record))
            given["fields"] = sorted({*given["fields"], *record.fields})
        entry.aliases = sorted(
            {*(entry.aliases if entry.bibliographic or len(entry.sources) > 1 else ()), *names} - {entry.id}
        )
        self.staging.put(entry)

    def _merge(
        self, entry: Entry, record: Record, source: Source, overrule: bool, first: bool = True
    ) -> None:
        conflicted = self._check_fields(entry, record, record.line, source, own=first)
        identity.merge(entry, record, overrule or conflicted)

    def _check_fields(
        self, entry: Entry, other: Record | Entry, line: int, source: Source, own: bool
    ) -> bool:
        name = identity.conflicting_field(entry, other, source.key if own else "")
        if name and not self.replace and not (own and source.key == PYTHON):
            said = f"gives {name} = {other.fields[name]!r} to {entry.id}, which has {entry.fields[name]!r}"
            self._refuse(said, entry, line, source)
        return name is not None

    def _overwrite(self, entry: Entry, record: Record, source: Source) -> None:
        if not self.replace:
            held = (entry.title or entry.text)[:60]
            self._refuse(
                f"brings a different document under the id {entry.id}, which names {held!r}",
                entry,
                record.line,
                source,
            )
        entry.sources, entry.aliases, entry.bibliographic = {}, [], record.bibliographic
        identity.update(entry, record, source.key)

    def _refuse(self, what: str, entry: Entry, line: int, source: Source) -> NoReturn:
        raise LoadConflict(
            f"{source.name}, line {line}, {what} from {', '.join(entry.sources)}; nothing was loaded",
            "keep both with --prefix NAME, or let the later one win with --replace",
        )


def _digest(record: Record) -> str:
    return identity.digest(record.title, record.text, record.fields, record.tags)
