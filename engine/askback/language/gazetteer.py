"""Finds the names of a vocabulary in a text, token by token."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from askback.language.function_words import FUNCTION_WORDS
from askback.language.inflections import lemma
from askback.language.words import name_key, tokenize

_NAMES = ""  # the key, in a node of the trie, of the names that end there


class _Name(NamedTuple):
    entity: str
    tokens: tuple[str, ...]
    acronym: str  # how it must be written, where it is one word in capitals


@lru_cache(maxsize=1 << 18)
def _singular(token: str) -> str:
    """Names are nouns: `Rats` names a rat, but `Reading` is not in "we read"."""
    return token if token.endswith(("ed", "ing")) else token[:-1] if token.endswith("ings") else lemma(token)


class Gazetteer:
    def __init__(self, entities: Iterable[tuple[str, str, Sequence[str]]]) -> None:
        """Each of `entities` is an id, its name and its synonyms."""
        self._trie: dict[str, Any] = {}
        self.by_name: dict[str, str] = {}
        self.by_synonym: dict[str, str] = {}
        self.ids: set[str] = set()
        for entity, name, synonyms in sorted(entities):
            self.ids.add(entity)
            self.by_name.setdefault(name_key(name), entity)
            for spelling in (name, *synonyms):
                tokens = tuple(tokenize(spelling))
                self.by_synonym.setdefault(" ".join(tokens), entity)
                self._add(entity, spelling, tokens)

    def _add(self, entity: str, spelling: str, tokens: tuple[str, ...]) -> None:
        acronym = spelling if len(tokens) == 1 and spelling.isalnum() and spelling.isupper() else ""
        says_nothing = all(token in FUNCTION_WORDS or token.isdigit() or len(token) == 1 for token in tokens)
        if says_nothing and len(acronym) < 2:
            return
        node = self._trie
        for token in tokens:
            node = node.setdefault(_singular(token), {})
        node.setdefault(_NAMES, []).append(_Name(entity, tokens, acronym))

    def mentions(self, tokens: list[str], written: str) -> Counter[str]:
        """How often each entity is named. The longest name wins, and names do not overlap."""
        found: Counter[str] = Counter()
        keys = [*map(_singular, tokens), " "]
        resume = 0
        for start, node in enumerate(map(self._trie.get, keys)):
            if node is None or start < resume:
                continue
            end = start
            longest: set[str] = set()
            while node is not None:
                end += 1
                if _NAMES in node and (named := _named(node[_NAMES], tuple(tokens[start:end]), written)):
                    longest, resume = named, end
                node = node.get(keys[end])
            found.update(longest)
        return found


def _named(names: list[_Name], tokens: tuple[str, ...], written: str) -> set[str]:
    possible = [name for name in names if not name.acronym or _stands_in(name.acronym, tokens[0], written)]
    return {name.entity for name in possible if name.tokens == tokens} or {name.entity for name in possible}


def _stands_in(acronym: str, token: str, written: str) -> bool:
    """`WHO` is not "who". A text without any capitals cannot tell, and is trusted."""
    if written.islower():
        return token == acronym.lower() and token not in FUNCTION_WORDS
    spelled = acronym + token[len(acronym) :]  # with the s of a plural
    return (
        token.startswith(acronym.lower()) and re.search(rf"{spelled}\b(?<!\w{spelled})", written) is not None
    )
