"""A dependency tree that knows its sentences, its characters and the paths between its tokens."""

from __future__ import annotations

from bisect import bisect_right
from functools import cached_property
from typing import TYPE_CHECKING

from askback.language.frames import syntax
from askback.language.relations.relation import Offsets

if TYPE_CHECKING:
    from spacy.tokens import Doc

_NEGATIONS = frozenset("not n't never no neither nor cannot".split())
_HEDGES = frozenset("may might could whether if possibly perhaps probably potentially".split())


class Tree(syntax.Tree):
    def __init__(self, doc: Doc) -> None:
        super().__init__(doc)
        self.lemmas = [lemma.lower() or word for lemma, word in zip(self.lemmas, self.words, strict=True)]
        columns = doc.to_array(["IDX", "LENGTH", "SENT_START"]).T.tolist()
        self._starts: list[int] = columns[0]
        self._lengths: list[int] = columns[1]
        self._firsts = [token for token, first in enumerate(columns[2]) if first == 1 or not token]
        self.last_sentence = len(self._firsts) - 1

    @cached_property
    def deps(self) -> list[str]:
        return self._column("DEP")

    @cached_property
    def negated(self) -> set[int]:
        """Not by the `not` of "not only", and in "X but not Y" it is Y."""
        words, negated = self.words, set()
        for token, word in enumerate(words):
            if word in _NEGATIONS and words[token + 1 : token + 2] != ["only"]:
                looks_back = self.heads[token] < token and (word == "nor" or words[token - 1] in ("but", ","))
                negated.add(token + 1 if looks_back else self.heads[token])
        return negated

    @cached_property
    def hedged(self) -> set[int]:
        return {head for head, word in zip(self.heads, self.words, strict=True) if word in _HEDGES}

    def tokens(self, start: int, end: int) -> range:
        """Those that the characters from `start` to `end` touch."""
        return range(bisect_right(self._starts, start) - 1, bisect_right(self._starts, end - 1))

    def head_of(self, tokens: range) -> int:
        outward = (t for t in reversed(tokens) if self.heads[t] not in tokens or self.heads[t] == t)
        return next((token for token in outward if self.classes[token] != "PUNCT"), tokens[-1])

    def sentence_of(self, token: int) -> int:
        return bisect_right(self._firsts, token) - 1

    def sentence_at(self, character: int) -> int:
        return self.sentence_of(bisect_right(self._starts, character) - 1)

    def offsets(self, sentence: int) -> Offsets:
        first = self._firsts[sentence]
        last = (self._firsts[sentence + 1] if sentence < self.last_sentence else len(self.words)) - 1
        first += first < last and self.words[first].isspace()
        last -= first < last and self.words[last].isspace()
        return self._starts[first], self._starts[last] + self._lengths[last]

    def path(self, first: int, second: int) -> tuple[list[int], int, list[int]] | None:
        """The tokens up from `first`, the one where the path turns, and those down to `second`."""
        up, down = self._ancestors(first), self._ancestors(second)
        if up[-1] != down[-1]:
            return None
        while up and down and up[-1] == down[-1]:
            top = up.pop()
            down.pop()
        return up, top, down[::-1]

    def _ancestors(self, token: int) -> list[int]:
        line = [token]
        while self.heads[token] != token and len(line) <= len(self.heads):
            line.append(token := self.heads[token])
        return line
