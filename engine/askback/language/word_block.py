"""The tokens of a batch of documents as one array, which is how the store keeps them for `describe`."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from askback.language.words import tokenize
from askback_cypher.schema import BOUNDARY


def document_tokens(title: str, text: str) -> list[str]:
    return [*tokenize(title), BOUNDARY, *tokenize(text)]


@dataclass(frozen=True)
class WordBlock:
    """`tokens` index `words`, whose first is the boundary. It follows each title and each text."""

    ids: list[str]
    words: list[str]
    tokens: NDArray[np.integer]

    @classmethod
    def of(cls, documents: Iterable[tuple[str, list[str]]]) -> "WordBlock":
        """Each id with its tokens. A generator is quickest: tokens are then numbered while still in the cache."""
        numbers: dict[str, int] = defaultdict(count(1).__next__, {BOUNDARY: 0})
        ids: list[str] = []
        stream: list[int] = []
        for id, tokens in documents:
            ids.append(id)
            stream += map(numbers.__getitem__, tokens)
            stream.append(0)
        return cls(ids, list(numbers), np.frombuffer(array("I", stream), np.uint32))

    @classmethod
    def from_properties(cls, block: Mapping[str, Any]) -> "WordBlock":
        words = block["words"].split(" ")
        return cls(block["ids"], words, np.frombuffer(block["tokens"], _storage_type(len(words))))

    def properties(self, number: int) -> dict[str, object]:
        return {
            "number": number,
            "size": len(self.ids),
            "length": len(self.tokens),
            "ids": self.ids,
            "words": " ".join(self.words),
            "frequencies": np.bincount(self.tokens).astype("<u4").tobytes(),
            "tokens": self.tokens.astype(_storage_type(len(self.words))).tobytes(),
        }

    def documents(self, spelling: list[str] | None = None) -> Iterator[tuple[str, list[str]]]:
        """Each id with its tokens; with `spelling`, what that has in the place of each word."""
        spelled = np.array(spelling or self.words, object)[self.tokens].tolist()
        start = 0
        for id, end in zip(self.ids, np.flatnonzero(self.tokens == 0)[1::2].tolist(), strict=True):
            yield id, spelled[start:end]
            start = end + 1


def _storage_type(words: int) -> str:
    return "<u2" if words <= 1 << 16 else "<u4"
