"""A SIMILAR link lasts as long as both its documents read as they did."""

from collections.abc import Sequence

from askback.problems.load.entry import Entry
from askback.store import Store, Write


def stale_links(store: Store, entries: Sequence[Entry]) -> list[Write]:
    """What to write before stored documents are replaced by `entries`."""
    if not store.value("similar.count"):
        return []
    return [("similar.drop_changed", {"documents": [(each.id, each.title, each.text) for each in entries]})]
