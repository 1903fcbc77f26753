"""The names to complete, read in the background so that typing never waits for the database."""

import threading
from contextlib import suppress

from askback.errors import Error
from askback.problems.names import Names, corpus_names
from askback.store import Store


class Catalogue:
    def __init__(self, store: Store) -> None:
        # A store of its own, so that no cache is shared between threads.
        self._store = Store(store.connection, store.namespace)
        self._names: dict[str, Names] = {}
        self._revision: str | None = None
        self._reading = threading.Lock()

    def after(self, prefix: str) -> Names:
        return self._names.get(prefix) or Names()

    def refresh_soon(self) -> None:
        threading.Thread(target=self.refresh, daemon=True).start()

    def refresh(self) -> None:
        """Reads again if the corpus has changed. A failure is left for the next command to report."""
        with self._reading, suppress(Error, OSError):
            if self._store.exists() and (revision := self._store.state().get("revision")) != self._revision:
                for prefix, names in corpus_names(self._store):
                    self._names[prefix] = names
                self._revision = revision
