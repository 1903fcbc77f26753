"""Finds the recurring phrases of a corpus, growing each from the places where its beginning stands."""

from typing import NamedTuple

import numpy as np

from askback.language.token_stream import TokenStream
from askback.problems.compiled import Array, compiled
from askback.problems.describe.index.lists import Lists

LONGEST = 4


class Roles(NamedTuple):
    """For each lemma, what it may do in a phrase. Any but a `barred` one may stand in the middle."""

    telling: Array  # a phrase needs one
    edge: Array  # may begin or end it
    trailing: Array  # may end it, right after an edge
    barred: Array


def find_phrases(stream: TokenStream, roles: Roles, least: int) -> tuple[Array, Lists]:
    """Phrases in at least `least` documents, as rows of lemmas padded with 0, and their documents.

    One is left out where its beginning alone finds the same documents.
    """
    lemma_of = np.where(roles.barred[stream.lemma_of], 0, stream.lemma_of).astype(np.int32)
    places = _places(stream.tokens, lemma_of, stream.starts, roles.edge)
    phrases, sizes, rows = _grow(*places, roles.telling, roles.edge, roles.trailing, least)
    return phrases, Lists.sized(sizes, rows)


@compiled
def _places(tokens: Array, lemma_of: Array, starts: Array, may_start: Array) -> tuple[Array, Array]:
    """For each lemma, where it stands: the document and the next lemmas, so that growing reads in order."""
    bounds = np.zeros(len(may_start) + 1, np.int64)
    for word in tokens:
        bounds[lemma_of[word] + 1] += may_start[lemma_of[word]]
    for lemma in range(len(may_start)):
        bounds[lemma + 1] += bounds[lemma]
    places = np.empty((bounds[-1], LONGEST), np.int32)
    next_free = bounds.copy()
    for row in range(len(starts) - 1):
        for position in range(starts[row], starts[row + 1]):
            lemma = lemma_of[tokens[position]]
            if may_start[lemma]:
                places[next_free[lemma], 0] = row
                for offset in range(1, LONGEST):
                    places[next_free[lemma], offset] = lemma_of[
                        tokens[min(position + offset, len(tokens) - 1)]
                    ]
                next_free[lemma] += 1
    return bounds, places


@compiled
def _grow(
    bounds: Array, places: Array, telling: Array, edge: Array, trailing: Array, least: int
) -> tuple[Array, Array, Array]:
    room = len(places) * (LONGEST - 1)  # untouched pages cost nothing
    phrases = np.zeros((room // least + 1, LONGEST), np.int32)
    sizes = np.empty(room // least + 1, np.int64)
    rows = np.empty(room, np.int32)
    found = filled = 0
    tally = np.zeros(len(edge), np.int64)
    for first in range(len(edge)):
        if bounds[first + 1] - bounds[first] < least:
            continue
        # Each entry: a run of places that share `length` lemmas, and how many documents the last kept part had.
        pending = [(bounds[first], bounds[first + 1], 1, 0)]
        while pending:
            start, end, length, documents_before = pending.pop()
            documents = 0
            for place in range(start, end):
                if place == start or places[place, 0] != places[place - 1, 0]:
                    rows[filled + documents] = places[place, 0]
                    documents += 1
            if documents < least:
                continue
            tells, before, last = telling[first], first, first
            for offset in range(1, length):
                before, last = last, places[start, offset]
                tells |= telling[last]
            if tells and (edge[last] or (trailing[last] and edge[before])):
                if length > 1 and documents != documents_before:
                    phrases[found, 0] = first
                    for offset in range(1, length):
                        phrases[found, offset] = places[start, offset]
                    sizes[found] = documents
                    found += 1
                    filled += documents
                documents_before = documents
            if length < LONGEST:
                for run_start, run_end in _split(places, start, end, length, tally, least):
                    pending.append((run_start, run_end, length + 1, documents_before))
    return phrases[:found], sizes[:found], rows[:filled]


@compiled
def _split(
    places: Array, start: int, end: int, offset: int, tally: Array, least: int
) -> list[tuple[int, int]]:
    """Group places by their lemma at `offset`, keeping their order, and return the runs that are long enough."""
    before = places[start:end].copy()
    for place in range(len(before)):
        tally[before[place, offset]] += 1
    runs = []
    for place in range(len(before)):
        lemma = before[place, offset]
        if tally[lemma] >= least and lemma:
            runs.append((start, start + tally[lemma]))
            start += tally[lemma]
            tally[lemma] = -runs[-1][0] - 1  # from here on: where its next place goes, negated
        if tally[lemma] < 0:
            for column in range(LONGEST):
                places[-tally[lemma] - 1, column] = before[place, column]
            tally[lemma] -= 1
    for place in range(len(before)):
        tally[before[place, offset]] = 0
    return runs
