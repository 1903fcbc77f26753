"""A scratch file that holds a load until all of it is known to be free of conflicts."""

import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Literal

import orjson

from askback.problems.load.entry import Entry, digest, unindexed

# `noted` differs from the stored document only in which sources have brought it.
Status = Literal["new", "unchanged", "noted", "changed", "gone"]

_TABLES = """
    PRAGMA page_size = 32768;
    PRAGMA journal_mode = OFF;
    PRAGMA cache_size = -16000;
    CREATE TABLE entries (
        id TEXT UNIQUE, block INTEGER, status TEXT, claimed INTEGER, content TEXT, origin TEXT, entry BLOB
    );
    CREATE TABLE aliases (name TEXT, id TEXT, PRIMARY KEY (name, id)) WITHOUT ROWID;
"""
_NAMED = """
    SELECT id, status, content, origin, entry FROM entries WHERE id IN (
        SELECT value FROM json_each(?1)
        UNION ALL SELECT id FROM aliases WHERE name IN (SELECT value FROM json_each(?1))
    )
"""
_PUT = """
    INSERT INTO entries VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
    ON CONFLICT (id) DO UPDATE SET status = ?3, claimed = ?4, entry = ?7
"""


class Staging:
    """The entries that one batch of records may touch are in memory, to be changed in place."""

    def __init__(self) -> None:
        self._db = sqlite3.connect("")  # on disk, and deleted however the process ends
        self._db.executescript(_TABLES)
        self._held: dict[str, Entry] = {}
        self._gone: set[str] = set()
        self._as_stored: dict[str, tuple[str, str]] = {}  # digests of content and origin
        self._by_alias: dict[str, set[str]] = defaultdict(set)

    def close(self) -> None:
        self._db.close()

    def begin(self, names: Collection[str], stored: Iterable[Entry]) -> None:
        """Bring in the entries with `names`. Of `stored`, those count that the load has not met yet."""
        stored = list(stored)
        wanted = orjson.dumps([*names, *(entry.id for entry in stored)]).decode()
        for id, status, content, origin, packed in self._db.execute(_NAMED, (wanted,)):
            self.put(Entry.from_bytes(packed))
            if content:
                self._as_stored[id] = content, origin
            if status == "gone":
                self._gone.add(id)
        for entry in stored:
            if entry.block is None:
                raise unindexed(entry.id)
            if entry.id not in self._held:
                self.put(entry)
                self._as_stored[entry.id] = entry.content(), digest(entry.origin())

    def end(self) -> None:
        entries = self._held.values()
        self._db.executemany(_PUT, map(self._row, entries))
        aliases = ((alias, entry.id) for entry in entries for alias in entry.aliases)
        self._db.executemany("INSERT OR IGNORE INTO aliases VALUES (?, ?)", aliases)
        for kept in (self._held, self._gone, self._as_stored, self._by_alias):
            kept.clear()

    def _row(self, entry: Entry) -> tuple[object, ...]:
        content, origin = self._as_stored.get(entry.id, (None, None))
        status: Status
        if entry.id in self._gone:
            status = "gone"
        elif content is None:
            status = "new"
        elif content != entry.content():
            status = "changed"
        else:
            status = "unchanged" if origin == digest(entry.origin()) else "noted"
        return entry.id, entry.block, status, bool(entry.claims), content, origin, entry.to_bytes()

    def put(self, entry: Entry) -> None:
        """Add an entry, or take note of its new aliases."""
        if entry.id in self._gone:
            self._gone.remove(entry.id)
            entry.block = self._held[entry.id].block
        self._held[entry.id] = entry
        for alias in entry.aliases:
            self._by_alias[alias].add(entry.id)

    def drop(self, entry: Entry) -> None:
        self._gone.add(entry.id)

    def named(self, names: Iterable[str]) -> list[Entry]:
        """The entries that have one of `names` as their id or as an alias, by the order of the names."""
        found = {}
        for name in names:
            if name in self._held:
                found[name] = self._held[name]
            if name in self._by_alias:
                for id in sorted(self._by_alias[name]):
                    if name in self._held[id].aliases:
                        found[id] = self._held[id]
        return [entry for id, entry in found.items() if id not in self._gone] if found else []

    def claimed_ids(self) -> list[str]:
        """The documents that the load brought, changed or not."""
        rows = self._db.execute("SELECT id FROM entries WHERE claimed AND status != 'gone' ORDER BY rowid")
        return [id for (id,) in rows]

    def pending(self) -> int:
        """The number of documents to write or delete."""
        count: int = self._db.execute(
            "SELECT count(*) FROM entries WHERE status = 'new' OR (block NOTNULL AND status != 'unchanged')"
        ).fetchone()[0]
        return count

    def entries(self, status: Status) -> Iterator[Entry]:
        """New entries in the order of their records, and stored ones block by block."""
        rest = "ORDER BY rowid" if status == "new" else "AND block NOTNULL ORDER BY block, rowid"
        rows = self._db.execute(f"SELECT entry FROM entries WHERE status = ? {rest}", (status,))
        return (Entry.from_bytes(packed) for (packed,) in rows)
