"""How often each document has each stem: what the learning problems start from."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from askback.language.stems import STOP_MARK, stems
from askback.language.token_stream import Array, TokenStream
from askback.language.word_block import WordBlock, document_tokens


@dataclass(frozen=True)
class TermCounts:
    """A row for each document and a column for each term. Stop words are left out.

    A term is a stem, or two that stand side by side with a space between. It is the same in any corpus.
    """

    ids: list[str]
    terms: list[str]
    spellings: list[str]
    languages: list[str]
    counts: csr_array
    in_title: csr_array

    @classmethod
    def of(cls, stream: TokenStream, pairs: bool = False) -> TermCounts:
        group_of, numbers, usual = stream.grouped(stream.keys(stems))
        telling = np.array([bool(stem) and not stem.startswith(STOP_MARK) for stem in numbers])
        terms = [stem for stem, kept in zip(numbers, telling.tolist(), strict=True) if kept]
        spellings = [stream.words[word] for word in usual[telling].tolist()]
        columns = np.where(telling, np.cumsum(telling) - 1, -1).astype(np.int32)[group_of][stream.tokens]

        # Each document has two zones, its title and its text, and a boundary ends each.
        zone_starts = np.concatenate([[0], np.flatnonzero(stream.tokens == 0) + 1])
        zones = _by_zone(columns, zone_starts, len(terms))
        if pairs:
            from scipy.sparse import hstack

            pair_columns, firsts = _pairs(columns, len(terms))
            zones = hstack([zones, _by_zone(pair_columns, zone_starts, len(firsts))], format="csr")
            sides = list(zip(columns[firsts].tolist(), columns[firsts + 1].tolist(), strict=True))
            written = zip(stream.tokens[firsts].tolist(), stream.tokens[firsts + 1].tolist(), strict=True)
            terms += [f"{terms[left]} {terms[right]}" for left, right in sides]
            spellings += [f"{stream.words[left]} {stream.words[right]}" for left, right in written]
        in_title = zones[0::2]
        return cls(stream.ids, terms, spellings, stream.languages, in_title + zones[1::2], in_title)

    @classmethod
    def of_texts(cls, texts: Iterable[tuple[str, str, str]], pairs: bool = False) -> TermCounts:
        """Each is an id, a title and a text."""
        block = WordBlock.of((id, document_tokens(title, text)) for id, title, text in texts)
        return cls.of(TokenStream([block]), pairs)


def _by_zone(columns: Array, starts: Array, width: int) -> csr_array:
    """Counts from the column of each token, which is -1 for those to leave out."""
    kept = columns >= 0
    sizes = np.add.reduceat(kept, starts[:-1], dtype=np.int64) if len(columns) else starts[:0]
    ends = np.concatenate([[0], np.cumsum(sizes)]).astype(np.int32 if len(columns) < 2**31 else np.int64)
    zones = csr_array((np.ones(ends[-1], np.float32), columns[kept], ends), (len(starts) - 1, width))
    zones = zones.tocsc()  # there and back sorts the rows in linear time
    zones.sum_duplicates()
    return zones.tocsr()


def _pairs(columns: Array, width: int) -> tuple[Array, Array]:
    """The number of the pair that starts at each token, and where each pair first stands."""
    places = np.flatnonzero((columns[:-1] >= 0) & (columns[1:] >= 0))
    keys = columns[places].astype(np.int64) * width + columns[places + 1]
    _, firsts, numbers = np.unique(keys, return_index=True, return_inverse=True)
    numbered = np.full(len(columns), -1, np.int32)
    numbered[places] = numbers
    return numbered, places[firsts]
