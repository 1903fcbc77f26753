"""The word of a vocabulary that a misspelt one was meant to be."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache

from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

_SHORTEST = 5
_SHORTEST_WITH_TWO_EDITS = 12


class NearWords:
    def __init__(self, words: Iterable[str], key: Callable[[str], str]) -> None:
        self._plain_key = key
        self._keys: set[str] = set()
        # An edit leaves a word's start or its end whole, so only words that share one are compared.
        self._by_edge: dict[str, list[str]] = defaultdict(list)
        for word in sorted(words):
            self._keys.add(key(word))
            if len(word) >= _SHORTEST and word.isalpha():
                for edge in _edges(word, 2) + _edges(word, 3):
                    self._by_edge[edge].append(word)
        self.key = lru_cache(maxsize=1 << 18)(self._key)

    def _key(self, token: str) -> str:
        """The key of `token` or, where no word has that key, of the nearest word."""
        key = self._plain_key(token)
        if key in self._keys or len(token) < _SHORTEST or not token.isalpha():
            return key
        edits = 2 if len(token) >= _SHORTEST_WITH_TWO_EDITS else 1
        nearest = [
            extractOne(token, self._by_edge.get(edge, ()), scorer=OSA.distance, score_cutoff=edits)
            for edge in _edges(token, 3 if len(token) > 7 else 2)
        ]
        found = [(near[1], near[0]) for near in nearest if near]
        return self._plain_key(min(found)[1]) if found else key


def _edges(word: str, length: int) -> tuple[str, str]:
    return word[:length] + "-", "-" + word[-length:]
