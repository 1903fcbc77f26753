"""Answers that hold for one state of the corpus, though another process is changing it."""

from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

UNFINISHED = (
    "a change to the corpus is under way or was interrupted, and this answer holds for what is written so far"
)


def steady(method: F) -> F:
    """For a method of an object with a `store`. It may run again, so it writes only after all its reading."""

    @wraps(method)
    def read(self: Any, *arguments: Any, **options: Any) -> Any:
        given = [_repeatable(value) for value in arguments]
        named = {name: _repeatable(value) for name, value in options.items()}
        result, state = self.store.readers.run(lambda: method(self, *given, **named))
        if state.get("untidy") and isinstance(notes := getattr(result, "notes", None), list):
            notes.append(UNFINISHED)
        return result

    return cast(F, read)


def _repeatable(value: object) -> object:
    return list(value) if isinstance(value, Iterator) else value
