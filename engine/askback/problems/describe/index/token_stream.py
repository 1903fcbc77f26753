"""All tokens of a corpus in one array."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, count

import numpy as np

from askback.language.inflections import lemma
from askback.language.word_block import WordBlock
from askback.problems.describe.compiled import Array
from askback_cypher.schema import BOUNDARY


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

        lemma_numbers: dict[str, int] = defaultdict(count().__next__)
        self.lemma_of = np.fromiter(map(lemma_numbers.__getitem__, map(lemma, self.words)), np.int32)
        self.lemma_numbers = dict(lemma_numbers)
        # Of the assignments to one lemma the last stands, and that is its most frequent word.
        rarest_first = np.lexsort((-np.arange(len(self.words)), self.frequencies))
        self.usual_word = np.empty(len(lemma_numbers), np.int32)
        self.usual_word[self.lemma_of[rarest_first]] = rarest_first

    def document(self, row: int) -> Array:
        return self.tokens[self.starts[row] : self.starts[row + 1]]
