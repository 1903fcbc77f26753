"""Samples of documents that are the same at each call, in whatever order the documents were loaded."""

import heapq
from collections.abc import Collection, Iterable, Iterator, Sequence
from hashlib import blake2b
from typing import Any

from askback.problems.batches import batched
from askback.problems.scale import document_count, is_large, spread_ids
from askback.problems.subsets import Subset, select_some
from askback.progress import progress
from askback.store import Row, Store

OPENING = 20_000  # the characters of each text that speak for it among many
_AT_ONCE = 500


def drawn_from(ids: Iterable[str], most: int) -> list[str]:
    """In an order that looks random and depends on the ids alone."""
    return heapq.nsmallest(most, ids, key=lambda id: blake2b(id.encode(), digest_size=8).digest())


def select_to_sample(store: Store, subset: Any, verb: str, most: int | None) -> Subset:
    """As `select_some`, for a caller that reads `most` members. Of a whole large corpus, twice that are listed."""
    store.state()
    if subset is None and most is not None and is_large(store):
        return Subset("the corpus", dict.fromkeys(spread_ids(store, 2 * most), 1.0))
    return select_some(store, subset, verb)


def drawn_outside(store: Store, members: Collection[str], most: int) -> list[str]:
    """Other documents. A large corpus is not listed for it, so there the order of loading does count."""
    if is_large(store):
        outside = max(1, document_count(store) - len(members)) / document_count(store)
        ids = spread_ids(store, 2 * most / outside)
    else:
        ids = store.value("documents.ids")
    return drawn_from((id for id in ids if id not in members), most)


def texts(store: Store, ids: Sequence[str], task: str) -> Iterator[Row]:
    """Each document's `id`, `title`, `text` and `language`."""
    if len(ids) <= _AT_ONCE:
        yield from store.read("documents.texts", ids=ids)
        return
    with progress(task, len(ids)) as advance:
        for batch in batched(ids, _AT_ONCE):
            yield from store.read("documents.texts", ids=batch)
            advance(len(batch))
