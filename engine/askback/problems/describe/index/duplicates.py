"""Groups near-duplicate documents, so that cross-validation never learns from one and tests on its copy."""

from zlib import crc32

import numpy as np

from askback.language.token_stream import TokenStream
from askback.problems.compiled import Array, compiled

_BINS = 16
_AGREEING_BINS = 10  # about 60% of word triples in common
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_EMPTY = np.uint64(0xFFFFFFFFFFFFFFFF)


def duplicate_groups(stream: TokenStream) -> Array:
    """For each document, a number that looks random, depends on its words alone, and is its near-duplicates' too."""
    word_hashes = np.fromiter((crc32(word.encode()) for word in stream.words), np.uint64)
    sketches = _sketches(stream.tokens, stream.starts, word_hashes)
    groups = (sketches * (np.arange(_BINS, dtype=np.uint64) * np.uint64(2) + _MIXER)).sum(
        axis=1, dtype=np.uint64
    )
    pairs = []
    for first in range(0, _BINS, 2):
        band = sketches[:, first] * _MIXER + sketches[:, first + 1]
        order = np.lexsort((groups, band))
        tied = np.flatnonzero(band[order[1:]] == band[order[:-1]])
        left, right = sketches[order[tied]], sketches[order[tied + 1]]
        used = ((left != _EMPTY) | (right != _EMPTY)).sum(axis=1)
        alike = tied[((left == right) & (left != _EMPTY)).sum(axis=1) * _BINS >= _AGREEING_BINS * used]
        pairs.append(np.stack([order[alike], order[alike + 1]]))
    one, other = np.concatenate(pairs, axis=1)
    while (groups[one] != groups[other]).any():
        least = np.minimum(groups[one], groups[other])
        np.minimum.at(groups, one, least)
        np.minimum.at(groups, other, least)
    return groups * _MIXER


@compiled
def _sketches(tokens: Array, starts: Array, word_hashes: Array) -> Array:
    """One-permutation MinHash of each document's word triples."""
    sketches = np.full((len(starts) - 1, _BINS), _EMPTY, np.uint64)
    for row in range(len(starts) - 1):
        before = last = np.uint64(0)
        for word in tokens[starts[row] : starts[row + 1]]:
            triple = ((before * _MIXER + last) * _MIXER + word_hashes[word]) * _MIXER
            triple = (triple ^ (triple >> np.uint64(32))) * _MIXER
            before, last = last, word_hashes[word]
            bin = triple >> np.uint64(60)
            sketches[row, bin] = min(sketches[row, bin], triple)
    return sketches
