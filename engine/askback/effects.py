"""Work that may be run again must know, before it leaves a file behind, that this run is the one that counts."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_confirm: ContextVar[Callable[[], None] | None] = ContextVar("confirm", default=None)


@contextmanager
def confirmed_by(confirm: Callable[[], None]) -> Iterator[None]:
    outer = _confirm.set(confirm)
    try:
        yield
    finally:
        _confirm.reset(outer)


def before_effect() -> None:
    """Raises where the work has to start again."""
    if confirm := _confirm.get():
        confirm()
