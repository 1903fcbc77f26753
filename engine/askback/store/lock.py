"""The right to write to a corpus, and writes that happen once, and only under that right.

The lock lives in an open transaction, so the server frees it when the writer dies, but also when only
that connection is lost. Each write therefore leaves a mark in the corpus's revision, and first looks
at the mark that is there: its own means that an unanswered commit went through, and a stranger's that
another writer has had the lock meanwhile.
"""

import threading
import uuid
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Any

from askback.errors import StoreError
from askback.progress import waiting
from askback.store import drivers
from askback.store.connection import Connection, Row, Run
from askback_cypher.escape import Statement
from askback_cypher.schema import Schema

ANOTHER_WRITER = "Waiting for another command that is writing to this corpus"
_ATTEMPTS = 5


class _LockLost(Exception):
    """Rolls a write back."""


class WriterLock:
    def __init__(self, connection: Connection, schema: Schema) -> None:
        self._connection, self._schema = connection, schema
        self._hold = ExitStack()
        self._asking, self._writing = threading.Lock(), threading.Lock()
        self._ended = threading.Event()

    def __enter__(self) -> "WriterLock":
        with self._hold, waiting(ANOTHER_WRITER):
            self._take()
            # This waits for a commit of the last writer that is still under way.
            self._mark = self._connection.transact(self._last_mark, repeatable=True)
            self._hold = self._hold.pop_all()
        if not self._connection.server:
            threading.Thread(target=self._keep_alive, daemon=True).start()
        return self

    def __exit__(self, *failure: Any) -> None:
        self._ended.set()
        with self._asking:
            self._hold.__exit__(*failure)

    def write(self, statements: Callable[[str], Sequence[Statement]]) -> list[list[Row]]:
        """One transaction. Given a mark, `statements` are those of a write that leaves it."""
        mark = uuid.uuid4().hex
        results: list[list[Row]] = []

        def work(run: Run) -> None:
            found = self._last_mark(run)
            if found == mark:
                return
            if found != self._mark:
                raise self._lost("another writer has changed the corpus since")
            results[:] = map(run, statements(mark))
            with self._asking:
                if not self._still_held():
                    raise _LockLost

        with self._writing:
            for _ in range(_ATTEMPTS):
                try:
                    self._connection.transact(work, repeatable=True)
                except _LockLost:
                    if self._connection.server:
                        break
                    with self._asking:
                        self._take()
                else:
                    self._mark = mark
                    return results
        raise self._lost(
            "the server was stopped" if self._connection.server else "it is lost again and again"
        )

    def _take(self) -> None:
        self._hold.close()
        self._still_held = self._hold.enter_context(self._connection.holding(self._statement("lock")))

    def _keep_alive(self) -> None:
        while not self._ended.wait(drivers.IDLE_SECONDS):
            with self._asking:
                if not self._ended.is_set():
                    self._still_held()

    def _last_mark(self, run: Run) -> str | None:
        return next((row["mark"] for row in run(self._statement("last_mark"))), None)

    def _statement(self, name: str) -> Statement:
        return Statement(self._schema.statement(f"corpus.{name}"), {})

    def _lost(self, reason: str) -> StoreError:
        return StoreError(
            f"lost the connection that held the writer's lock in {self._connection}, and {reason}",
            "run the command again: what was written until then is kept",
        )
