"""Finds the recurring phrases of a corpus, growing each from the places where its beginning stands."""

import numpy as np

from askback.problems.describe.compiled import Array, compiled
from askback.problems.describe.index.lists import Lists
from askback.problems.describe.index.token_stream import TokenStream

LONGEST = 4


def find_phrases(
    stream: TokenStream, may_start: Array, may_end: Array, telling: Array, least: int
) -> tuple[Array, Lists]:
    """Phrases in at least `least` documents, as rows of lemmas padded with 0, and their documents.

    A phrase has a `telling` lemma, and is left out where its beginning alone finds the same documents.
    """
    lemmas = np.concatenate([stream.lemma_of[stream.tokens], np.zeros(LONGEST, np.int32)])
    places = _places(lemmas, stream.starts, may_start)
    phrases, sizes, rows = _grow(*places, may_end, telling, least)
    return phrases, Lists.sized(sizes, rows)


@compiled
def _places(lemmas: Array, starts: Array, may_start: Array) -> tuple[Array, Array]:
    """For each lemma, where it stands: the document and the next lemmas, so that growing reads in order."""
    bounds = np.zeros(len(may_start) + 1, np.int64)
    for lemma in lemmas:
        bounds[lemma + 1] += may_start[lemma]
    for lemma in range(len(may_start)):
        bounds[lemma + 1] += bounds[lemma]
    places = np.empty((bounds[-1], LONGEST), np.int32)
    next_free = bounds.copy()
    for row in range(len(starts) - 1):
        for position in range(starts[row], starts[row + 1]):
            lemma = lemmas[position]
            if may_start[lemma]:
                places[next_free[lemma], 0] = row
                for offset in range(1, LONGEST):
                    places[next_free[lemma], offset] = lemmas[position + offset]
                next_free[lemma] += 1
    return bounds, places


@compiled
def _grow(
    bounds: Array, places: Array, may_end: Array, telling: Array, least: int
) -> tuple[Array, Array, Array]:
    room = len(places) * (LONGEST - 1)  # untouched pages cost nothing
    phrases = np.zeros((room // least + 1, LONGEST), np.int32)
    sizes = np.empty(room // least + 1, np.int64)
    rows = np.empty(room, np.int32)
    found = filled = 0
    tally = np.zeros(len(may_end), np.int64)
    for first in range(len(may_end)):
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
            tells = telling[first]
            for offset in range(1, length):
                tells |= telling[places[start, offset]]
            if tells and (length == 1 or may_end[places[start, length - 1]]):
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
