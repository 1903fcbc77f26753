"""All tokens of a corpus in one array."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import compress, count, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from askback.language.languages import ENGLISH, LANGUAGES
from askback.language.lemmas import lemma_in
from askback.language.word_block import WordBlock
from askback_cypher.schema import BOUNDARY

Array = NDArray[Any]


class TokenStream:
    """`tokens` index the sorted `words`, but for 0: the boundary that ends each title and each text.

    `languages` has a code for each document. A word is listed once for each language that has it, and
    `word_languages` tells which. Nothing depends on how the documents were split into blocks.
    """

    def __init__(self, blocks: Sequence[WordBlock]) -> None:
        self.ids = [id for block in blocks for id in block.ids]
        self.languages = [code for block in blocks for code in block.languages]
        self.codes = [code for code in LANGUAGES if code in self.languages] or [ENGLISH]
        counted = [block.frequencies_by_language() for block in blocks]
        used: dict[str, set[str]] = {code: set() for code in self.codes}
        for block, frequencies in zip(blocks, counted, strict=True):
            for code, counts in frequencies.items():
                used[code].update(
                    compress(block.words, counts.tolist()) if frequencies.keys() - {code} else block.words
                )
        self.words, self.word_languages, numbers = _numbered(used)

        self.tokens = np.empty(sum(len(block.tokens) for block in blocks), np.int32)
        self.frequencies = np.zeros(len(self.words), np.int64)
        end = 0
        for block, frequencies in zip(blocks, counted, strict=True):
            start, end = end, end + len(block.tokens)
            for code, places in block.places_by_language().items():
                renumbered = np.fromiter(map(numbers[code].get, block.words, repeat(0)), np.int32)
                self.tokens[start:end][places] = renumbered.take(block.tokens[places], mode="clip")
                np.add.at(self.frequencies, renumbered, frequencies[code])
        self.starts = np.concatenate([[0], np.flatnonzero(self.tokens == 0)[1::2] + 1])

    def document(self, row: int) -> Array:
        return self.tokens[self.starts[row] : self.starts[row + 1]]

    @property
    def lemma_of(self) -> Array:
        return self._lemmas[0]

    @property
    def lemma_numbers(self) -> dict[str, int]:
        return self._lemmas[1]

    @property
    def usual_word(self) -> Array:
        return self._lemmas[2]

    @cached_property
    def _lemmas(self) -> tuple[Array, dict[str, int], Array]:
        return self.grouped(list(map(lemma_in, self.word_languages, self.words)))

    def keys(self, of: Callable[[list[str], str], list[str]]) -> list[str]:
        """A key for each word. `of` gives those of one language's words, as `stems` does."""
        if len(self.codes) == 1:
            return of(self.words, self.codes[0])
        by_language = {
            code: iter(
                of(
                    [word for word, its in zip(self.words, self.word_languages, strict=True) if its == code],
                    code,
                )
            )
            for code in self.codes
        }
        return [next(by_language[code]) for code in self.word_languages]

    def grouped(self, keys: Sequence[str]) -> tuple[Array, dict[str, int], Array]:
        """Given a key for each word: the group of each word, that of each key, and each group's usual word.

        Groups are numbered by frequency, so that of two with the same documents, the more used wins a tie.
        """
        commonest_first = np.concatenate([[0], 1 + np.argsort(-self.frequencies[1:], kind="stable")])
        numbers: dict[str, int] = defaultdict(count().__next__)
        group_of = np.empty(len(self.words), np.int32)
        group_of[commonest_first] = [numbers[keys[word]] for word in commonest_first.tolist()]
        usual = commonest_first[np.unique(group_of[commonest_first], return_index=True)[1]]
        return group_of, dict(numbers), usual


def _numbered(used: Mapping[str, set[str]]) -> tuple[list[str], list[str], dict[str, dict[str, int]]]:
    """All words in order, the language of each, and by language the number of each word."""
    first, *others = used
    if not others:
        words = ["", *sorted(used[first] - {BOUNDARY})]
        return words, [first] * len(words), {first: dict(zip(words, count()))}
    pairs = [("", first), *sorted((word, code) for code in used for word in used[code] - {BOUNDARY})]
    numbers: dict[str, dict[str, int]] = {code: {} for code in used}
    for number, (word, code) in enumerate(pairs):
        numbers[code][word] = number
    return [word for word, _ in pairs], [code for _, code in pairs], numbers
