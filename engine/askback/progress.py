"""Progress of long work: on standard error, or to a `Watcher`, which can also cancel the work.

Quick work and redirected output show none.
"""

import sys
import threading
import uuid
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


class Cancelled(KeyboardInterrupt):
    """To the work it is a Ctrl-C, which every command already survives."""


@dataclass(eq=False)
class Step:
    task: str
    total: int | None
    unit: str
    done: int = 0


class Watcher:
    """Follows the work of one thread. Other threads may read `steps`, the outermost first, and `cancel`."""

    def __init__(self) -> None:
        self.name = uuid.uuid4().hex
        self.steps: list[Step] = []
        self.cancelled = False
        self._told = False

    def cancel(self) -> None:
        self.cancelled = True

    def check(self) -> None:
        """Raises only once, so that the work can tidy up, or finish with what it has."""
        if self.cancelled and not self._told:
            self._told = True
            raise Cancelled

    @contextmanager
    def watching(self) -> Iterator[None]:
        outer = _watcher.set(self)
        try:
            yield
        finally:
            _watcher.reset(outer)


_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def checkpoint() -> None:
    """A place where cancelled work stops."""
    if watcher := _watcher.get():
        watcher.check()


def watcher_name() -> str | None:
    """By this the statements of work that may yet be cancelled are found on the server."""
    watcher = _watcher.get()
    return watcher.name if watcher and not watcher.cancelled else None


@contextmanager
def progress(
    task: str, total: int | None = None, unit: str = "documents"
) -> Iterator[Callable[[int], object]]:
    """Yield a function that takes the number of units just done."""
    watcher, step = _watcher.get(), Step(task, total, unit)
    with _reported(step, watcher) if watcher else _drawn(step) as advance:
        yield advance


@contextmanager
def waiting(reason: str) -> Iterator[None]:
    """For a wait that is usually over at once, and has no steps."""
    notice = threading.Timer(1, print, [f"{reason}…"], {"file": sys.stderr})
    notice.daemon = True
    if sys.stderr.isatty():
        notice.start()
    try:
        yield
    finally:
        notice.cancel()


def each(task: str, items: Collection[T], unit: str) -> Iterator[T]:
    with progress(task, len(items), unit) as advance:
        for item in items:
            yield item
            advance(1)


@contextmanager
def _reported(step: Step, watcher: Watcher) -> Iterator[Callable[[int], object]]:
    def advance(units: int) -> None:
        step.done += units
        checkpoint()

    watcher.steps.append(step)
    try:
        yield advance
    finally:
        watcher.steps.remove(step)


@contextmanager
def _drawn(step: Step) -> Iterator[Callable[[int], object]]:
    from tqdm import tqdm

    shown = sys.stderr.isatty() or "ipykernel" in sys.modules
    in_bytes = step.unit == "B"
    with tqdm(
        desc=step.task,
        total=step.total,
        unit=step.unit if in_bytes else f" {step.unit}",
        unit_scale=in_bytes,
        delay=0.5,
        leave=False,
        disable=not shown,
    ) as bar:
        yield bar.update
