"""What the frames of a text and those of a query are compared by."""

from functools import lru_cache

from askback.language.inflections import lemma
from askback.language.words import tokenize


@lru_cache(maxsize=1 << 17)
def head_key(words: str) -> str:
    return " ".join(map(lemma, tokenize(words)))


@lru_cache(maxsize=1 << 17)
def modifier_key(words: str) -> str:
    """A participle keeps its ending: "polluted air" does not say that the air pollutes."""
    return " ".join(token if token.endswith("ed") else lemma(token) for token in tokenize(words))


def asked_modifiers(words: str) -> tuple[str, ...]:
    """The keys that a query's modifier finds. It may be a verb in any tense."""
    return tuple(sorted({head_key(words), modifier_key(words)}))
