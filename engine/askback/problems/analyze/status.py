"""Which documents are analysed, and by what."""

import hashlib
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from askback.language.model_download import MODEL
from askback.paths import user_path
from askback.store import Row, Store

# Raise it when the same text would get another analysis, so that `analyze` reads everything anew.
VERSION = 1


class Status(NamedTuple):
    """`parsed` documents have sentences and frames. `analysed` ones have current mentions and relations too."""

    documents: int
    parsed: int
    analysed: int


def is_begun(state: Row) -> bool:
    return "analysis_model" in state


def model_of(state: Row, asked: str | None = None) -> str:
    """The model that was asked for, or else the one that the corpus was analysed with."""
    if asked is None:
        return str(state.get("analysis_model", MODEL))
    path = user_path(asked)
    return str(path.resolve()) if path.is_dir() else asked


def stamp(state: Row, model: str | None = None) -> str:
    lessons = sorted((name, value) for name, value in state.items() if name.endswith("_lesson"))
    return hashlib.sha256(repr((VERSION, model_of(state, model), lessons)).encode()).hexdigest()[:8]


def status(store: Store) -> Status:
    state = store.state()

    def counted() -> Status:
        if not is_begun(state):  # there is no index of stamps yet
            return Status(store.value("documents.count"), 0, 0)
        return Status(**store.read("analysis.counts", stamp=stamp(state))[0])

    return store.cached("analysis status", counted)


class Pending(Collection[str]):
    """The documents that lack sentences or, with `entities`, current mentions. Only iterating reads them all."""

    def __init__(self, store: Store, entities: bool, only: Collection[str] | None = None) -> None:
        """`only` are documents that were just loaded, where no others matter."""
        self._only = None if only is None else frozenset(only)
        self._store, counts = store, status(store)
        self.done = counts.analysed if entities else counts.parsed
        self._size = counts.documents - self.done if only is None else len(only)
        self._stamp = stamp(store.state()) if entities else None

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[str]:
        def read() -> list[str]:
            return self._store.value("analysis.pending", stamp=self._stamp) if self else []

        return iter(self._store.cached(("pending", self._stamp), read) if self._only is None else self._only)

    def __contains__(self, id: object) -> bool:
        return bool(self.among([str(id)]))

    def among(self, ids: Iterable[str]) -> set[str]:
        if self._only is not None:
            return set(self._only.intersection(ids))
        if not self or not self.done:
            return set(ids if self else ())
        return set(self._store.value("analysis.pending_among", stamp=self._stamp, ids=list(ids)))
