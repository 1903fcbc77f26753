"""Work that would not fit in memory is kept in a temporary SQLite file, whose disk may fill."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from askback.errors import FileError


@contextmanager
def needing_room(what: str, outcome: str = "") -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise FileError(
            f"cannot keep {what} in a temporary file: {error}{outcome and '; '}{outcome}",
            "free some disk space, or set TMPDIR to a folder with room; then run the command again",
        ) from None
