"""What a recogniser is given, and what it finds."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple, Protocol

from askback.language.inflections import usual_inflections
from askback.language.words import tokenize

# Starts the id of an entity that no vocabulary has.
UNLISTED = "name:"
_START = attrgetter("start")


class Concept(NamedTuple):
    id: str
    name: str
    kind: str
    synonyms: Sequence[str] = ()
    broader: Sequence[str] = ()


class Coordination(Protocol):
    """An ellipsis such as "B and T cells", with the phrases that it stands for."""

    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...
    @property
    def expansions(self) -> Sequence[str]: ...


@dataclass(frozen=True, slots=True)
class Mention:
    """`entity` is an id and `name` that entity's name. `match` tells how the mention was found."""

    start: int
    end: int
    text: str
    kind: str
    entity: str
    name: str
    confidence: float
    match: str = "exact"


def unlisted_id(name: str) -> str:
    """The same for "central bank" and "Central banks". A word with a capital, as `Wales`, keeps its s."""
    tokens = tokenize(name) or [name]
    if tokens[-1].endswith("s") and name.endswith(tokens[-1]):
        tokens[-1] = min(usual_inflections(tokens[-1]), key=len)
    return UNLISTED + " ".join(tokens)[:200]


def without_overlaps(preferred_first: Iterable[Mention]) -> list[Mention]:
    taken: set[int] = set()
    kept = []
    for mention in preferred_first:
        if taken.isdisjoint(characters := range(mention.start, mention.end)):
            taken.update(characters)
            kept.append(mention)
    return sorted(kept, key=_START)


def starting_within(mentions: Sequence[Mention], start: int, end: int) -> Sequence[Mention]:
    """`mentions` are in the order of the text."""
    return mentions[bisect_left(mentions, start, key=_START) : bisect_left(mentions, end, key=_START)]


def parted(text: str, title_end: int) -> str:
    """The text with a page break for the space after its title, over which no name runs."""
    return f"{text[:title_end]}\f{text[title_end + 1 :]}" if 0 < title_end < len(text) else text
