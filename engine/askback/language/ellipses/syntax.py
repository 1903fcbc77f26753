"""What spaCy found, by character offset."""

from __future__ import annotations

from bisect import bisect_right
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from spacy.tokens import Doc


class Syntax:
    """Plain lists, since each look at a spaCy token makes an object. Without `doc`, nothing is known."""

    def __init__(self, text: str, doc: Doc | None = None) -> None:
        self.text = text
        self.starts: list[int] = []
        self.lengths: list[int] = []
        self._tags: list[int] = []
        self._roles: list[int] = []
        self._heads: list[int] = []
        if doc is not None:
            columns = doc.to_array(["IDX", "LENGTH", "TAG", "DEP", "HEAD"]).reshape(-1, 5).T
            self.starts, self.lengths, self._tags, self._roles = columns[:4].tolist()
            self._heads = columns[4].astype("int64").tolist()
            self._strings = doc.vocab.strings

    @classmethod
    def of(cls, doc: Doc) -> Syntax:
        # doc.text makes every token, and takes three times as long.
        strings = doc.vocab.strings
        tokens: Any = doc.to_array(["ORTH", "SPACY"]).reshape(-1, 2).tolist()
        return cls("".join([strings[key] + " " if spaced else strings[key] for key, spaced in tokens]), doc)

    def token(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    def written(self, token: int) -> str:
        return self.text[self.starts[token] : self.end(token)] if 0 <= token < len(self.starts) else ""

    def end(self, token: int) -> int:
        return self.starts[token] + self.lengths[token]

    def tag(self, token: int) -> str:
        return self._name(self._tags, token)

    def role(self, token: int) -> str:
        return self._name(self._roles, token)

    def head(self, token: int) -> int:
        return token + self._heads[token] if 0 <= token < len(self._heads) else -1

    def _name(self, column: list[int], token: int) -> str:
        if not 0 <= token < len(column):
            return "?"
        key = column[token]
        return _NAMES.get(key) or _NAMES.setdefault(key, self._strings[key] or "?")


_NAMES: dict[int, str] = {}
