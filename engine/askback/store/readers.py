"""Reads of many statements that see one state of the corpus, which Neo4j alone does not give.

Usually nothing is being written, so a read runs freely, and counts if the revision is the same afterwards.
A change of many transactions raises the flag `untidy` first. A reader that sees it locks the corpus's node,
as every write does. It thereby waits for the commit under way, whose nodes show before their index entries,
and holds up the next.
"""

import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass, field
from itertools import count
from typing import TypeVar

from askback.effects import confirmed_by
from askback.errors import StoreError
from askback.progress import progress
from askback.store.connection import Row
from askback.store.failures import is_denied, is_lost

T = TypeVar("T")

# A state this young is used without asking again. If it is stale, that only costs a second run.
_FRESH_SECONDS = 1.0
_FREE_ATTEMPTS = 2
QUIET_SECONDS = 2.0


class _Moved(Exception):
    """The corpus changed under a read."""


@dataclass
class _Read:
    attempt: int
    state: Row | None = None
    is_open: bool = True
    hold: ExitStack = field(default_factory=ExitStack)


class Readers:
    def __init__(
        self,
        fetch: Callable[[], Row],
        pause: Callable[[], AbstractContextManager[object]],
        drop_caches: Callable[[], None],
    ) -> None:
        self._fetch, self._pause, self._drop_caches = fetch, pause, drop_caches
        self._local = threading.local()
        self._latest: tuple[float, Row] | None = None
        self._settled: object = None  # the last revision that was seen with no commit under way

    def run(self, work: Callable[[], T]) -> tuple[T, Row]:
        """What `work` gives, and the state for which that holds. `work` may run more than once."""
        if self._current():
            return work(), {}
        for attempt in count():
            read = self._local.read = _Read(attempt)
            try:
                with read.hold, confirmed_by(self.conclude):
                    try:
                        result = work()
                    except Exception as error:
                        if not isinstance(error, _Moved) and not is_lost(error):
                            self.conclude()
                        raise
                    self.conclude()
                return result, read.state or {}
            except _Moved:
                continue
            finally:
                self._local.read = None
        raise AssertionError

    def state(self) -> Row | None:
        """The state that this thread's read is of. A read begins with the first call."""
        read = self._current()
        if read and read.state is None:
            read.state = self._begin(read)
        return read.state if read else None

    def conclude(self) -> None:
        """End this thread's read before it has any effect, or have it start again."""
        if read := self._current():
            read.is_open = False
            with read.hold:
                if read.state and self._fetched().get("revision") != read.state.get("revision"):
                    raise _Moved

    def forget(self) -> None:
        self._latest = None

    def _current(self) -> _Read | None:
        read: _Read | None = getattr(self._local, "read", None)
        return read if read and read.is_open else None

    def _begin(self, read: _Read) -> Row:
        latest = self._latest
        state = latest[1] if latest and time.monotonic() - latest[0] < _FRESH_SECONDS else self._fetched()
        if not state.get("untidy") and read.attempt < _FREE_ATTEMPTS:
            return state
        try:
            read.hold.enter_context(self._pause())
        except StoreError as error:
            if not is_denied(error) and not is_lost(error):
                raise
            state = self._once_quiet()
        else:
            state = self._fetched()
        if state.get("revision") != self._settled:
            self._settled = state.get("revision")
            self._drop_caches()
        return state

    def _once_quiet(self) -> Row:
        """Without the right to lock, wait until the writer has finished or died."""
        state, before = self._fetched(), self._settled
        with progress("Waiting for a writer", unit="checks") as advance:
            while state.get("untidy") and state.get("revision") != before:
                time.sleep(QUIET_SECONDS)
                before, state = state.get("revision"), self._fetched()
                advance(1)
        return state

    def _fetched(self) -> Row:
        state = self._fetch()
        self._latest = time.monotonic(), state
        return state
