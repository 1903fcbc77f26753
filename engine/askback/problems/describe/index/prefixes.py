"""The wildcards worth trying: beginnings that several words of the corpus share."""

import numpy as np

from askback.language.token_stream import TokenStream
from askback.problems.compiled import Array, compiled

SHORTEST = 4  # PubMed takes no shorter one
_LONGEST = 24
# A wildcard is of no use where one lemma, or one longer wildcard, makes up nearly all of it.
_DOMINANT_SHARE = 0.92


def find_prefixes(stream: TokenStream, telling: Array) -> Array:
    """Rows of (first word, end word, length): the sorted words in that range share `length` letters."""
    letters = np.array(stream.words, f"U{_LONGEST}").view(np.uint32).reshape(-1, _LONGEST)
    return _branches(letters, stream.frequencies, stream.lemma_of, telling)


@compiled
def _branches(letters: Array, frequencies: Array, lemma_of: Array, telling: Array) -> Array:
    found = np.empty((len(letters), 3), np.int64)
    count = 0
    by_lemma = np.zeros(len(telling), np.int64)
    for length in range(SHORTEST, _LONGEST):
        start = 0
        for end in range(1, len(letters) + 1):
            same = end < len(letters)
            for position in range(length):
                same = same and letters[end, position] == letters[start, position] != 0
            if same:
                continue
            total = largest = branch = grammar = 0
            for word in range(start, end if end - start > 1 else start):
                branch = branch if word > start and letters[word, length] == letters[word - 1, length] else 0
                branch += frequencies[word]
                by_lemma[lemma_of[word]] += frequencies[word]
                total += frequencies[word]
                grammar += 0 if telling[lemma_of[word]] else frequencies[word]
                largest = max(largest, branch, by_lemma[lemma_of[word]])
            for word in range(start, end):
                by_lemma[lemma_of[word]] = 0
            if (
                largest < _DOMINANT_SHARE * total
                and grammar < (1 - _DOMINANT_SHARE) * total
                and letters[start, 0] > 57
            ):
                found[count, 0], found[count, 1], found[count, 2] = start, end, length
                count += 1
            start = end
    return found[:count]
