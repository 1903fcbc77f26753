"""All that `describe` knows of a corpus. It is built piece by piece, and kept until the corpus changes."""

from collections.abc import Collection, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, lru_cache

import numpy as np

from askback.language.token_stream import TokenStream
from askback.problems.compiled import Array
from askback.problems.describe.index.duplicates import duplicate_groups
from askback.problems.describe.index.graph_terms import concept_terms, field_terms, frame_terms
from askback.problems.describe.index.terms import TermGroup, Terms
from askback.problems.describe.index.text_terms import TextTerms
from askback.problems.tokens import stream_of, token_stream
from askback.progress import progress
from askback.store import Store


class CorpusIndex:
    def __init__(self, stream: TokenStream, store: Store | None = None, partial: bool = False) -> None:
        """A `partial` index has only some of the store's documents."""
        self.store, self.partial = store, partial
        self.text = TextTerms(stream)
        self.ids = self.text.stream.ids
        self.row_of = {id: row for row, id in enumerate(self.ids)}
        self._groups: dict[str, TermGroup] = {}
        self._terms: tuple[list[str], Terms] | None = None

    @classmethod
    def of(cls, store: Store) -> "CorpusIndex":
        return store.cached("index", lambda: cls(token_stream(store), store), ignores_sets=True)

    @classmethod
    def of_part(cls, store: Store, ids: frozenset[str]) -> "CorpusIndex":
        def build(ids: frozenset[str]) -> CorpusIndex:
            return cls(stream_of(store, sorted(ids)), store, partial=True)

        return store.cached("partial index", lambda: lru_cache(1)(build), ignores_sets=True)(ids)

    @cached_property
    def duplicate_groups(self) -> Array:
        return duplicate_groups(self.text.stream)

    def rows(self, ids: Iterable[str]) -> Array:
        return np.sort(np.array([self.row_of[id] for id in ids if id in self.row_of], np.int64))

    def terms(self, using: Collection[str]) -> Terms:
        """The groups of the returned terms are those of `using`, sorted by name."""
        last = self._terms  # another thread may ask for other kinds meanwhile
        if last is None or last[0] != sorted(using):
            # The compiled loops let go of the interpreter, so the kinds are indexed side by side.
            with progress("Indexing terms", len(using), "kinds") as advance, ThreadPoolExecutor() as threads:
                for _ in threads.map(self.group, using):
                    advance(1)
            last = self._terms = (
                sorted(using),
                Terms([self.group(source) for source in sorted(using)], len(self.ids)),
            )
        return last[1]

    def group(self, source: str) -> TermGroup:
        if source not in self._groups:
            self._groups[source] = self._build(source)
        return self._groups[source]

    def _build(self, source: str) -> TermGroup:
        if source in ("words", "phrases"):
            return self.text.words if source == "words" else self.text.phrases
        assert self.store
        among = self.ids if self.partial else None
        if source == "fields":
            return field_terms(self.store, self.row_of, among)
        if source == "frames":
            return frame_terms(self.store, self.row_of)
        return concept_terms(self.store, "tag" if source == "tags" else "entity", self.row_of, among)
