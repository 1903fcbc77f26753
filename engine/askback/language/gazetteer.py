"""Finds the names of a vocabulary in a text: as counts for `load`, and as spans with a confidence."""

import gc
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from askback.language.function_words import FUNCTION_WORDS
from askback.language.inflections import lemma
from askback.language.languages import ENGLISH, stop_words
from askback.language.lemmas import foreign_singular, lemma_in
from askback.language.words import name_key, tokenize, tokens_with_offsets

if TYPE_CHECKING:
    from askback.language.entities.near_words import NearWords

# From strict to loose. Each way of matching includes those before it.
CONFIDENCE = {"exact": 1.0, "token": 0.95, "lemma": 0.9, "stem": 0.7, "fuzzy": 0.7}
MATCHES = tuple(CONFIDENCE)
# 1 - edits / length, for the whole name. A fuzzy match's confidence is multiplied by it.
LEAST_SIMILARITY = 0.85

_NAMES = ""  # the key, in a node of the trie, of the names that end there
# A name runs over one of these only if it has that mark itself, as `St. John's wort` has.
_BREAK = re.compile(r"[.,;:!?)\]](?=\s)|(?<=\s)[(\[]|\f|\n\s*\n")

_MOST_JUDGED = 200_000
_POSSESSIVES = ("'s", "’s")

_Name = tuple[str, list[str], str]  # entity, tokens, spelling
_Found = TypeVar("_Found")


class Match(NamedTuple):
    """`entities` all have the name; those for which it is no mere synonym come first."""

    start: int
    end: int
    entities: tuple[str, ...]
    match: str
    confidence: float


@lru_cache(maxsize=1 << 18)
def singular(token: str) -> str:
    """Names are nouns: `Rats` names a rat, but `Reading` is not in "we read"."""
    return token if token.endswith(("ed", "ing")) else token[:-1] if token.endswith("ings") else lemma(token)


def singular_key(name: str) -> str:
    """What the forms of one name have in common: `B-cells`, `B cell`."""
    return " ".join(map(singular, tokenize(name)))


@lru_cache(maxsize=4)
def _stemmer(language: str) -> Callable[[str], str]:
    if language != ENGLISH:
        return partial(lemma_in, language)
    import Stemmer

    stem = Stemmer.Stemmer("english", 0).stemWord
    return lru_cache(maxsize=1 << 18)(lambda token: stem(singular(token)))


