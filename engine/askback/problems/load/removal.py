"""`remove`: documents leave with all that was derived from them."""

from askback.problems.load.entry import unindexed
from askback.problems.load.tidying import changing
from askback.problems.load.writer import Writer
from askback.progress import progress
from askback.store import Store


def remove(store: Store, ids: list[str]) -> int:
    """Return how many of `ids` were there."""
    with store.writing():
        blocks = store.read("blocks.numbers_of", ids=ids)
        if strays := [block["ids"][0] for block in blocks if block["number"] is None]:
            raise unindexed(strays[0])
        # `removing` lets a subset name documents that an interrupted run has taken out already.
        with (
            changing(store, bool(blocks), ids, removing=[*store.state().get("removing", ()), *ids]),
            progress("Removing", len(ids)) as advance,
            Writer(store, advance) as writer,
        ):
            for block in blocks:
                writer.delete(block["number"], block["ids"], {})
    return sum(len(block["ids"]) for block in blocks)
