"""A query's word is inflected in every language, so a term of one language may find documents of another."""

from collections.abc import Iterator, Sequence

import numpy as np

from askback.language.lemmas import lemma_in
from askback.language.token_stream import TokenStream
from askback.problems.compiled import Array
from askback.problems.describe.index.lists import Lists, ranges

_ABSENT = -1


def readings(stream: TokenStream, words: Sequence[str]) -> Array:
    """A row for each language of the corpus, with the lemma that each word has there, or -1."""
    numbers = stream.lemma_numbers
    return np.array(
        [[numbers.get(lemma_in(code, word), _ABSENT) for word in words] for code in stream.codes], np.int32
    )


def words_by_lemma(stream: TokenStream, lemmas: Array, telling: Array) -> Lists:
    """For each lemma that is `telling`, the words that its usual word finds. `lemmas` are its `readings`."""
    own = Lists.sized(np.ones_like(stream.lemma_of), stream.lemma_of).transposed(len(telling))
    found = (lemmas != _ABSENT).T & telling[:, None]
    read = lemmas.T[found]
    places = ranges(own.starts[read], own.starts[read + 1])
    return Lists.sized((own.sizes[lemmas.T] * found).sum(axis=1), own.items[places])


def places_of(stream: TokenStream, phrase: Sequence[str], tokens: Array) -> Array:
    """Where in `tokens` the phrase starts, in any language."""
    lemmas = readings(stream, phrase)
    places = np.flatnonzero(np.isin(stream.lemma_of, lemmas[:, 0])[tokens[: len(tokens) - len(phrase)]])
    for offset in range(1, len(phrase)):
        places = places[np.isin(stream.lemma_of[tokens[places + offset]], lemmas[:, offset])]
    return places


def rows_with(stream: TokenStream, phrase: Sequence[str]) -> Array:
    return np.unique(_rows_at(stream, places_of(stream, phrase, stream.tokens)))


def with_other_languages(stream: TokenStream, lemmas: Array, phrases: Array, documents: Lists) -> Lists:
    """The `documents` of `phrases`, and those of other languages that their usual words find."""
    owners, rows = [np.repeat(np.arange(len(phrases)), documents.sizes)], [documents.items]
    for reading in lemmas:
        read = reading[phrases]
        foreign = np.flatnonzero((read != _ABSENT).all(axis=1) & (read[:, 0] != phrases[:, 0]))
        for found, places in _occurrences(stream, read[foreign]):
            owners.append(foreign[found])
            rows.append(_rows_at(stream, places))
    pairs = np.unique(np.concatenate(owners) * len(stream.ids) + np.concatenate(rows))
    owner, row = np.divmod(pairs, len(stream.ids))
    return Lists.sized(np.bincount(owner, minlength=len(phrases)), row.astype(np.int32))


def _occurrences(stream: TokenStream, phrases: Array) -> Iterator[tuple[Array, Array]]:
    """The number of a phrase and a place where it starts, for all such pairs. Phrases are padded with 0."""
    width = len(stream.usual_word)
    places = np.flatnonzero(np.isin(stream.lemma_of, phrases[:, 0])[stream.tokens])
    # Places and phrases that begin alike share a number, which each further lemma refines.
    at_place, of_phrase = (
        stream.lemma_of[stream.tokens[places]].astype(np.int64),
        phrases[:, 0].astype(np.int64),
    )
    for offset in range(1, phrases.shape[1] if len(phrases) else 0):
        beginnings, of_phrase = np.unique(of_phrase * width + phrases[:, offset], return_inverse=True)
        following = stream.lemma_of[stream.tokens[places + offset]]
        keys = at_place * width + following
        at_place = np.searchsorted(beginnings, keys).clip(max=len(beginnings) - 1)
        kept = (beginnings[at_place] == keys) & (following != 0)
        places, at_place = places[kept], at_place[kept]
        ended = np.flatnonzero(np.count_nonzero(phrases, axis=1) == offset + 1)
        order = np.argsort(at_place, kind="stable")
        first, end = (np.searchsorted(at_place[order], of_phrase[ended], side) for side in ("left", "right"))
        yield np.repeat(ended, end - first), places[order[ranges(first, end)]]


def _rows_at(stream: TokenStream, places: Array) -> Array:
    return np.searchsorted(stream.starts, places, "right") - 1
