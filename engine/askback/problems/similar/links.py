"""SIMILAR links, from each of some documents to its nearest."""

from collections.abc import Iterator

import numpy as np

from askback.problems.batches import batched
from askback.problems.similar.pools import Pool, Request
from askback.progress import progress
from askback.store import Store

_COSINES_AT_ONCE = 10_000_000
_LINKS_AT_ONCE = 10_000


def link(store: Store, pool: Pool, request: Request) -> int:
    """The links that left the examples before are replaced. Return the number of new ones."""
    made = 0
    with progress("Linking", len(request.yes)) as advance:
        each = len(pool.space.ids) if request.limit is None else request.limit
        for batch in batched(_nearest(pool, request), max(1, _LINKS_AT_ONCE // (each + 1))):
            store.write(("similar.link", {"documents": batch}))
            made += sum(len(nearest) for _, nearest in batch)
            advance(len(batch))
    return made


def _nearest(pool: Pool, request: Request) -> Iterator[tuple[str, list[tuple[str, float]]]]:
    space = pool.space
    allowed = pool.allowed()
    allowed[space.rows(request.no)] = False
    for rows in batched(space.rows(request.yes).tolist(), max(1, _COSINES_AT_ONCE // len(space.ids))):
        for row, cosines in zip(rows, space.cosines(np.array(rows)), strict=True):
            cosines[row] = 0
            best = space.best(cosines, np.flatnonzero(allowed & (cosines > 1e-4)), request.limit)
            yield space.ids[row], [(space.ids[at], min(1.0, float(cosines[at]))) for at in best.tolist()]