@contextmanager
def _uncollected() -> Iterator[None]:
    """Python would search the half million lists and dicts of a large trie for cycles, over and over."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class Gazetteer:
    def __init__(
        self,
        entities: Iterable[tuple[str, str, Sequence[str]]],
        match: str = "lemma",
        language: str = ENGLISH,
    ) -> None:
        """Each of `entities` is an id, its name and its synonyms. `match` is the loosest way of matching."""
        self._entities = sorted(entities)
        self._allowed = MATCHES[: MATCHES.index(match) + 1]
        self._language = language
        self._singular: Callable[[str], str] = (
            singular if language == ENGLISH else partial(foreign_singular, language)
        )
        self._key = _stemmer(language) if "stem" in self._allowed else self._singular
        self._by_language = {language: self}
        self._name_of = {entity: name for entity, name, _ in self._entities}
        self._judged: dict[tuple[str, str, int, bool], Match | None] = {}
        self.ids = self._name_of.keys()

    def reading(self, language: str) -> "Gazetteer":
        """The same names, for texts in that language."""
        if language not in self._by_language:
            self._by_language[language] = Gazetteer(self._entities, self._allowed[-1], language)
        return self._by_language[language]

    @cached_property
    @_uncollected()
    def _names(self) -> list[_Name]:
        return [
            (entity, tokenize(spelling), spelling)
            for entity, name, synonyms in self._entities
            for spelling in (name, *synonyms)
        ]

    @cached_property
    def by_name(self) -> dict[str, str]:
        return {name_key(name): entity for entity, name, _ in reversed(self._entities)}

    @cached_property
    def by_synonym(self) -> dict[str, str]:
        return {" ".join(tokens): entity for entity, tokens, _ in reversed(self._names)}

    @cached_property
    @_uncollected()
    def _trie(self) -> dict[str, Any]:
        trie: dict[str, Any] = {}
        stops = stop_words(self._language)
        for name in self._names:
            tokens = name[1]
            if (all(map(_says_nothing, tokens)) or stops.issuperset(tokens)) and len(_acronym(name)) < 2:
                continue
            node = trie
            for key in map(self._key, tokens):
                node = node.get(key) or node.setdefault(key, {})
            node.setdefault(_NAMES, []).append(name)
        return trie

    @cached_property
    def _near_words(self) -> "NearWords":
        from askback.language.entities.near_words import NearWords

        return NearWords({token for _, tokens, _ in self._names for token in tokens}, self._key)

    def mentions(self, tokens: list[str], written: str) -> Counter[str]:
        """How often each entity is named. Needs no offsets, and so is blind to punctuation."""
        caseless = written.islower()

        def entities(names: list[_Name], start: int, end: int) -> set[str]:
            said = tokens[start:end]
            possible = [name for name in names if _may_stand_in(name, said[0], written, caseless)]
            return {name[0] for name in possible if name[1] == said} or {name[0] for name in possible}

        found: Counter[str] = Counter()
        for named in self._longest(list(map(self._key, tokens)), entities):
            found.update(named)
        return found

    def find(self, text: str) -> list[Match]:
        """The names in `text`, in order."""
        words = _words(text)
        tokens = [word[0] for word in words]
        caseless = text.islower()
        if len(judged := self._judged) > _MOST_JUDGED:
            judged.clear()

        def match(names: list[_Name], first: int, last: int) -> Match | None:
            start, end = words[first][1], words[last - 1][2]
            written = text[start:end]
            # In "pain, abdominal cramps" the comma parts a list, and is not that of `Pain, Abdominal`.
            if ", " in written and last < len(words) and _runs_on(text, end, words[last]):
                return None
            if "(" in written and written.count("(") > written.count(")") and text.startswith(")", end):
                written += ")"
            if (case := (written, tokens[first], last - first, caseless)) not in judged:
                judged[case] = self._best(
                    _possible(names, written, tokens[first], caseless), written, tokens[first:last]
                )
            return (found := judged[case]) and Match(start, start + found.end, *found[2:])

        key = self._near_words.key if "fuzzy" in self._allowed else self._key
        return list(self._longest(list(map(key, tokens)), match))

    def _longest(
        self, keys: list[str], accept: Callable[[list[_Name], int, int], _Found | None]
    ) -> Iterator[_Found]:
        """From left to right the longest name wins, and names do not overlap."""
        keys.append(" ")
        resume = 0
        for start, node in enumerate(map(self._trie.get, keys)):
            if node is None or start < resume:
                continue
            end = start
            longest = None
            while node is not None:
                end += 1
                if _NAMES in node and (found := accept(node[_NAMES], start, end)):
                    longest, resume = found, end
                node = node.get(keys[end])
            if longest:
                yield longest

    def _best(self, names: list[_Name], written: str, said: list[str]) -> Match | None:
        """The strictest way in which some of `names` match. Offsets count in `written`."""
        if written.endswith(_POSSESSIVES) and not any(name[2].endswith(_POSSESSIVES) for name in names):
            written = written[:-2]
        for match in self._allowed:
            confidence = CONFIDENCE[match]
            if match == "exact":
                fitting = [name for name in names if name[2] == written]
            elif match == "token":
                fitting = [name for name in names if name[1] == said]
            elif match == "fuzzy":
                fitting, similarity = _most_similar(names, said)
                confidence = round(confidence * similarity, 3)
            else:
                key = self._singular if match == "lemma" else self._key
                keys = list(map(key, said))
                fitting = [name for name in names if list(map(key, name[1])) == keys]
            if fitting:
                return Match(0, len(written), self._in_order(fitting), match, confidence)
        return None

    def _in_order(self, names: list[_Name]) -> tuple[str, ...]:
        entities = {name[0] for name in names}
        if len(entities) == 1:
            return tuple(entities)
        own = {name[0] for name in names if name[2] == self._name_of[name[0]]}
        return tuple(sorted(entities, key=lambda entity: (entity not in own, entity)))


@lru_cache(maxsize=1)  # a vocabulary and its learned synonyms read the same text in turn
def _words(text: str) -> list[tuple[str, int, int]]:
    """`tokens_with_offsets`, which is several times as quick when asked once for each distinct word."""
    words, at = [], 0
    for chunk in text.split(" "):
        for token, start, end in _chunk_words(chunk) if len(chunk) < 50 else tokens_with_offsets(chunk):
            words.append((token, at + start, at + end))
        at += len(chunk) + 1
    return words


@lru_cache(maxsize=1 << 17)
def _chunk_words(chunk: str) -> tuple[tuple[str, int, int], ...]:
    return tuple(tokens_with_offsets(chunk))


def _possible(names: list[_Name], written: str, token: str, caseless: bool) -> list[_Name]:
    marks = _BREAK.findall(written)
    return [
        name
        for name in names
        if _may_stand_in(name, token, written, caseless) and all(mark in name[2] for mark in marks)
    ]


def _most_similar(names: list[_Name], said: list[str]) -> tuple[list[_Name], float]:
    from rapidfuzz.distance import OSA

    scores = [OSA.normalized_similarity(" ".join(said), " ".join(name[1])) for name in names]
    best = max([LEAST_SIMILARITY, *scores])
    return [name for name, score in zip(names, scores, strict=True) if score == best], best


def _says_nothing(token: str) -> bool:
    return token in FUNCTION_WORDS or token.isdigit() or len(token) == 1


def _runs_on(text: str, end: int, following: tuple[str, int, int]) -> bool:
    return text[end : following[1]] in (" ", "-") and following[0] not in FUNCTION_WORDS


def _acronym(name: _Name) -> str:
    """How the name must be written, where it is one word in capitals."""
    _, tokens, spelling = name
    return spelling if spelling.isupper() and len(tokens) == 1 and spelling.isalnum() else ""


def _may_stand_in(name: _Name, token: str, written: str, caseless: bool) -> bool:
    """`Theses` is not "these", nor `WHO` "who". A text without any capitals cannot tell the latter."""
    if not (acronym := _acronym(name)):
        return token not in FUNCTION_WORDS or len(name[1]) > 1
    if caseless:
        return token == acronym.lower() and token not in FUNCTION_WORDS
    spelled = acronym + token[len(acronym) :]  # with the s of a plural
    return (
        token.startswith(acronym.lower()) and re.search(rf"{spelled}\b(?<!\w{spelled})", written) is not None
    )
