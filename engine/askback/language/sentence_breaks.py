"""Sentences by their punctuation, where even loading spaCy would cost too much."""

import re
from itertools import pairwise

_ABBREVIATIONS = (
    "al approx ca cf co dr e.g fig figs i.e inc jr mr mrs ms no prof sp spp sr st subsp vs".split()
)
_NOT_AFTER = "".join(rf"(?<!\b(?i:{re.escape(word)})\.)" for word in _ABBREVIATIONS)
_BREAK = re.compile(rf"""[.!?]{_NOT_AFTER}["'”’)\]]*\s+|[。！？]|\n[^\S\n]*\n\s*""")
# A name's initial, as in "John F. Kennedy" or "the U.S. Army"; but not "vitamin D. It".
_INITIAL = re.compile(r"(?:^|[A-Z][\w.]* |\.|\b(?:by|of|and|with|to) )[A-Z]\.\s\Z")
_LOWER_CASE_WORD = re.compile(r"[a-z]+(?![\w])")


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Half-open offsets, without the space around each sentence."""
    cased = not text.islower()
    ends = [found.end() for found in _BREAK.finditer(text) if _ends_sentence(found, cased)]
    spans = []
    for start, end in pairwise([0, *ends, len(text)]):
        if written := text[start:end].strip():
            start = text.index(written[0], start)
            spans.append((start, start + len(written)))
    return spans


def _ends_sentence(found: re.Match[str], cased: bool) -> bool:
    text, end = found.string, found.end()
    runs_on = (cased and _LOWER_CASE_WORD.match(text, end)) or _INITIAL.search(text, max(0, end - 30), end)
    return found[0].count("\n") > 1 or not runs_on
