"""What the frames of a text and those of a query are compared by."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from askback.language.frames.prepositions import GENITIVE, PREPOSITIONS_OF, plain_preposition
from askback.language.languages import ENGLISH
from askback.language.lemmas import lemma_in
from askback.language.words import tokenize


@lru_cache(maxsize=1 << 17)
def head_key(words: str, language: str = ENGLISH) -> str:
    return " ".join(lemma_in(language, token) for token in tokenize(words))


@lru_cache(maxsize=1 << 17)
def modifier_key(words: str, language: str = ENGLISH) -> str:
    """An English participle keeps its ending: "polluted air" does not say that the air pollutes."""
    if language != ENGLISH:
        return head_key(words, language)
    return " ".join(token if token.endswith("ed") else lemma_in(language, token) for token in tokenize(words))


def frame_key(head: str, modifier: str, preposition: str, language: str = ENGLISH) -> str:
    """`head<modifier>preposition=` and the spelling, so that one index on it answers every query."""
    bare = modifier_key(modifier.removeprefix(preposition), language)
    return f"{head_key(head, language)}<{bare}>{preposition}={head}={modifier}"


def spelling_of(key: str) -> tuple[str, str]:
    """The head and modifier of a `frame_key`, without the preposition."""
    front, head, modifier = key.split("=")
    return head, modifier.removeprefix(front.partition(">")[2]).lstrip()


def asked_keys(head: str | None, modifier: str | None, languages: Sequence[str] = ()) -> tuple[str, ...]:
    """How the keys of a query's frames start or, where the head is open, what they hold.

    A modifier without a preposition finds those with any, and a verb may be given in any tense.
    `languages` are those to ask in besides English.
    """
    return tuple(sorted({key for code in (ENGLISH, *languages) for key in _asked_in(code, head, modifier)}))


def _asked_in(language: str, head: str | None, modifier: str | None) -> Iterator[str]:
    front = f"{head_key(head or '', language)}<"
    if modifier is None:
        yield front
        return
    first, _, rest = modifier.lower().partition(" ")
    readings = [(modifier, "")]
    if (first := plain_preposition(first, language)) in PREPOSITIONS_OF[language] and rest:
        readings = [(rest, f"{first}=")] + [(rest, "=")] * (first == GENITIVE[language])
    for words, end in readings:
        yield from (f"{front}{key(words, language)}>{end}" for key in (head_key, modifier_key))


def fits(key: str, asked: tuple[str, ...]) -> bool:
    return key.startswith(asked) or key[key.index("<") :].startswith(asked)


def phrase_key(phrase: str) -> str:
    """Of an ellipsis's expansion. With a space at each end, it is found only as whole words."""
    return f" {head_key(phrase)} "
