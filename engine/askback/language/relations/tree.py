"""A parsed document as plain lists, which are many times quicker to walk than spaCy's tokens."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from typing import TYPE_CHECKING

from askback.language.relations.relation import Offsets

if TYPE_CHECKING:
    from spacy.tokens import Doc


class Tree:
    """Tokens are known by their numbers. A root is its own head."""

    def __init__(self, doc: Doc) -> None:
        columns = doc.to_array(["HEAD", "IDX", "LENGTH", "SENT_START", "DEP", "POS", "LOWER", "LEMMA"]).T
        steps, self.starts, lengths, firsts = columns[:4].astype("int64").tolist()
        self.heads: list[int] = [token + step for token, step in enumerate(steps)]
        labels = columns[4:].tolist()
        strings = {key: doc.vocab.strings[key] for key in set().union(*labels)}
        self.deps, self.pos, self.words, lemmas = ([strings[key] for key in keys] for keys in labels)
        self.lemmas = [lemma.lower() or word for lemma, word in zip(lemmas, self.words, strict=True)]
        self.children: dict[int, list[int]] = defaultdict(list)
        for token, head in enumerate(self.heads):
            if token != head:
                self.children[head].append(token)
        self._firsts = [token for token, first in enumerate(firsts) if first == 1 or not token]
        self.sentences: list[Offsets] = []
        for first, after in zip(self._firsts, [*self._firsts[1:], len(firsts)], strict=False):
            written = [
                token for token in (first, first + 1) if token < after and not self.words[token].isspace()
            ]
            last = after - 1 - (after - 1 > first and self.words[after - 1].isspace())
            self.sentences.append((self.starts[(written or [first])[0]], self.starts[last] + lengths[last]))

    def tokens(self, start: int, end: int) -> range:
        """Those that the characters from `start` to `end` touch."""
        return range(bisect_right(self.starts, start) - 1, bisect_right(self.starts, end - 1))

    def head_of(self, tokens: range) -> int:
        return next(
            (t for t in reversed(tokens) if self.heads[t] not in tokens or self.heads[t] == t), tokens[-1]
        )

    def sentence_of(self, token: int) -> int:
        return bisect_right(self._firsts, token) - 1

    def child(self, token: int, *deps: str) -> int | None:
        return next((child for child in self.children.get(token, ()) if self.deps[child] in deps), None)

    def ancestors(self, token: int) -> list[int]:
        """From `token` itself up to the root."""
        line = [token]
        while self.heads[token] != token:
            line.append(token := self.heads[token])
        return line

    def path(self, first: int, second: int) -> tuple[list[int], int, list[int]] | None:
        """The tokens up from `first`, the one where the path turns, and those down to `second`."""
        up, down = self.ancestors(first), self.ancestors(second)
        if up[-1] != down[-1]:
            return None
        while up and down and up[-1] == down[-1]:
            top = up.pop()
            down.pop()
        return up, top, down[::-1]
