"""How clients tell the supervisor that they need the server.

A block of work holds an empty file named after its process. Making and removing such a file changes
the time of the folder, which thus shows the last use.
"""

import itertools
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

CLOCK_SLACK_SECONDS = 2

_serial_numbers = itertools.count()


class Leases:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._held: set[str] = set()

    @contextmanager
    def hold(self) -> Iterator[None]:
        lease = f"{self._folder}{os.sep}{os.getpid()}-{next(_serial_numbers)}"
        self._held.add(lease)
        try:
            _write(lease)
            yield
        finally:
            self._held.discard(lease)
            _remove(lease)

    def renew(self) -> None:
        """Mark a use, and write the leases that were taken before the folder was made."""
        with suppress(OSError):
            os.utime(self._folder)
        for lease in self._held.copy():
            _write(lease)
            if lease not in self._held:  # Its thread finished meanwhile.
                _remove(lease)

    def last_use(self) -> int:
        """A number that changes with every use."""
        return self._folder.stat().st_mtime_ns

    def any_held(self) -> bool:
        """Whether a living process holds a lease. Those of the dead are cleared away."""
        for lease in self._folder.glob("[0-9]*-*"):
            if _holder_lives(lease):
                return True
            _remove(lease)
        return False


def _write(lease: str) -> None:
    # With no folder there is no server to keep alive.
    with suppress(OSError):
        os.close(os.open(lease, os.O_CREAT | os.O_WRONLY, 0o600))


def _remove(lease: str | Path) -> None:
    with suppress(OSError):
        os.unlink(lease)


def _holder_lives(lease: Path) -> bool:
    import psutil

    try:
        holder = psutil.Process(int(lease.name.partition("-")[0]))
        inherited_the_pid = holder.create_time() > lease.stat().st_mtime + CLOCK_SLACK_SECONDS
        return not inherited_the_pid and holder.status() != psutil.STATUS_ZOMBIE
    except (psutil.Error, FileNotFoundError, ValueError):
        return False
