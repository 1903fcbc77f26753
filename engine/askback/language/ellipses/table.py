"""How often a corpus uses each noun phrase.

Stored tokens carry no parts of speech, so a noun phrase is any run of words without a function word.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from askback.language.ellipses.lexicon import is_content, word_key, written_key
from askback.language.word_block import WordBlock
from askback_cypher.schema import BOUNDARY

LONGEST_PHRASE = 4

_MULTIPLIER = 0x9E3779B1
_MASK = 0xFFFFFFFF
# Stand beside a word in a phrase of their own, to count it, and how often it opens and closes a phrase.
_USED, _OPENS, _CLOSES = 1, 2, 3


@dataclass(frozen=True, eq=False)
class PhraseTable:
    """Sorted hashes of phrases, inflections removed, and their counts: two arrays, so it pickles quickly."""

    keys: NDArray[np.uint32]
    counts: NDArray[np.uint16]

    @classmethod
    def of(cls, blocks: Iterable[WordBlock]) -> "PhraseTable":
        facts = cache(_word_facts)
        found = [np.empty(0, np.uint32)]
        for block in blocks:
            found += _phrase_keys(np.array(list(map(facts, block.words)), np.uint32), block.tokens)
        keys, counts = np.unique(np.concatenate(found), return_counts=True)
        return cls(keys, counts.clip(max=np.iinfo(np.uint16).max).astype(np.uint16))

    def count(self, words: Sequence[int]) -> int:
        """The uses of a phrase of two to four words, given by their `word_key`s."""
        key = 0
        for word in words:
            key = (key * _MULTIPLIER + word) & _MASK
        keys = self.keys.data  # a quarter of the time of searchsorted on one value
        place = bisect_left(keys, key)
        return self.counts.item(place) if place < len(keys) and keys[place] == key else 0

    def uses(self, written: int) -> int:
        return self.count((written, _USED))

    def opens(self, written: int) -> int:
        return self.count((written, _OPENS))

    def closes(self, written: int) -> int:
        return self.count((written, _CLOSES))

    def scattered(self, left: Sequence[int], right: Sequence[int]) -> tuple[int, int, int]:
        """Match words that stand apart in a text against the phrases that have them together.

        Gives the count of the two words at the gap, and how many words of each side one phrase covers.
        """
        pair = self.count((left[-1], right[0])) if left and right else 0
        if not pair:
            return 0, 0, 0
        before = after = 1
        while after < min(len(right), LONGEST_PHRASE - 1) and self.count((left[-1], *right[: after + 1])):
            after += 1
        while before < min(len(left), LONGEST_PHRASE - after) and self.count(
            (*left[-before - 1 :], *right[:after])
        ):
            before += 1
        return pair, before, after


def _word_facts(word: str) -> tuple[int, int, bool, bool]:
    content = word != BOUNDARY and is_content(word)
    # A conjunction may hide the rest of a phrase, so it does not show where one ends.
    return word_key(word), written_key(word), content, not content and word not in ("and", "or", "but")


def _phrase_keys(facts: NDArray[np.uint32], tokens: NDArray[np.integer]) -> list[NDArray[np.uint32]]:
    words, written = facts[:, 0][tokens], facts[:, 1][tokens] * np.uint32(_MULTIPLIER)
    content, edge = (facts[:, column].astype(bool)[tokens] for column in (2, 3))
    found = [
        written[content] + np.uint32(_USED),
        written[1:][content[1:] & edge[:-1]] + np.uint32(_OPENS),
        written[:-1][content[:-1] & edge[1:]] + np.uint32(_CLOSES),
    ]
    keys, whole = words, content
    for last in range(1, LONGEST_PHRASE):
        keys, whole = keys[:-1] * np.uint32(_MULTIPLIER) + words[last:], whole[:-1] & content[last:]
        found.append(keys[whole])
    return found
