"""All tokens of a corpus in one array."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import chain, count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from askback.language.inflections import lemma
from askback.language.word_block import WordBlock
from askback_cypher.schema import BOUNDARY

Array = NDArray[Any]


class TokenStream:
    """`tokens` index the sorted `words`, but for 0: the boundary that ends each title and each text.

    Nothing depends on how the documents were split into blocks.
    """

    def __init__(self, blocks: Sequence[WordBlock]) -> None:
        self.ids = [id for block in blocks for id in block.ids]
        self.words = ["", *sorted(set(chain.from_iterable(block.words for block in blocks)) - {BOUNDARY})]
        number = {word: index for index, word in enumerate(self.words)} | {BOUNDARY: 0}
        self.tokens = np.empty(sum(len(block.tokens) for block in blocks), np.int32)
        self.frequencies = np.zeros(len(self.words), np.int64)
        end = 0
        for block in blocks:
            start, end = end, end + len(block.tokens)
            renumbered = np.fromiter(map(number.__getitem__, block.words), np.int32)
            renumbered.take(block.tokens, out=self.tokens[start:end], mode="clip")
            self.frequencies[renumbered] += np.bincount(block.tokens, minlength=len(renumbered))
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
        return self.grouped(list(map(lemma, self.words)))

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
