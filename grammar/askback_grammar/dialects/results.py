"""What reading and writing a dialect give back."""

from dataclasses import dataclass
from typing import Literal

from askback_grammar.errors import Span
from askback_grammar.tree import Query


@dataclass(frozen=True)
class Note:
    """A repair mends a slip in the typing. An approximation is what cannot be carried over exactly."""

    kind: Literal["repair", "approximation"]
    message: str
    span: Span | None = None

    def __str__(self) -> str:
        return f"{self.kind}: {self.message}"


@dataclass(frozen=True)
class Line:
    """One search of a strategy: its `text` as pasted, its `query` with references expanded."""

    number: int
    text: str
    query: Query


@dataclass(frozen=True)
class Strategy:
    query: Query
    lines: tuple[Line, ...]
    notes: tuple[Note, ...]


@dataclass(frozen=True)
class Translation:
    text: str
    notes: tuple[Note, ...]

    def __str__(self) -> str:
        return self.text


class Notes:
    """Collects notes. Each message is kept once, with the first place that called for it."""

    def __init__(self) -> None:
        self._by_message: dict[str, Note] = {}

    def repair(self, message: str, span: Span | None) -> None:
        self._by_message.setdefault(message, Note("repair", message, span))

    def approximate(self, message: str, span: Span | None) -> None:
        self._by_message.setdefault(message, Note("approximation", message, span))

    def all(self) -> tuple[Note, ...]:
        return tuple(sorted(self._by_message.values(), key=lambda note: note.span.start if note.span else 0))
