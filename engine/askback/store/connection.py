"""Statements in, rows out, and the driver's failures as messages."""

import logging
import re
import threading
from asyncio import CancelledError
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, TypeVar

import neo4j
from neo4j import exceptions

from askback.errors import StoreError
from askback.server import PrivateServer
from askback.store.target import Remote
from askback.store.values import plain
from askback_cypher.escape import Statement

Row = dict[str, Any]
T = TypeVar("T")

OLDEST_SERVER = (5, 23)  # the first with CALL () { }
_LOST = (exceptions.ServiceUnavailable, exceptions.SessionExpired, exceptions.DatabaseUnavailable)
_EXPLAIN_OR_PROFILE = re.compile(r"^\s*(?:EXPLAIN|PROFILE)\s", re.IGNORECASE)
_ONLY_SHOWS = re.compile(r"\s*SHOW\s(?!.*\bTERMINATE\b)", re.IGNORECASE | re.DOTALL)

# What the driver would print about lost connections reaches the user as our errors.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class Connection:
    """Connects on first use, and again, restarting a private server, when the connection is lost."""

    def __init__(self, target: Path | Remote) -> None:
        self.target = target
        self.server = PrivateServer(target) if isinstance(target, Path) else None
        self._driver: neo4j.Driver | None = None
        self._opening = threading.Lock()
        self._bookmarks = neo4j.GraphDatabase.bookmark_manager()

    def __str__(self) -> str:
        return self.target.uri if isinstance(self.target, Remote) else str(self.target)

    def close(self) -> None:
        driver, self._driver = self._driver, None
        if driver:
            driver.close()

    def read(self, statement: Statement) -> list[Row]:
        # One round trip; a managed transaction takes two.
        return self._run(neo4j.READ_ACCESS, lambda session: _rows(session, statement), repeatable=True)

    def write(self, statements: Sequence[Statement]) -> list[Row]:
        """Run all `statements` or none. Return the rows of the last."""

        def work(transaction: neo4j.ManagedTransaction) -> list[Row]:
            return [_rows(transaction, statement) for statement in statements][-1]

        return self._run(neo4j.WRITE_ACCESS, lambda session: session.execute_write(work), repeatable=False)

    def run_users(self, text: str, parameters: Mapping[str, object], write: bool) -> list[Row]:
        """A user's own Cypher, with nodes and relationships as plain values."""

        if write:
            self.read(Statement("RETURN 1", {}))  # a write is never repeated, so find a lost server first
        else:
            self._check_reads_only(text, parameters, "pass write=True, or --write, if that is what you want")
        return self._run(
            neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS,
            lambda session: [plain(record) for record in session.run(text, dict(parameters))],
            repeatable=not write,
        )

    def stream(self, text: str) -> Iterator[Row]:
        """The rows of a user's read-only Cypher, without holding them all."""
        self._check_reads_only(text, {}, "give one that only reads, such as MATCH … RETURN …")
        with self._explained(), self._in_use(), self._session(neo4j.READ_ACCESS, fetch_size=1000) as session:
            yield from map(plain, session.run(text))

    def _check_reads_only(self, text: str, parameters: Mapping[str, object], fix: str) -> None:
        """A READ session is routing, not access control, so ask the planner what the statement does."""
        if _ONLY_SHOWS.match(text):
            return
        # On a line of its own, so that a syntax error quotes only what the user wrote.
        explained = "EXPLAIN\n" + _EXPLAIN_OR_PROFILE.sub("", text)
        plan = self._run(
            neo4j.READ_ACCESS,
            lambda session: session.run(explained, dict(parameters)).consume(),
            repeatable=True,
        )
        if plan.query_type != "r":
            raise StoreError("this statement would change the database", fix)

    @contextmanager
    def holding(self, statement: Statement) -> Iterator[None]:
        """Keep the locks that `statement` takes until the block ends. What it writes is rolled back."""
        with self._explained(), self._in_use(), self._session(neo4j.WRITE_ACCESS) as session:
            transaction = session.begin_transaction(timeout=0)
            _rows(transaction, statement)
            yield

    def _run(self, access: str, work: Callable[[neo4j.Session], T], repeatable: bool) -> T:
        with self._explained(), self._in_use():
            try:
                with self._session(access) as session:
                    return work(session)
            except (*_LOST, exceptions.AuthError) as error:
                self.close()
                # The port that a private server had may be another's by now.
                if not repeatable or (isinstance(error, exceptions.AuthError) and not self.server):
                    raise
            with self._session(access) as session:
                return work(session)

    def _in_use(self) -> AbstractContextManager[None]:
        return self.server.in_use() if self.server else nullcontext()

    @contextmanager
    def _session(self, access: str, fetch_size: int = -1) -> Iterator[neo4j.Session]:
        with self._opening:
            driver = self._driver = self._driver or self._open()
        session = driver.session(
            database=self.target.database if isinstance(self.target, Remote) else "neo4j",
            default_access_mode=access,
            fetch_size=fetch_size,
            bookmark_manager=None if self.server else self._bookmarks,
        )
        with session:
            try:
                yield session
            except KeyboardInterrupt:
                # Closing would wait for the statement to end. Told that it was cancelled, the session
                # drops its connection instead, and the server stops the statement.
                session.__exit__(CancelledError, None, None)
                raise

    def _open(self) -> neo4j.Driver:
        address = self.server.connect() if self.server else self.target
        assert not isinstance(address, Path)
        try:
            driver = neo4j.GraphDatabase.driver(
                address.uri,
                auth=(address.user, address.password) if address.password else None,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
                connection_timeout=10,
                max_transaction_retry_time=5 if self.server else 30,
            )
        except ValueError as error:
            raise StoreError(f"cannot read the address {self}: {error}", "write neo4j://HOST:7687") from None
        if not self.server:
            _check_version(driver)
        return driver

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except exceptions.AuthError:
            raise StoreError(
                f"{self} refused the user name or password",
                "set NEO4J_USERNAME and NEO4J_PASSWORD",
            ) from None
        except exceptions.Forbidden as error:
            raise StoreError(
                f"{self} forbids this: {error.message}", "use an account that may do it"
            ) from None
        except _LOST as error:
            fix = "run the command again" if self.server else "check the address, and that the server runs"
            raise StoreError(f"no connection to Neo4j at {self}: {str(error).splitlines()[0]}", fix) from None
        except exceptions.CypherSyntaxError as error:
            message = re.sub(r" \(line \d+, column \d+ \(offset: \d+\)\)", "", error.message or "")
            raise StoreError(f"Neo4j cannot read the statement: {message}") from None
        except exceptions.Neo4jError as error:
            raise StoreError(f"Neo4j answered: {error.message}") from None
        except exceptions.DriverError as error:
            raise StoreError(f"cannot use Neo4j at {self}: {error}") from None


def _rows(
    runner: neo4j.Session | neo4j.Transaction | neo4j.ManagedTransaction, statement: Statement
) -> list[Row]:
    result = runner.run(statement.text, dict(statement.parameters))
    keys = result.keys()
    return [dict(zip(keys, record, strict=True)) for record in result]


def _check_version(driver: neo4j.Driver) -> None:
    try:
        agent = driver.get_server_info().agent
        version = agent.partition("/")[2]
        numbers = tuple(int(part) for part in version.split("-")[0].split(".")[:2] if part.isdigit())
        if numbers and numbers < OLDEST_SERVER:
            raise StoreError(f"Neo4j {version} is too old", "use Neo4j 5.23 or later, or leave out --db")
    except BaseException:
        driver.close()
        raise
