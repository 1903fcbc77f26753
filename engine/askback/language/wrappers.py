"""Text wrappers. W(t, w) keeps the positions within w of the term t, and blanks the rest.

A set of positions is the bits of an int, so that meet and join are `&` and `|`.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import log

from askback.errors import UsageError

# The term at each position, or None where it has been blanked.
Text = Sequence[str | None]


def within(positions: Iterable[int], width: int, length: int) -> int:
    """The positions of a text of `length` that are at most `width` from one of `positions`."""
    digits = bytearray(b"0" * (length + 1))
    for position in positions:
        digits[length - position] = ord("1")
    kept, reach, width = int(digits, 2), 0, min(width, length)
    while reach < width:
        step = min(reach + 1, width - reach)
        kept |= kept << step | kept >> step
        reach += step
    return kept & ((1 << length) - 1)


def deepest_meet(kept: Iterable[int]) -> int:
    """The first position among those that the most wrappers keep."""
    by_at_least = [-1]  # at index n, what n or more of them keep
    for positions in kept:
        by_at_least.append(0)
        for number in range(len(by_at_least) - 1, 0, -1):
            by_at_least[number] |= by_at_least[number - 1] & positions
        if not by_at_least[-1]:
            by_at_least.pop()
    return (by_at_least[-1] & -by_at_least[-1]).bit_length() - 1


class Wrapper(ABC):
    """`a & b` keeps what both keep, `a | b` what either keeps, and `a @ b` applies b and then a."""

    @abstractmethod
    def kept(self, text: Text) -> int: ...

    def __call__(self, text: Text) -> list[str | None]:
        digits = f"{self.kept(text):0{len(text)}b}"[::-1]
        return [term if digit == "1" else None for term, digit in zip(text, digits, strict=False)]

    def __and__(self, other: "Wrapper") -> "Wrapper":
        return Meet(self, other)

    def __or__(self, other: "Wrapper") -> "Wrapper":
        return Join(self, other)

    def __matmul__(self, first: "Wrapper") -> "Wrapper":
        return Composition(self, first)


@dataclass(frozen=True)
class Wrap(Wrapper):
    term: str
    width: int

    def __post_init__(self) -> None:
        if self.width < 0:
            raise UsageError(f"a wrapper's width cannot be {self.width}", "give 0 or more")

    def kept(self, text: Text) -> int:
        return within(_positions(self.term, text), self.width, len(text))


@dataclass(frozen=True)
class Meet(Wrapper):
    left: Wrapper
    right: Wrapper

    def kept(self, text: Text) -> int:
        return self.left.kept(text) & self.right.kept(text)


@dataclass(frozen=True)
class Join(Wrapper):
    left: Wrapper
    right: Wrapper

    def kept(self, text: Text) -> int:
        return self.left.kept(text) | self.right.kept(text)


@dataclass(frozen=True)
class Composition(Wrapper):
    """`second` sees only the terms that `first` has left, so the order matters."""

    second: Wrapper
    first: Wrapper

    def kept(self, text: Text) -> int:
        return self.first.kept(text) & self.second.kept(self.first(text))


def covering_width(term: str, text: Text) -> int | None:
    """The least width at which the term's wrapper keeps the whole text. None where the text lacks the term."""
    positions = _positions(term, text)
    return _covering_width(positions, len(text)) if positions else None


def covering_widths(text: Text) -> dict[str, int]:
    """That of every term, in the order of their first use."""
    positions = defaultdict(list)
    for position, term in enumerate(text):
        if term is not None:
            positions[term].append(position)
    return {term: _covering_width(found, len(text)) for term, found in positions.items()}


def information(text: Text, vocabulary_size: int) -> float:
    """What is left of a wrapped text, in positions: a blank still tells which term it is not."""
    blanks = sum(term is None for term in text)
    unknown = log(vocabulary_size - 1) / log(vocabulary_size) if vocabulary_size > 1 else 0.0
    return len(text) - blanks + blanks * (1 - unknown)


def _positions(term: str, text: Text) -> list[int]:
    return [position for position, found in enumerate(text) if found == term]


def _covering_width(positions: Sequence[int], length: int) -> int:
    gaps = ((right - left) // 2 for left, right in pairwise(positions))
    return max(positions[0], length - 1 - positions[-1], *gaps)
