"""The terms that a description may use."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from askback.problems.compiled import Array
from askback.problems.describe.index.lists import Lists
from askback_grammar.tree import Query


class Kind(IntEnum):
    """Plainer kinds come first, and win ties."""

    WORD = 0
    PAIR = 1
    LONG_PHRASE = 2
    WILDCARD = 3
    FORM = 4
    TITLE_WORD = 5
    TITLE_WILDCARD = 6
    TITLE_FORM = 7
    ENTITY = 8
    TAG = 9
    FIELD = 10
    FRAME = 11
    GIVEN = 12  # by the user, with --keep or --from


@dataclass(frozen=True)
class TermGroup:
    """Terms from one source: each one's kind and documents, and a way to write it."""

    kinds: Array
    documents: Lists
    query: Callable[[int], Query]

    @classmethod
    def listing(cls, kind: Kind, terms: Sequence[Query], rows: Sequence[Sequence[int]]) -> "TermGroup":
        return cls(np.full(len(terms), kind, np.int8), Lists.of(rows), terms.__getitem__)


class Terms:
    """Several groups, numbered through. The first `indexed` terms can be looked up by document too."""

    def __init__(self, groups: Sequence[TermGroup], documents: int) -> None:
        self._arrange(groups)
        self.indexed = len(self.kinds)
        self.of_document = Lists.joined([group.documents for group in groups]).transposed(documents)

    def _arrange(self, groups: Sequence[TermGroup]) -> None:
        self.groups = groups
        self.offsets = np.cumsum([0, *(len(group.kinds) for group in groups)])
        self.kinds = np.concatenate([group.kinds for group in groups])
        self.frequencies = np.concatenate([group.documents.sizes for group in groups]).astype(np.int32)

    def with_given(self, given: TermGroup) -> "Terms":
        """These terms and the user's own, which no tally counts."""
        extended = copy(self)
        extended._arrange([*self.groups, given])
        return extended

    def __len__(self) -> int:
        return len(self.kinds)

    def tally(self, rows: Array) -> Array:
        """For each term, how many of the documents `rows` have it."""
        return self.of_document.tally(rows, len(self))

    def rows(self, term: int) -> Array:
        group, number = self._locate(term)
        return group.documents.row(number)

    def query(self, term: int) -> Query:
        group, number = self._locate(term)
        return group.query(number)

    def _locate(self, term: int) -> tuple[TermGroup, int]:
        index = int(self.offsets.searchsorted(term, "right")) - 1
        return self.groups[index], term - int(self.offsets[index])
