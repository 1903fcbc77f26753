"""Where in a list of tokens the words of a query stand."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress, count
from typing import NamedTuple

from askback_cypher.patterns import wildcard_matcher
from askback_grammar.resolved import Phrases, Stated, Token, Words
from askback_grammar.tree import Near, Not, Or, Query, children

# Half-open ranges of tokens, one for each word or phrase that takes part in a match.
Match = tuple[tuple[int, int], ...]


class Found(NamedTuple):
    start: int
    end: int
    term: int


def sought(query: Query, wanted: bool = True) -> Iterator[Words | Near]:
    """The words and proximities that speak for a document, not against it."""
    if isinstance(query, Words | Near):
        if wanted:
            yield query
        return
    for child in query.words if isinstance(query, Stated | Phrases) else children(query):
        yield from sought(child, wanted != isinstance(query, Not))


class Finder:
    def __init__(self, query: Query, language: str | None = None) -> None:
        self._language = language
        self._terms = list(sought(query))
        # Most terms are absent from most texts, and their first word tells so at once.
        self._by_first_word: dict[str, list[int]] = defaultdict(list)
        self._others: list[int] = []
        self._by_only_word: dict[str, list[int]] = defaultdict(list)
        for number, term in enumerate(self._terms):
            if isinstance(term, Words) and (first := term.tokens[0]).kind != "pattern":
                plain = len(term.tokens) == 1 and term.zone == "any"
                for form in dict.fromkeys(first.forms_in(language)):
                    (self._by_only_word if plain else self._by_first_word)[form].append(number)
            else:
                self._others.append(number)

    def find(self, tokens: Sequence[str], zone: str) -> list[Found]:
        plain = self._by_only_word
        places = compress(count(), map(plain.__contains__, tokens))
        found = [Found(place, place + 1, number) for place in places for number in plain[tokens[place]]]
        if not self._by_first_word and not self._others:
            return found
        text = _Text(tokens, zone, self._language)
        present = text.words & self._by_first_word.keys()
        numbers = {*self._others, *(number for word in present for number in self._by_first_word[word])}
        matches = ((number, match) for number in numbers for match in text.matches(self._terms[number]))
        return sorted({*found, *(Found(*span, number) for number, match in matches for span in match)})


class _Text:
    def __init__(self, tokens: Sequence[str], zone: str, language: str | None) -> None:
        self.language = language
        self.tokens = tokens
        self.zone = zone
        self.words = set(tokens)

    def matches(self, query: Query) -> list[Match]:
        match query:
            case Words(tokens, zone) if zone in ("any", self.zone):
                return self._phrase(tokens)
            case Or(parts):
                return [match for part in parts for match in self.matches(part)]
            case Near():
                return self._near(query)
        return []

    def _phrase(self, phrase: Sequence[Token]) -> list[Match]:
        spellings = [self._spellings(token) for token in phrase]
        if not all(spellings):
            return []
        starts = list(compress(count(), map(spellings[0].__contains__, self.tokens)))
        for offset, allowed in enumerate(spellings[1:], 1):
            last = len(self.tokens) - offset
            starts = [start for start in starts if start < last and self.tokens[start + offset] in allowed]
        return [((start, start + len(phrase)),) for start in starts]

    def _spellings(self, token: Token) -> set[str]:
        if token.kind == "pattern":
            return set(filter(wildcard_matcher(token.text), self.words))
        return self.words.intersection(token.forms_in(self.language))

    def _near(self, near: Near) -> list[Match]:
        left, right = self.matches(near.left), self.matches(near.right)
        # Matches with the same extent are pooled, or nested proximities would multiply them.
        pooled: dict[tuple[int, int], set[tuple[int, int]]] = defaultdict(set)
        for firsts, seconds in [(left, right)] if near.ordered else [(left, right), (right, left)]:
            for first in firsts:
                for second in seconds:
                    if 0 <= second[0][0] - first[-1][1] <= near.distance:
                        pooled[first[0][0], second[-1][1]].update(first, second)
        return [tuple(sorted(ranges, key=sum)) for ranges in pooled.values()]
