"""A result that is a plain list, but for what the user should be told about it."""

from collections.abc import Iterable
from typing import TypeVar

from askback.problems.drawing import drawn

T = TypeVar("T")


@drawn("scored_texts")
class Noted(list[T]):
    def __init__(self, items: Iterable[T] = (), notes: Iterable[str] = ()) -> None:
        super().__init__(items)
        self.notes = list(notes)
