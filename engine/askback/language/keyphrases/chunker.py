"""Finds English noun phrases without a parser, as spaCy would mark them.

Each word has a class: the tags that it usually has or, for an unknown word, that its ending has. Two linear
models read the classes around a word. scripts/train_phrases.py learns all three tables.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import repeat

from askback.language.weight_tables import read_table, read_weights

# `E. coli`, `IL-6` and `C++` are one token each.
TOKEN = re.compile(
    r"[A-Z]\. [a-z]{4,}\b|[^\W_]+(?:(?:[-‐'’/.&_]|[\u0300-\u036f\xad]+)[^\W_]+)*(?:\+\+?|#)?|\n|\S"
)
MARGIN = ["^", "^"]


def spellings(token: str) -> Iterator[str]:
    """The keys under which the lexicon may know a token, the most telling first."""
    word = token.lower().replace("’", "'")
    yield word
    _, hyphen, last = word.rpartition("-")
    kind = "-" if hyphen else "A" if token[0].isupper() else "*"
    yield from (f"{kind} {last[-length:]}" for length in (5, 4, 3, 2, 1) if not last.isdigit())
    yield f"{kind} {'0' if word[0].isdigit() else 'a' if word[0].isalpha() else '.'} "


def class_of(token: str, lexicon: Mapping[str, str]) -> str:
    known = next((lexicon[key] for key in spellings(token) if key in lexicon), "?")
    return known + ("!" if token[1:] != token[1:].lower() else "^" if token[0].isupper() else "")


def features(word: str, around: Sequence[str]) -> tuple[str, ...]:
    """`around` has the classes of five tokens, with that of `word` in the middle."""
    far_left, left, own, right, far_right = around
    return (
        "",
        word,
        f"0 {own}",
        f"l {left}",
        f"r {right}",
        f"l0 {left} {own}",
        f"0r {own} {right}",
        f"ll {far_left} {left}",
        f"rr {right} {far_right}",
        f"l0r {left} {own} {right}",
    )


class Chunker:
    """Answers for the tokens of one text."""

    def __init__(self, tokens: Sequence[str]) -> None:
        self.tokens = tokens
        self.classes = [*MARGIN, *map(_class_of, tokens), *MARGIN]

    def is_inside(self, place: int) -> bool:
        """Whether the token is a noun, or modifies one that follows."""
        return self._score("inside", place) > 0

    def is_noun(self, place: int) -> bool:
        return self._score("noun", place) > 0

    def _score(self, model: str, place: int) -> float:
        found = features(self.tokens[place].lower(), self.classes[place : place + 5])
        return sum(map(read_weights(__package__, model).get, found, repeat(0.0)))


@lru_cache(maxsize=1 << 17)
def _class_of(token: str) -> str:
    return class_of(token, _lexicon())


@cache
def _lexicon() -> dict[str, str]:
    return {key: name for name, keys in read_table(__package__, "classes").items() for key in keys.split("|")}
