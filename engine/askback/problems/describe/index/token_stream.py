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

        # Lemmas are numbered by frequency, so that of two with the same documents, the more used wins a tie.
        commonest_first = np.concatenate([[0], 1 + np.argsort(-self.frequencies[1:], kind="stable")])
        numbers: dict[str, int] = defaultdict(count().__next__)
        self.lemma_of = np.empty(len(self.words), np.int32)
        self.lemma_of[commonest_first] = [numbers[lemma(self.words[word])] for word in commonest_first.tolist()]
        self.lemma_numbers = dict(numbers)
        self.usual_word = commonest_first[np.unique(self.lemma_of[commonest_first], return_index=True)[1]]

    def document(self, row: int) -> Array:
        return self.tokens[self.starts[row] : self.starts[row + 1]]
