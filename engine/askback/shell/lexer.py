"""Cuts a line into pieces, keeping quotes and brackets in mind. It never fails: the line may be half typed."""

import re
from typing import NamedTuple

from askback_grammar.lexicon import QUOTED, QUOTES

# An apostrophe within a word, as in Alzheimer's, opens nothing.
SINGLE_QUOTED = r"(?<![\w*])'(?:[^'\\]|\\[\s\S]|(?<=\w)'(?=\w))*+'"
_STRING = rf"{QUOTED}|{SINGLE_QUOTED}|`[^`]*`"
_CHUNK = re.compile(rf"(?:{_STRING}|\S)+")
_STRUCTURE = re.compile(rf"{_STRING}|(?P<mark>[()\[\]{{}}{QUOTES}])")


class Piece(NamedTuple):
    """What stands between spaces that no quote or bracket encloses."""

    text: str
    start: int
    end: int
    after_break: bool = False


def pieces(line: str) -> list[Piece]:
    found: list[Piece] = []
    depth = 0
    for chunk in _CHUNK.finditer(line):
        start = found.pop().start if depth else chunk.start()
        after_break = bool(found) and "\n" in line[found[-1].end : start]
        found.append(Piece(line[start : chunk.end()], start, chunk.end(), after_break))
        depth = max(0, depth + _depth(chunk[0]))
    return found


def is_open(text: str) -> bool:
    """Whether a bracket or a double quote still waits for its partner."""
    return _depth(text) > 0 or any(mark in QUOTES for mark in _marks(text))


def _marks(text: str) -> list[str]:
    return [mark for mark in _STRUCTURE.findall(text) if mark]


def _depth(text: str) -> int:
    return sum((mark in "([{") - (mark in ")]}") for mark in _marks(text))
