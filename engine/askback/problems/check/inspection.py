"""What the steps of a check share: the findings so far, and a way to write that a dry run turns off."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from typing import Any

import orjson

from askback.problems.check.results import Finding
from askback.store import Store, Write
from askback_cypher.escape import Statement

EXAMPLES = 5
BATCH = 1000

# What is wrong with the things of each kind, and what a repair does about it.
KINDS = {
    "marker": ("the corpus's own node or its lock is gone", "made anew"),
    "unfinished": ("a change was interrupted", "tidied up after; that command can be run again"),
    "vocabulary": ("a vocabulary is half loaded", "run askback vocabulary on it again"),
    "ids": ("ids or names that are missing, doubled or no text", "given free ones"),
    "indexes": ("indexes or constraints that are missing, altered or broken", "built anew"),
    "entities": ("entities that their names do not find", "indexed"),
    "words": ("documents that are not indexed as they read", "indexed"),
    "blocks": ("blocks of words that differ from their documents", "written anew"),
    "tags": ("documents that lack tags which they were loaded with", "tagged again"),
    "own_tags": ("documents with tags of your own", "kept from now on"),
    "mentions": ("documents whose MENTIONS differ from their text", "counted anew"),
    "analysis": ("documents whose analysis is of another text, or has gaps", "dropped; run askback analyze"),
    "leftovers": ("parts of documents that are gone", "removed"),
    "fields": ("fields that the list of fields lacks, or should not have", "listed anew"),
    "descriptions": ("saved descriptions with outdated figures", "measured anew"),
}


class Inspection:
    def __init__(self, store: Store, repairs: bool) -> None:
        self.store, self.repairs = store, repairs
        self.findings: dict[str, Finding] = {}
        self.notes: list[str] = []
        self.has_written = False

    def found(self, kind: str, names: Sequence[object], repairable: bool = True) -> bool:
        """Whether there are any."""
        if names:
            finding = self.findings.setdefault(kind, Finding(kind, *KINDS[kind]))
            finding.repaired = self.repairs and repairable and (finding.repaired or not finding.count)
            finding.count += len(names)
            finding.examples += [str(name)[:80] for name in names[: EXAMPLES - len(finding.examples)]]
        return bool(names)

    def fix(self, *writes: Write, **state: object) -> None:
        if self.repairs and (writes or state):
            self.begin()
            self.store.write(*writes, **state)

    def begin(self) -> None:
        """From here on readers take care, and a killed check is tidied up after."""
        if not self.has_written:
            self.store.write(untidy=True)
            self.has_written = True

    def statement(self, name: str, parameters: dict[str, object] | None = None, **parts: str) -> Statement:
        return Statement(self.store.schema.statement(f"check.{name}", **parts), parameters or {})

    def rows(self, name: str, **parts: str) -> Iterator[Any]:
        return self.store.connection.stream_as_stored(self.statement(name, None, **parts))


def set_aside(rows: Iterable[Sequence[Any]], order: Any = lambda _: 0) -> Iterator[list[Any]]:
    """All `rows`, kept on disk, so that no transaction is open while they are mended. `order` gives numbers."""
    with closing(sqlite3.connect("")) as scratch:
        scratch.execute("CREATE TABLE rows (place INTEGER, row BLOB)")
        packed = ((order(row), orjson.dumps(list(row), default=str)) for row in rows)
        scratch.executemany("INSERT INTO rows VALUES (?, ?)", packed)
        for (row,) in scratch.execute("SELECT row FROM rows ORDER BY place, rowid"):
            yield orjson.loads(row)
