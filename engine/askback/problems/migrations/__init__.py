"""Brings a store of an older format up to date. The first writer does it; readers take the store as it is.

To change the format, raise FORMAT_VERSION and add a step here. A step may be killed and run again, and
readers must get right answers at every point of it.
"""

from collections.abc import Callable

from askback.problems.load.tidying import changing
from askback.problems.migrations.languages import tell_languages
from askback.store import Store
from askback_cypher.schema import FORMAT_VERSION

# By the format that each starts from.
STEPS: dict[int, Callable[[Store], None]] = {1: tell_languages}


def migrate(store: Store) -> None:
    """The caller holds the writer's lock."""
    state = store.state()
    for older in range(state["migrating" if "migrating" in state else "format"], FORMAT_VERSION):
        # From here on, an older askback would misread the store, and so must refuse it.
        store.write(format=older + 1, migrating=older)
        STEPS[older](store)
        # Tidying would make an interrupted removal forget what it had begun, so that is left to do it.
        if (state := store.state()).get("untidy") and not state.get("removing"):
            with changing(store, False):
                pass
        store.write(migrating=None, migrated_blocks=None)
