"""The small process beside each server, which stops it when it is idle or its folder is gone.

Arguments: FOLDER TOKEN [JAVA LIBRARY ARCHIVE]
"""

import os
import signal
import sys
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import psutil

from askback.errors import ServerError
from askback.server import bolt, processes
from askback.server.folder import Folder
from askback.server.leases import Leases
from askback.server.state import HEARTBEAT_SECONDS, State, is_recorded, read_state


class Supervisor:
    def __init__(self, folder: Folder, state: State, server: psutil.Process) -> None:
        self.folder = folder
        self.state = state
        self.server = server
        self.leases = Leases(folder.leases)
        self.last_use = 0
        self.idle_since = time.monotonic()

    def watch(self) -> None:
        """Return when the server has ended."""
        while processes.is_alive(self.server):
            # Trouble with the files may pass, and is no reason to leave the server alone.
            with suppress(OSError):
                self._look()
            time.sleep(HEARTBEAT_SECONDS)

    def _look(self) -> None:
        if not is_recorded(self.state):
            # A clean stop would write to paths that are gone, or that are another database's by now.
            processes.kill(self.server)
            return
        with suppress(FileNotFoundError):
            os.utime(self.folder.heartbeat)
        if self._is_needed():
            self.idle_since = time.monotonic()
        elif 0 < self.state.idle_seconds < time.monotonic() - self.idle_since:
            if not self._runs_transactions():
                self._stop_unless_needed()
            self.idle_since = time.monotonic()

    def _is_needed(self) -> bool:
        held = self.leases.any_held()
        previous, self.last_use = self.last_use, self.leases.last_use()
        return held or self.last_use != previous

    def _runs_transactions(self) -> bool:
        """Browser and cypher-shell hold no leases. One of the transactions is this question itself."""
        try:
            return bolt.count_rows(self.state.port, self.folder.read_password(), "SHOW TRANSACTIONS") > 1
        except (OSError, bolt.Refused, ServerError):
            return False

    def _stop_unless_needed(self) -> None:
        from filelock import FileLock, Timeout

        with suppress(Timeout), FileLock(self.folder.lock, timeout=0):
            state = read_state(self.folder)
            if state is None or state.token != self.state.token:
                return
            # A client marks its use and then reads the state. We do the reverse, so one sees the other.
            replace(state, ready=False).save(self.folder)
            if self._is_needed():
                state.save(self.folder)
            else:
                processes.terminate(self.server)


def main(path: str, token: str, *runtime_paths: str) -> None:
    folder = Folder(path)
    state = read_state(folder)
    if state is None or state.token != token or (server := processes.find_server(state)) is None:
        return

    signal.signal(signal.SIGTERM, lambda *_: processes.terminate(server))
    Supervisor(folder, state, server).watch()
    signal.signal(signal.SIGTERM, signal.SIG_DFL)

    # The heartbeat appears only once a server has answered, so its list of classes is worth having.
    if runtime_paths and folder.heartbeat.exists() and folder.class_list.exists() and is_recorded(state):
        from askback.server.runtime import Runtime

        os.chdir(folder.path.anchor)  # Windows cannot delete a folder that a process stands in.
        if sys.platform != "win32":
            os.nice(19)
        Runtime(*map(Path, runtime_paths)).build_archive(folder.class_list)


if __name__ == "__main__":
    main(*sys.argv[1:])
