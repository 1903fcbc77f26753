"""The two word lists of `data`, and the keys by which a question's words meet a sentence's."""

from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from Stemmer import Stemmer

from askback.language.inflections import lemma
from askback.language.words import tokenize

_STEMMER = Stemmer("english")
_PAST = {"led": "lead", "born": "bear", "sang": "sing", "sung": "sing", "left": "leave", "met": "meet"}


class Sense(NamedTuple):
    """A frame is named by its first verb. A `converse` has the roles of that verb swapped."""

    frame: str
    converse: bool = False


def data_lines(name: str) -> list[str]:
    lines = (files(__package__) / "data" / name).read_text("utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]


@lru_cache(maxsize=1 << 17)
def key(token: str) -> str:
    """Stems, but "founded" is no form of "find"."""
    return str(_STEMMER.stemWord(lemma(_PAST.get(token, token))))


@lru_cache(maxsize=1 << 14)
def keys(text: str) -> tuple[str, ...]:
    return tuple(map(key, tokenize(text)))


@lru_cache(maxsize=1 << 14)
def first_key(word: str) -> str:
    """Empty for a mark of punctuation."""
    return next(iter(keys(word)), "")


@cache
def _nouns() -> dict[str, str]:
    rows = map(str.split, data_lines("nouns.txt"))
    return {lemma(noun): name for name, *nouns in rows for noun in nouns}


def noun_class(noun: str) -> str:
    return _nouns().get(lemma(noun.lower()), "")


@cache
def _frames() -> list[list[list[str]]]:
    return [[part.split() for part in line.split("|")] for line in data_lines("frames.txt")]


def _verb_key(verb: str) -> str:
    first, *rest = tokenize(verb.replace("_", " ")) or [""]
    return " ".join([first if first == "found" else lemma(_PAST.get(first, first)), *rest])


@cache
def _senses(column: int) -> dict[str, Sense]:
    return {_verb_key(word): Sense(row[0][0], word[0] == "~") for row in _frames() for word in row[column]}


def listed_verb(verb: str) -> Sense | None:
    """`verb` may have a preposition: "led to", `lead_to`."""
    return _senses(0).get(_verb_key(verb))


def verb_sense(verb: str) -> Sense:
    """A verb that no frame lists has one of its own."""
    return listed_verb(verb) or Sense(" ".join(keys(verb.replace("_", " "))))


def action_sense(noun: str) -> Sense | None:
    regular = noun.endswith(("tion", "sion", "ment", "ery", "al", "ance"))
    return _senses(1).get(lemma(noun)) or (Sense(key(noun)) if regular else None)


def doer_sense(noun: str) -> Sense | None:
    singular = noun.removesuffix("s")
    regular = len(singular) > 5 and singular.endswith(("er", "or"))
    return _senses(2).get(lemma(noun)) or (verb_sense(singular[:-2] + "ed") if regular else None)


@cache
def _synonyms() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for row in _frames():
        words = list(dict.fromkeys(word for part in row for word in part if word.isalpha()))
        for word in words:
            # Written in the past, "found" is told from "find".
            found.setdefault(key("founded" if word == "found" else word), words)
    return {name: ["founded" if w == "found" else w for w in words] for name, words in found.items()}


def synonyms(word: str) -> list[str]:
    """The other words of its frame."""
    return [other for other in _synonyms().get(key(word), ()) if key(other) != key(word)]
