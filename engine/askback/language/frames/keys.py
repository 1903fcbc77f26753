"""What the frames of a text and those of a query are compared by."""

from functools import lru_cache

from askback.language.inflections import lemma
from askback.language.words import tokenize

PREPOSITIONS = frozenset(
    "about above across after against along among around as at before behind below beside between beyond by "
    "despite down during except following for from in including inside into like near of off on onto outside "
    "over past per since than through throughout to toward towards under unlike until up upon versus via "
    "with within without".split()
)


@lru_cache(maxsize=1 << 17)
def head_key(words: str) -> str:
    return " ".join(map(lemma, tokenize(words)))


@lru_cache(maxsize=1 << 17)
def modifier_key(words: str) -> str:
    """A participle keeps its ending: "polluted air" does not say that the air pollutes."""
    return " ".join(token if token.endswith("ed") else lemma(token) for token in tokenize(words))


def frame_key(head: str, modifier: str, preposition: str) -> str:
    """`head<modifier>preposition=` and the spelling, so that one index on it answers every query."""
    bare = modifier_key(modifier.removeprefix(preposition))
    return f"{head_key(head)}<{bare}>{preposition}={head}={modifier}"


def spelling_of(key: str) -> tuple[str, str]:
    """The head and modifier of a `frame_key`, without the preposition."""
    front, head, modifier = key.split("=")
    return head, modifier.removeprefix(front.partition(">")[2]).lstrip()


def asked_keys(head: str | None, modifier: str | None) -> tuple[str, ...]:
    """How the keys of a query's frames start or, where the head is open, what they hold.

    A modifier without a preposition finds those with any, and a verb may be given in any tense.
    """
    front = f"{head_key(head or '')}<"
    if modifier is None:
        return (front,)
    first, _, rest = modifier.lower().partition(" ")
    readings = [(modifier, "")]
    if first in PREPOSITIONS and rest:
        readings = [(rest, f"{first}=")] + [(rest, "=")] * (first == "of")
    keys = {f"{front}{key(words)}>{end}" for words, end in readings for key in (head_key, modifier_key)}
    return tuple(sorted(keys))


def fits(key: str, asked: tuple[str, ...]) -> bool:
    return key.startswith(asked) or key[key.index("<") :].startswith(asked)


def phrase_key(phrase: str) -> str:
    """Of an ellipsis's expansion. With a space at each end, it is found only as whole words."""
    return f" {head_key(phrase)} "
