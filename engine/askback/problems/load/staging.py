"""A scratch file that holds a load until all of it is known to be free of conflicts."""

import sqlite3
from collections.abc import Iterable, Iterator

import orjson

from askback.problems.load.identity import Entry, as_tags, to_json

_TABLES = """
    CREATE TABLE entries (id TEXT PRIMARY KEY, block INTEGER, status TEXT, entry BLOB);
    CREATE TABLE names (name TEXT, id TEXT, PRIMARY KEY (name, id)) WITHOUT ROWID;
    CREATE TABLE records (source TEXT, id TEXT, line INTEGER, PRIMARY KEY (source, id)) WITHOUT ROWID;
    PRAGMA journal_mode = OFF;
    PRAGMA cache_size = -16000;
"""


class Staging:
    """An entry's status is `stored` (as the corpus has it), `changed` or `gone`."""

    def __init__(self) -> None:
        self._db = sqlite3.connect("")  # on disk, and deleted however the process ends
        self._db.executescript(_TABLES)

    def close(self) -> None:
        self._db.close()

    def remember(self, entry: Entry) -> None:
        """Take note of a stored document, unless the load has met it already."""
        added = self._db.execute(
            "INSERT OR IGNORE INTO entries VALUES (?, ?, 'stored', ?)",
            (entry.id, entry.block, to_json(entry)),
        )
        if added.rowcount:
            self._name(entry)

    def put(self, entry: Entry, status: str = "changed") -> None:
        self._db.execute(
            "INSERT INTO entries VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET status = ?3, entry = ?4",
            (entry.id, entry.block, status, to_json(entry)),
        )
        self._name(entry)

    def _name(self, entry: Entry) -> None:
        if entry.aliases:
            pairs = [(alias, entry.id) for alias in entry.aliases]
            self._db.executemany("INSERT OR IGNORE INTO names VALUES (?, ?)", pairs)

    def get(self, id: str) -> Entry | None:
        row = self._db.execute(
            "SELECT entry FROM entries WHERE id = ? AND status != 'gone'", (id,)
        ).fetchone()
        return _entry(row[0]) if row else None

    def named(self, names: Iterable[str]) -> list[Entry]:
        """The entries that have one of `names` as their id or as an alias, by the order of the names."""
        ids: list[str] = []
        for name in names:
            ids += [name, *(id for (id,) in self._db.execute("SELECT id FROM names WHERE name = ?", (name,)))]
        return [entry for entry in map(self.get, dict.fromkeys(ids)) if entry]

    def first_line(self, source: str, id: str, line: int) -> int | None:
        """Note that `source` brings `id`. Return the line on which it has done so before, in this load."""
        if self._db.execute("INSERT OR IGNORE INTO records VALUES (?, ?, ?)", (source, id, line)).rowcount:
            return None
        earlier: int = self._db.execute(
            "SELECT line FROM records WHERE source = ? AND id = ?", (source, id)
        ).fetchone()[0]
        return earlier

    def loaded_ids(self) -> list[str]:
        """The documents that the load brought, changed or not, in their order."""
        rows = self._db.execute(
            "SELECT id FROM entries WHERE status != 'gone' AND id IN (SELECT id FROM records) ORDER BY rowid"
        )
        return [id for (id,) in rows]

    def pending(self) -> int:
        count: int = self._db.execute("SELECT count(*) FROM entries WHERE status != 'stored'").fetchone()[0]
        return count

    def new_entries(self) -> Iterator[Entry]:
        rows = self._db.execute(
            "SELECT entry FROM entries WHERE block IS NULL AND status = 'changed' ORDER BY rowid"
        )
        return (_entry(entry) for (entry,) in rows)

    def stored_entries(self, status: str) -> Iterator[tuple[int, Entry]]:
        """Stored documents with `status`, each after its block's number, block by block."""
        rows = self._db.execute(
            "SELECT block, entry FROM entries WHERE block IS NOT NULL AND status = ? ORDER BY block",
            (status,),
        )
        return ((block, _entry(entry)) for block, entry in rows)


def _entry(serialised: bytes) -> Entry:
    entry = Entry(**orjson.loads(serialised))
    entry.tags = as_tags(entry.tags)  # type: ignore[arg-type]
    return entry
