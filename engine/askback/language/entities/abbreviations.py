"""Abbreviations that a text defines, as in "tumour necrosis factor (TNF)".

Definitions are found as by Schwartz and Hearst (2003).
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from askback.language.entities.mention import Mention, starting_within, without_overlaps
from askback.language.function_words import FUNCTION_WORDS

_IN_BRACKETS = re.compile(r"[(\[](?<=\s.)([^\W_][\w/+'’-]{1,11}(?: \w{1,3})?)\s?(?:[)\]]|[;,] )")
_CLAUSE_END = re.compile(r"[.;:!?,]\s|\f|\s\(")
_LONGEST_DEFINITION = 200
# The confidence that is left where only the last words of the long form are a name.
_PARTLY_NAMED = 0.8


class Abbreviation(NamedTuple):
    """`start` and `end` are those of the long form, and `uses` the offsets of the short one."""

    short: str
    start: int
    end: int
    uses: list[tuple[int, int]]


def abbreviations(text: str) -> list[Abbreviation]:
    """The first definition of each."""
    found: dict[str, Abbreviation] = {}
    for bracket in _IN_BRACKETS.finditer(text):
        short = bracket[1]
        if short in found or short in FUNCTION_WORDS or not any(map(str.isalpha, short)):
            continue
        before = text[max(0, bracket.start() - _LONGEST_DEFINITION) : bracket.start()]
        clause = _CLAUSE_END.split(before)[-1]
        end = bracket.start() - (len(clause) - len(clause.rstrip()))
        if length := _long_form_length(short, clause.rstrip()):
            found[short] = Abbreviation(short, end - length, end, list(_uses(short, text)))
    return list(found.values())


def _uses(short: str, text: str) -> Iterator[tuple[int, int]]:
    """In either number."""
    stem = short[:-1] if short[-1] == "s" and short[-2].isupper() else short
    at = text.find(stem)
    while at >= 0:
        end = at + len(stem) + text.startswith("s", at + len(stem))
        if not text[at - 1 : at].isalnum() and not text[end : end + 1].isalnum():
            yield at, end
        at = text.find(stem, end)


def _long_form_length(short: str, clause: str) -> int:
    """The shortest end of `clause` with the characters of `short` in order, the first starting a word."""
    characters = [character.lower() for character in short if character.isalnum()]
    at = len(clause)
    for left in reversed(range(len(characters))):
        at -= 1
        while at >= 0 and (
            clause[at].lower() != characters[left] or (not left and clause[at - 1 : at].isalnum())
        ):
            at -= 1
        if at < 0:
            return 0
    words = clause[at:].split()
    if len(words) > min(len(characters) + 5, len(characters) * 2) or short in words:
        return 0
    return len(clause) - at if len(clause) - at > len(short) else 0


def resolved(text: str, mentions: list[Mention], defined: list[Abbreviation]) -> list[Mention]:
    """Each use of a short form names what its long form names, which may be nothing."""
    if not defined:
        return mentions
    by_end = {mention.end: mention for mention in mentions}
    added, overruled = [], set()
    for abbreviation in defined:
        uses = abbreviation.uses
        long = by_end.get(abbreviation.end)
        if long or not starting_within(mentions, abbreviation.start, abbreviation.end):
            overruled.update(uses)
        if long:
            share = 1.0 if long.start <= abbreviation.start else _PARTLY_NAMED
            short = replace(long, match="abbreviation", confidence=round(long.confidence * share, 3))
            added += [replace(short, start=start, end=end, text=text[start:end]) for start, end in uses]
    return without_overlaps([m for m in mentions if (m.start, m.end) not in overruled] + added)
