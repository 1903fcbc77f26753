"""Puts every database that an example names into namespaces of the test server, unseen by the example."""

import os
import re
import uuid

from askback.corpus import Corpus
from askback.store import Connection, Store
from askback.store.target import DEFAULT_FOLDER, parse_target

_STRING_OR_LABEL = re.compile(r"""'(?:\\.|[^'\\])*'|"[^"]*"|(?<=[:|])(?:[A-Z]\w*[a-z]\w*|\w*SDA\b)""")
_WORD_INDEX = re.compile(r"\b\w*askback_words\b")


class Sandbox:
    def __init__(self, database):
        self.database = database
        self.mark = f"Docs{uuid.uuid4().hex[:6]}"
        self._admin = Connection(parse_target(database, None, None))
        self._places = {}
        self._opened = []

    def open(self, db=None, *, namespace=None, **_credentials):
        """In place of `askback.open`."""
        place = os.path.normpath(db or os.environ.get("ASKBACK_DB") or DEFAULT_FOLDER)
        prefix = f"{self.mark}{self._places.setdefault(place, len(self._places))}x"
        connection = _Relabelling(self._admin.target, prefix)
        self._opened.append(connection)
        return Corpus(Store(connection, prefix + (namespace or os.environ.get("ASKBACK_NAMESPACE", ""))))

    def unmarked(self, output):
        return re.sub(rf"{self.mark}\dx", "", output)

    def empty(self):
        """The indexes stay, and with them the server's plans, which makes the next page quicker."""
        for connection in self._opened:
            connection.close()
        self._opened, self._places = [], {}
        ours = self._run(f"CALL db.labels() YIELD label WHERE label STARTS WITH '{self.mark}' RETURN label")
        if labels := "|".join(f"`{row['label']}`" for row in ours):
            self._run(f"MATCH (n:{labels}) DETACH DELETE n")

    def close(self):
        for kind, plural in (("CONSTRAINT", "CONSTRAINTS"), ("INDEX", "INDEXES")):
            for row in self._run(f"SHOW {plural} YIELD name WHERE name STARTS WITH '{self.mark}'"):
                self._run(f"DROP {kind} `{row['name']}`")
        self._admin.close()

    def _run(self, statement):
        return self._admin.run_users(statement, {}, write=True)


class _Relabelling(Connection):
    """Gives the labels in an example's own Cypher the prefix that its corpus has here."""

    def __init__(self, target, prefix):
        super().__init__(target)
        self.prefix = prefix

    def run_users(self, text, parameters, write):
        return super().run_users(self._relabelled(text), parameters, write)

    def stream(self, text):
        return super().stream(self._relabelled(text))

    def _relabelled(self, text):
        def prefixed(name):
            return name[0] if name[0].startswith(("'", '"', self.prefix)) else self.prefix + name[0]

        return _WORD_INDEX.sub(prefixed, _STRING_OR_LABEL.sub(prefixed, text))
