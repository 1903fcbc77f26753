"""The tokens of a batch of documents as one array, which is how the store keeps them for `describe`."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from askback.language.languages import ENGLISH, language_of
from askback.language.words import tokenize
from askback_cypher.schema import BOUNDARY


def document_tokens(title: str, text: str) -> list[str]:
    return [*tokenize(title), BOUNDARY, *tokenize(text)]


@dataclass(frozen=True)
class WordBlock:
    """`tokens` index `words`, whose first is the boundary. It follows each title and each text.

    `languages` has a code for each document.
    """

    ids: list[str]
    words: list[str]
    tokens: NDArray[np.integer]
    languages: list[str]

    @classmethod
    def of(
        cls,
        documents: Iterable[tuple[str, list[str]]],
        language: Callable[[str, list[str]], str] = lambda _, tokens: language_of(tokens),
    ) -> "WordBlock":
        """Each id with its tokens, from which `language` tells its language.

        A generator is quickest: tokens are then numbered while still in the cache.
        """
        languages: list[str] = []
        numbers: dict[str, int] = defaultdict(count(1).__next__, {BOUNDARY: 0})
        ids: list[str] = []
        stream: list[int] = []
        for id, tokens in documents:
            ids.append(id)
            languages.append(language(id, tokens))
            stream += map(numbers.__getitem__, tokens)
            stream.append(0)
        return cls(ids, list(numbers), np.frombuffer(array("I", stream), np.uint32), languages)

    @classmethod
    def from_properties(cls, block: Mapping[str, Any]) -> "WordBlock":
        words = block["words"].split(" ")
        tokens = np.frombuffer(block["tokens"], _storage_type(len(words)))
        return cls(block["ids"], words, tokens, block.get("languages") or [ENGLISH] * len(block["ids"]))

    def properties(self, number: int) -> dict[str, object]:
        return {
            "number": number,
            "size": len(self.ids),
            "length": len(self.tokens),
            "ids": self.ids,
            "words": " ".join(self.words),
            "frequencies": np.bincount(self.tokens).astype("<u4").tobytes(),
            "tokens": self.tokens.astype(_storage_type(len(self.words))).tobytes(),
            **({"languages": self.languages} if set(self.languages) - {ENGLISH} else {}),
        }

    def places_by_language(self) -> dict[str, NDArray[np.bool_] | slice]:
        """For each language here, which of `tokens` are in it."""
        codes = sorted(set(self.languages))
        if len(codes) < 2:
            return dict.fromkeys(codes, slice(None))
        lengths = np.diff(np.flatnonzero(self.tokens == 0)[1::2], prepend=-1)
        return {code: np.repeat(np.array(self.languages) == code, lengths) for code in codes}

    def frequencies_by_language(self) -> dict[str, NDArray[np.integer]]:
        """For each language here, how often it has each of `words`."""
        return {
            code: np.bincount(self.tokens[places], minlength=len(self.words))
            for code, places in self.places_by_language().items()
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
