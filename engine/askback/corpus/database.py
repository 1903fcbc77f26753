"""The graph itself: checks, backups, and the user's own Cypher."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING

from askback.corpus.calls import Calls
from askback.paths import user_path
from askback.store import Row

if TYPE_CHECKING:
    from askback.problems.backup.results import Backup
    from askback.problems.check.results import Checked


class DatabaseCalls(Calls):
    def check(self, *, repair: bool = True) -> Checked:
        """Verify all that askback derives from the documents, and put right what your own Cypher has changed."""
        from askback.problems.check.run import check

        return check(self.store, repair)

    def backup(self, file: str | os.PathLike[str], *, replace: bool = False) -> Backup:
        """Write the whole corpus to a file, with its indexes and all that your own Cypher has added."""
        from askback.problems.backup.saving import backup

        return backup(self.store, user_path(file), replace)

    def restore(self, file: str | os.PathLike[str], *, replace: bool = False) -> Backup:
        """Make this corpus what a backup holds. It may come from any server and namespace."""
        from askback.problems.backup.restoring import restore

        return restore(self.store, user_path(file), replace)

    def cypher(
        self, statement: str, parameters: Mapping[str, object] | None = None, write: bool = False
    ) -> list[Row]:
        """Run your own Cypher. One that would change the database is refused unless `write`."""
        if self.store.exists():
            self.store.state()  # a newer format is refused before it is touched
        rows = self.store.connection.run_users(statement, parameters or {}, write)
        if write and self.store.exists():
            self.store.write()
        return rows
