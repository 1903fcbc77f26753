"""Where in a list of tokens the words of a query stand."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from askback_cypher.patterns import wildcard_matcher
from askback_grammar.resolved import Token, Words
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
    for child in children(query):
        yield from sought(child, wanted != isinstance(query, Not))


class Positions:
    def __init__(self, tokens: Sequence[str], zone: str) -> None:
        self.tokens = tokens
        self.zone = zone
        self._present = set(tokens)

    def of(self, terms: Sequence[Query]) -> list[Found]:
        ranges = {
            Found(start, end, number)
            for number, term in enumerate(terms)
            for match in self._matches(term)
            for start, end in match
        }
        return sorted(ranges)

    def _matches(self, query: Query) -> list[Match]:
        match query:
            case Words(tokens, zone) if zone in ("any", self.zone):
                return self._phrase(tokens)
            case Or(parts):
                return [match for part in parts for match in self._matches(part)]
            case Near():
                return self._near(query)
        return []

    def _phrase(self, phrase: Sequence[Token]) -> list[Match]:
        spellings = [self._spellings(token) for token in phrase]
        if not all(spellings):
            return []
        starts = [start for start, word in enumerate(self.tokens) if word in spellings[0]]
        for offset, allowed in enumerate(spellings[1:], 1):
            last = len(self.tokens) - offset
            starts = [start for start in starts if start < last and self.tokens[start + offset] in allowed]
        return [((start, start + len(phrase)),) for start in starts]

    def _spellings(self, token: Token) -> set[str]:
        if token.kind == "pattern":
            return set(filter(wildcard_matcher(token.text), self._present))
        return self._present.intersection(token.forms or [token.text])

    def _near(self, near: Near) -> list[Match]:
        left, right = self._matches(near.left), self._matches(near.right)
        # Matches with the same extent are pooled, or nested proximities would multiply them.
        pooled: dict[tuple[int, int], set[tuple[int, int]]] = defaultdict(set)
        for firsts, seconds in [(left, right)] if near.ordered else [(left, right), (right, left)]:
            for first in firsts:
                for second in seconds:
                    if 0 <= second[0][0] - first[-1][1] <= near.distance:
                        pooled[first[0][0], second[-1][1]].update(first, second)
        return [tuple(sorted(ranges, key=sum)) for ranges in pooled.values()]
