"""A phrase cut at its commas and conjunctions."""

import re
from typing import NamedTuple

CONJUNCTION = (
    r"and\s?/\s?or|(?:and|but)\s+(?:not|also)|as\s+well\s+as|rather\s+than|and|n?or|but|versus|vs\.?|&"
)
_SEPARATOR = re.compile(
    r"[(\[]|[)\]]"
    rf"|(?:,\s*|\s+|(?<=[-−+]))(?P<hyphen>-)?(?P<conjunction>{CONJUNCTION})(?:,?\s+|(?=-\w))"
    r"|,\s+|(?<=\w\w),(?=[A-Za-z-]\w)",
    re.IGNORECASE,
)
_DETERMINER = re.compile(r"(?:(?:the|an?|both|either|its|their|one|two)\s+)+(?=\S)")
_SPACE = re.compile(r"[^\S ]")
_WORD = re.compile(r"(?:[(\[][^()\[\]]*[)\]]|\S)+")


class Conjunct(NamedTuple):
    """What stands between two separators, with any words that it shares."""

    text: str
    start: int
    words: list[tuple[int, int]]  # offsets into `text`; a bracket is one word
    before: str  # the conjunction, or a comma, or nothing
    determiner: bool  # one stood before it, and is not in `text`
    suspended: bool  # ends in a hyphen, which is not in `text`


def split(text: str, start: int, end: int) -> list[Conjunct]:
    """Separators within brackets do not count."""
    conjuncts = []
    before, depth = "", 0
    for mark in _SEPARATOR.finditer(text, start, end):
        if mark[0] in "([":
            depth += 1
        elif mark[0] in ")]":
            depth = max(0, depth - 1)
        elif not depth:
            conjuncts.append(_conjunct(text, start, mark.start(), before, bool(mark["hyphen"])))
            start, before = mark.end(), " ".join((mark["conjunction"] or ",").lower().split())
    conjuncts.append(_conjunct(text, start, end, before, False))
    return [conjunct for conjunct in conjuncts if conjunct.words]


def _conjunct(text: str, start: int, end: int, before: str, suspended: bool) -> Conjunct:
    determiner = _DETERMINER.match(text, start, end) if before else None
    start = determiner.end() if determiner else start
    written = _SPACE.sub(" ", text[start:end]).rstrip(", ")
    start += len(written) - len(written := written.lstrip())
    # The minus of "p53-/-" is no suspended hyphen.
    if written.endswith(("-", "‐", "‑")) and not written.endswith("/-"):
        written, suspended = written[:-1].rstrip(), True
    words = [found.span() for found in _WORD.finditer(written)]
    return Conjunct(written, start, words, before, bool(determiner), suspended)
