"""Which documents are analysed, and by what."""

import hashlib
from pathlib import Path
from typing import NamedTuple

from askback.language.model_download import MODEL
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
    path = Path(asked).expanduser()
    return str(path.resolve()) if path.is_dir() else asked


def stamp(state: Row, model: str | None = None) -> str:
    lessons = sorted((name, value) for name, value in state.items() if name.endswith("_lesson"))
    return hashlib.sha256(repr((VERSION, model_of(state, model), lessons)).encode()).hexdigest()[:8]


def status(store: Store) -> Status:
    state = store.state()
    return store.cached(
        "analysis status", lambda: Status(**store.read("analysis.counts", stamp=stamp(state))[0])
    )


def pending(store: Store, entities: bool) -> frozenset[str]:
    """The documents that lack sentences or, with `entities`, current mentions."""
    counts = status(store)
    if (counts.analysed if entities else counts.parsed) == counts.documents:
        return frozenset()
    wanted = stamp(store.state()) if entities else None
    return store.cached(("pending", wanted), lambda: frozenset(store.value("analysis.pending", stamp=wanted)))
