"""Statements in, rows out. What fails for a passing reason is tried again."""

import logging
import math
import os
import random
import re
import threading
import time
import uuid
from asyncio import CancelledError
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import neo4j
from neo4j import exceptions

from askback.errors import StoreError, UsageError
from askback.progress import checkpoint, watcher_name
from askback.server import PrivateServer
from askback.store.drivers import new_driver
from askback.store.failures import FAILURES, LOST, NEWER_SERVER, explained, has_panicked, may_pass
from askback.store.target import Remote
from askback.store.values import plain
from askback_cypher.escape import Statement
from askback_cypher.schema import Schema

Row = dict[str, Any]
# Runs a statement in an open transaction.
Run = Callable[[Statement], list[Row]]
T = TypeVar("T")

OLDEST_SERVER = (5, 23)  # the first with CALL () { }
_EXPLAIN_OR_PROFILE = re.compile(r"^\s*(?:EXPLAIN|PROFILE)\s", re.IGNORECASE)
_ONLY_SHOWS = re.compile(r"\s*SHOW\s(?!.*\bTERMINATE\b)", re.IGNORECASE | re.DOTALL)

# What the driver would print about lost connections reaches the user as our errors.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class Connection:
    """Connects on first use. A read that finds a private server gone starts it again."""

    def __init__(self, target: Path | Remote) -> None:
        self.target = target
        self.server = PrivateServer(target) if isinstance(target, Path) else None
        self._database = target.database if isinstance(target, Remote) else "neo4j"
        self._patience = 5 if self.server else _retry_seconds()
        self._driver: neo4j.Driver | None = None
        self._opening = threading.Lock()
        # They keep a cluster's other members from answering before they have all that we have seen.
        self._bookmarks = None if self.server else neo4j.GraphDatabase.bookmark_manager()

    def __str__(self) -> str:
        return str(self.target)

    def close(self) -> None:
        driver, self._driver = self._driver, None
        if driver:
            driver.close()

    def read(self, statement: Statement) -> list[Row]:
        # One round trip; an explicit transaction takes two.
        checkpoint()
        return self._read(lambda session: _rows(session, statement))

    def version(self) -> str:
        """Neo4j's release, as the server says it now."""
        return _release(self._read(lambda session: session.run("RETURN 1").consume()))

    def stop_reading(self, watcher: str) -> None:
        """End the statement that the work of a cancelled watcher is waiting for."""
        if self._driver:
            self.read(Statement(Schema().statement("corpus.end_transaction"), {"name": watcher}))

    def write(self, statements: Sequence[Statement], repeatable: bool = False) -> list[Row]:
        """Run all `statements` or none. Return the rows of the last."""
        return self.transact(lambda run: [*map(run, statements)][-1], repeatable)

    def transact(self, work: Callable[[Run], T], repeatable: bool) -> T:
        """Commit what `work` does. If it is `repeatable`, it runs again after a commit that got no answer."""
        name = uuid.uuid4().hex

        def attempt() -> T:
            with self._session(neo4j.WRITE_ACCESS) as session:
                transaction = session.begin_transaction({"askback": name})
                result = work(partial(_rows, transaction))
                transaction.commit()
                return result

        with self._explained(), self._in_use():
            return self._retried(attempt, repeatable, name)

    def run_users(self, text: str, parameters: Mapping[str, object], write: bool) -> list[Row]:
        """A user's own Cypher, with nodes and relationships as plain values."""

        def work(session: neo4j.Session) -> list[Row]:
            return [plain(record) for record in session.run(text, dict(parameters))]

        if not write:
            self._check_reads_only(text, parameters, "pass write=True, or --write, if that is what you want")
            return self._read(work)
        # It may commit in parts, so it is never repeated. Find a lost server first.
        self.read(Statement("RETURN 1", {}))
        with self._explained(), self._in_use(), self._session(neo4j.WRITE_ACCESS) as session:
            return work(session)

    def stream(self, text: str) -> Iterator[Row]:
        """The rows of a user's read-only Cypher, without holding them all."""
        self._check_reads_only(text, {}, "give one that only reads, such as MATCH … RETURN …")
        with self._explained(), self._in_use(), self._session(neo4j.READ_ACCESS, fetch_size=1000) as session:
            yield from map(plain, session.run(text))

    def stream_as_stored(self, statement: Statement) -> Iterator[Sequence[Any]]:
        """The rows of a statement of ours, with the driver's own values, however long it takes."""
        with self._explained(), self._in_use(), self._session(neo4j.READ_ACCESS, fetch_size=5000) as session:
            yield from session.run(neo4j.Query(statement.text, timeout=0), dict(statement.parameters))

    def _check_reads_only(self, text: str, parameters: Mapping[str, object], fix: str) -> None:
        """A READ session is routing, not access control, so ask the planner what the statement does."""
        if _ONLY_SHOWS.match(text):
            return
        # On a line of its own, so that a syntax error quotes only what the user wrote.
        asked = "EXPLAIN\n" + _EXPLAIN_OR_PROFILE.sub("", text)
        plan = self._read(lambda session: session.run(asked, dict(parameters)).consume())
        if plan.query_type != "r":
            raise StoreError("this statement would change the database", fix)

    @contextmanager
    def holding(self, statement: Statement, insist: bool = True) -> Iterator[Callable[[], bool]]:
        """Keep the locks that `statement` takes until the block ends. What it writes is rolled back.

        Yields a function, for one thread at a time, that asks the server whether they are still held.
        """
        name = uuid.uuid4().hex

        def attempt() -> tuple[ExitStack, neo4j.Transaction]:
            with ExitStack() as stack:
                session = stack.enter_context(self._session(neo4j.WRITE_ACCESS))
                transaction = session.begin_transaction({"askback": name}, timeout=0)
                _rows(transaction, statement)
                return stack.pop_all(), transaction

        def still_held() -> bool:
            with suppress(*FAILURES):
                _rows(transaction, statement)
                return True
            return False

        def let_go() -> None:
            if not still_held():
                with suppress(*FAILURES):
                    self._abandon(name)

        with self._explained(), self._in_use():
            session, transaction = self._retried(attempt, True, name) if insist else attempt()
            with session:
                try:
                    yield still_held
                except Exception:
                    let_go()
                    raise
                let_go()

    def _read(self, work: Callable[[neo4j.Session], T]) -> T:
        def attempt() -> T:
            with self._session(neo4j.READ_ACCESS) as session:
                return work(session)

        with self._explained(), self._in_use():
            # The port that a private server had may be another's by now.
            with suppress(*LOST, exceptions.AuthError) if self.server else nullcontext():
                return self._retried(attempt, True)
            self.close()
            return self._retried(attempt, True)

    def _retried(self, attempt: Callable[[], T], repeatable: bool, transaction: str | None = None) -> T:
        """Sit out deadlocks, elections and lost connections. An address that never worked fails at once."""
        self._connected()
        deadline, pause, lost = math.inf, 0.02, False
        while True:
            try:
                if lost and transaction:
                    self._abandon(transaction)
                return attempt()
            except FAILURES as error:
                lost = lost or isinstance(error, LOST)
                deadline = min(deadline, time.monotonic() + self._patience)
                # A private server that is gone has been stopped or has crashed: no wait brings it back.
                if (lost and self.server) or not may_pass(error, repeatable) or time.monotonic() >= deadline:
                    raise
            time.sleep(pause * random.uniform(0.5, 1))
            pause = min(2 * pause, 2)

    def _abandon(self, transaction: str) -> None:
        """Behind a load balancer, the server may not know that a connection is gone, and keeps its locks."""
        if not self.server:
            with suppress(exceptions.ClientError), self._session(neo4j.WRITE_ACCESS) as session:
                _rows(session, Statement(Schema().statement("corpus.end_transaction"), {"name": transaction}))

    def _in_use(self) -> AbstractContextManager[None]:
        return self.server.in_use() if self.server else nullcontext()

    @contextmanager
    def _session(self, access: str, fetch_size: int = -1) -> Iterator[neo4j.Session]:
        with self._new_session(self._connected(), access, fetch_size) as session:
            try:
                yield session
            except KeyboardInterrupt:
                # Closing would wait for the statement to end. Told that it was cancelled, the session
                # drops its connection instead, and the server stops the statement.
                session.__exit__(CancelledError, None, None)
                raise

    def _new_session(self, driver: neo4j.Driver, access: str, fetch_size: int = -1) -> neo4j.Session:
        return driver.session(
            database=self._database,
            default_access_mode=access,
            fetch_size=fetch_size,
            bookmark_manager=self._bookmarks,
        )

    def _connected(self) -> neo4j.Driver:
        with self._opening:
            self._driver = self._driver or self._open()
            return self._driver

    def _open(self) -> neo4j.Driver:
        if self.server:
            address = self.server.connect()
            return new_driver(Remote(address.uri, address.user, address.password, self._database))
        assert isinstance(self.target, Remote)
        with ExitStack() as stack:
            driver = stack.enter_context(new_driver(self.target))
            try:
                # The leader's bookmark makes this process see all that earlier ones have written.
                greeting = self._greet(driver, neo4j.WRITE_ACCESS)
            except (exceptions.SessionExpired, exceptions.WriteServiceUnavailable, exceptions.TransientError):
                greeting = self._greet(driver, neo4j.READ_ACCESS)  # there is no leader just now
            _check_version(_release(greeting))
            self._database = self._database or greeting.database  # or each session asks for the default
            stack.pop_all()
        return driver

    def _greet(self, driver: neo4j.Driver, access: str) -> neo4j.ResultSummary:
        with self._new_session(driver, access) as session:
            return session.run("RETURN 1").consume()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except FAILURES as error:
            checkpoint()  # it may have been ended by `stop_reading`
            if self.server and has_panicked(error):
                raise self.server.end_after_panic() from None
            raise explained(error, self.target) from None


def _rows(runner: neo4j.Session | neo4j.Transaction, statement: Statement) -> list[Row]:
    text: Any = statement.text
    if isinstance(runner, neo4j.Session) and (watcher := watcher_name()):
        text = neo4j.Query(text, metadata={"askback": watcher})
    result = runner.run(text, dict(statement.parameters))
    keys = result.keys()
    return [dict(zip(keys, record, strict=True)) for record in result]


def _release(summary: neo4j.ResultSummary) -> str:
    return summary.server.agent.partition("/")[2]


def _check_version(version: str) -> None:
    numbers = tuple(int(part) for part in version.split("-")[0].split(".")[:2] if part.isdigit())
    if numbers and numbers < OLDEST_SERVER:
        raise StoreError(f"Neo4j {version} is too old", NEWER_SERVER)


def _retry_seconds() -> float:
    text = os.environ.get("ASKBACK_RETRY_SECONDS") or "30"
    with suppress(ValueError):
        if float(text) >= 0:
            return float(text)
    raise UsageError(
        f"ASKBACK_RETRY_SECONDS is {text!r}, which is not a number of seconds", "set it to one such as 30"
    )
