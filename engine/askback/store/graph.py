"""One corpus's part of a database."""

import re
import threading
import time
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from typing import Any, TypeVar

from askback.errors import StoreError
from askback.progress import checkpoint, progress, waiting
from askback.store.connection import Connection, Row
from askback.store.failures import is_denied
from askback.store.lock import ANOTHER_WRITER, WriterLock
from askback.store.namespace import check_name, choose_schema, find_schema
from askback.store.readers import Readers
from askback_cypher import escape
from askback_cypher.escape import Statement
from askback_cypher.schema import FORMAT_VERSION, Schema

T = TypeVar("T")
# The name of a stored statement, and its parameters.
Write = tuple[str, Mapping[str, object]]

_RULE_ATTEMPTS = 25
_RULES = (
    "constrain_marker",
    "constrain_documents",
    "constrain_entities",
    "index_entity_names",
    "index_aliases",
)


class Store:
    def __init__(self, connection: Connection, namespace: str | None, restores: bool = False) -> None:
        check_name(namespace)
        self.connection = connection
        self.namespace = namespace
        self.readers = Readers(self._fetch_state, self._pause, self._drop_caches)
        self._restores = restores
        # Brings an older format up to date. That takes the layers above, so whoever opens the store sets it.
        self.migrate: Callable[[Store], None] | None = None
        self._schema: Schema | None = None
        self._revision = ""
        self._lock: WriterLock | None = None
        self._one_writer = threading.Lock()
        self._cache: dict[Hashable, Any] = {}
        self._cache_of_documents: dict[Hashable, Any] = {}
        self._computing: dict[Hashable, threading.RLock] = {}

    def exists(self) -> bool:
        """Whether anything has been loaded. Makes no database."""
        server = self.connection.server
        if self._schema is None and (server is None or server.exists()):
            self._adopt(find_schema(self.connection, self.namespace))
        return self._schema is not None

    @property
    def schema(self) -> Schema:
        if self._schema is None and not self.exists():
            where = f"the namespace {self.namespace} of " if self.namespace else ""
            raise StoreError(
                f"nothing has been loaded into {where}{self.connection}",
                "run askback load FILE, or name another corpus with --db or --namespace",
            )
        assert self._schema
        self.readers.state()
        return self._schema

    def read(self, statement: str, /, **parameters: object) -> list[Row]:
        return self.connection.read(Statement(self.schema.statement(statement), parameters))

    def value(self, statement: str, /, **parameters: object) -> Any:
        """The one value that a stored statement returns, or None where it returns no row."""
        rows = self.read(statement, **parameters)
        return next(iter(rows[0].values())) if rows else None

    def write(self, *writes: Write, **state: object) -> None:
        """One transaction, which also sets `state` on the corpus and tells every cache that it changed."""
        only_sets = bool(writes) and all(
            name.startswith(("sets.", "paper.", "similar.")) for name, _ in writes
        )
        self.run(*self._statements(*writes), state=state, only_sets=only_sets)

    def run(self, *given: Statement, state: Row | None = None, only_sets: bool = False) -> list[list[Row]]:
        """As `write`, for statements that are put together. Returns the rows of each."""

        def statements(mark: str | None) -> list[Statement]:
            changed = {"state": state or {}, "only_sets": only_sets, "mark": mark}
            return [*given, *self._statements(("corpus.changed", changed))]

        self.readers.conclude()
        self.readers.forget()
        if lock := self._lock:
            return lock.write(statements)[:-1]
        return self.connection.transact(lambda run: [*map(run, statements(None))], repeatable=False)[:-1]

    def state(self) -> Row:
        """The corpus's own properties: those of the steady read under way, or else read anew."""
        self.schema  # noqa: B018 - without a corpus, an error
        return self.readers.state() or self._fetch_state()

    def _fetch_state(self) -> Row:
        """Caches older than it are dropped."""
        assert self._schema
        rows = self.connection.read(Statement(self._schema.statement("corpus.state"), {}))
        state: Row = rows[0]["state"] if rows else {}
        if (found := state.get("format", FORMAT_VERSION)) > FORMAT_VERSION:
            raise StoreError(
                f"the corpus in {self.connection} has format {found}, and this askback reads {FORMAT_VERSION}",
                "upgrade askback",
            )
        if state.get("restoring") and not self._restores:
            raise StoreError(
                f"the restore of {state['restoring']} into {self.connection} has not finished",
                "wait for it or, if it was interrupted, run askback db restore again",
            )
        if (revision := state.get("revision", "")) != self._revision:
            if revision.partition("/")[0] != self._revision.partition("/")[0]:
                self._cache_of_documents = {}
            self._revision, self._cache = revision, {}
        return state

    def cached(self, key: Hashable, compute: Callable[[], T], ignores_sets: bool = False) -> T:
        """What `compute` gave, as long as the corpus was unchanged at the last call of `state`."""
        if self._schema and (read := self.readers.state()) and read.get("revision") != self._revision:
            return compute()  # another thread has moved the caches on, and this read will start again
        cache = self._cache_of_documents if ignores_sets else self._cache
        if key not in cache:
            # Threads that want the same wait for the first, and take over if it fails.
            lock = self._computing.setdefault(key, threading.RLock())
            while not lock.acquire(timeout=0.1):
                checkpoint()
            try:
                if key not in cache:
                    cache[key] = compute()
            finally:
                lock.release()
        found: T = cache[key]
        return found

    @contextmanager
    def writing(self) -> Iterator[Row]:
        """Be the only writer, making the corpus if need be. Yields its state."""
        self.readers.conclude()
        self.create()
        with self._one_writer, WriterLock(self.connection, self.schema) as self._lock:
            try:
                state = self.state()
                if self.migrate and (state["format"] < FORMAT_VERSION or "migrating" in state):
                    self.migrate(self)
                    state = self.state()
                yield state
            finally:
                self._lock = None

    @contextmanager
    def without_writers(self) -> Iterator[bool]:
        """Keep writers waiting, where this account may lock; yields whether it may. Nothing is written."""
        with ExitStack() as stack:
            may_lock = True
            try:
                lock = Statement(self.schema.statement("corpus.lock"), {})
                with waiting(ANOTHER_WRITER):
                    stack.enter_context(self.connection.holding(lock, insist=False))
                with self._pause():
                    pass  # a writer that died may have left a commit under way
            except StoreError as error:
                if not is_denied(error):
                    raise
                may_lock = False
            yield may_lock

    def create(self, other_labels: Collection[str] = (), **state: object) -> None:
        """Make the corpus with this `state`, unless it is there. It stays clear of `other_labels`."""
        # Reading the state also wakes a private server that has gone to sleep.
        if self.exists() and self.state():
            return
        self._schema = choose_schema(self.connection, self.namespace, other_labels)
        try:
            self.ensure(*(f"corpus.{rule}" for rule in _RULES))
            self._execute(("corpus.create", {"format": FORMAT_VERSION, "state": state}))
        except BaseException:
            self._schema = None
            raise

    def ensure(self, *rules: str) -> None:
        """Run stored statements that make indexes and constraints.

        IF NOT EXISTS fails where another client is making the same constraint just then. It fails for good
        where a server died while doing so, and left the constraint's index behind.
        """
        for attempt in range(1, _RULE_ATTEMPTS + 1):
            try:
                return self._execute(*((rule, {}) for rule in rules))
            except StoreError as error:
                if attempt == _RULE_ATTEMPTS or "already" not in error.cause:
                    raise
                left = re.search(r"an index called '(.*askback_\w+)'", error.cause)
                if left and attempt > _RULE_ATTEMPTS // 3:
                    with suppress(StoreError):  # it has its constraint by now
                        self.connection.write([Statement(f"DROP INDEX {escape.name(left[1])} IF EXISTS", {})])
                time.sleep(0.2)

    def ensure_word_index(self) -> None:
        """Built after the first documents are written, which takes half the time of keeping it up to date."""
        found = self.read("corpus.index_progress", name=self.schema.word_index)
        if has_failed := bool(found) and found[0]["state"] == "FAILED":
            self._execute(("corpus.drop_word_index", {}))
        if has_failed or not found:
            self.ensure("corpus.index_words")
        self.await_index(self.schema.word_index, "Indexing words")

    def await_index(self, name: str, task: str) -> None:
        with progress(task, 100, "percent") as advance:
            shown, pause = 0, 0.02
            while (index := self._index_state(name))["state"] == "POPULATING":
                advance(int(index["percent"]) - shown)
                shown = int(index["percent"])
                time.sleep(pause := min(1.3 * pause, 0.3))
        if index["state"] != "ONLINE":
            raise StoreError(
                f"Neo4j could not build the index {name}",
                "free some disk space, and run the command again",
            )

    def _index_state(self, name: str) -> Row:
        """There is none where an index of another name does the same."""
        return next(iter(self.read("corpus.index_progress", name=name)), {"state": "ONLINE"})

    def _execute(self, *writes: Write) -> None:
        """For statements that may run twice."""
        self.connection.write(self._statements(*writes), repeatable=True)

    def _statements(self, *writes: Write) -> list[Statement]:
        return [Statement(self.schema.statement(name), values) for name, values in writes]

    def _pause(self) -> AbstractContextManager[object]:
        assert self._schema
        return self.connection.holding(Statement(self._schema.statement("corpus.pause"), {}), insist=False)

    def _drop_caches(self) -> None:
        self._cache, self._cache_of_documents = {}, {}

    def _adopt(self, schema: Schema | None) -> None:
        """Rules without a state are what an interrupted first load leaves: no corpus."""
        self._schema = schema
        try:
            if schema and not self._fetch_state():
                self._schema = None
        except BaseException:
            self._schema = None
            raise
