"""Where each node of a backup is in the database. On disk, since there may be more than fit in memory."""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator

import orjson

from askback.problems.backup.file import Node
from askback.problems.backup.rules import Rule
from askback.store.typed_json import encoded

_TABLES = """
    PRAGMA journal_mode = OFF;
    PRAGMA cache_size = -32000;
    CREATE TABLE places (old TEXT PRIMARY KEY, new TEXT) WITHOUT ROWID;
    CREATE TABLE candidates (key BLOB, id TEXT, PRIMARY KEY (key, id)) WITHOUT ROWID;
    CREATE INDEX by_id ON candidates (id);
"""


class Places:
    def __init__(self) -> None:
        self._db = sqlite3.connect("")  # deleted however the process ends
        self._db.executescript(_TABLES)
        self._unique: list[Rule] = []

    def close(self) -> None:
        self._db.close()

    def put(self, pairs: Iterable[tuple[str, str]]) -> None:
        self._db.executemany("INSERT OR REPLACE INTO places VALUES (?, ?)", pairs)

    def of(self, ids: set[str]) -> dict[str, str]:
        wanted = orjson.dumps(list(ids)).decode()
        return dict(
            self._db.execute("SELECT old, new FROM json_each(?) JOIN places ON old = value", [wanted])
        )

    def offer(self, nodes: Iterable[Node], rules: list[Rule]) -> None:
        """Note the nodes in the database that a neighbour may turn out to be."""
        self._unique = [rule for rule in rules if rule.on_nodes and rule.is_unique]
        rows = ((key, node.id) for node in nodes for key in self._keys(node))
        self._db.executemany("INSERT OR IGNORE INTO candidates VALUES (?, ?)", rows)

    def recognise(self, neighbour: Node) -> bool:
        """Place it on a node that equals it, or that a constraint takes for it. No two get the same."""
        for key in self._keys(neighbour):
            itself = self._db.execute(
                "SELECT id FROM candidates WHERE key = ? AND id = ?", [key, neighbour.id]
            )
            alike = self._db.execute("SELECT id FROM candidates WHERE key = ? LIMIT 1", [key])
            if found := itself.fetchall() or alike.fetchall():
                self._db.execute("DELETE FROM candidates WHERE id = ?", found[0])
                self.put([(neighbour.id, found[0][0])])
                return True
        return False

    def _keys(self, node: Node) -> Iterator[bytes]:
        values = encoded(node.properties)
        keys: list[object] = [[sorted(node.labels), values]]
        for rule in self._unique:
            if set(rule.labels) & set(node.labels) and values.keys() >= set(rule.properties):
                keys.append([rule.name, [values[name] for name in rule.properties]])
        return (hashlib.sha256(orjson.dumps(key, option=orjson.OPT_SORT_KEYS)).digest() for key in keys)
