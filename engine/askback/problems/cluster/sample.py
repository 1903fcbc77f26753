"""The documents that clusters are learned from, and the others, which are read a batch at a time."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from askback.language.term_counts import TermCounts
from askback.language.token_stream import Array
from askback.problems.cluster.vectors import Counts
from askback.problems.describe.index.corpus_index import CorpusIndex
from askback.problems.samples import drawn_from
from askback.problems.tokens import stream_of, streams_of, term_counts
from askback.store import Store

SIZE = 20_000


class Sample:
    """`rows` are the sample's places in `counts` and in `index`, in shuffled order."""

    def __init__(self, store: Store, ids: list[str], is_whole_corpus: bool) -> None:
        self.store = store
        drawn = drawn_from(ids, SIZE)
        self.others = sorted(set(ids).difference(drawn))
        # What is read of a whole corpus is kept, for the next call and for `describe`.
        self._stream = None if is_whole_corpus and not self.others else stream_of(store, drawn)
        self.counts = Counts.of(term_counts(store) if self._stream is None else TermCounts.of(self._stream))
        self._row_of = {id: row for row, id in enumerate(self.counts.ids)}
        self.rows = np.array([self._row_of[id] for id in drawn if id in self._row_of], np.int64)

    @cached_property
    def index(self) -> CorpusIndex:
        return (
            CorpusIndex.of(self.store)
            if self._stream is None
            else CorpusIndex(self._stream, self.store, partial=True)
        )

    def ids_at(self, rows: Array) -> list[str]:
        return [self.counts.ids[row] for row in rows.tolist()]

    def rows_among(self, ids: list[str]) -> Array:
        return self.rows[np.isin(self.rows, [self._row_of[id] for id in ids if id in self._row_of])]

    def other_batches(self) -> Iterator[Counts]:
        """They may hold documents that were not asked for."""
        return (Counts.of(TermCounts.of(stream)) for stream in streams_of(self.store, self.others))
