"""The record of the server last started in a folder. It may be stale: the processes have the last word."""

import json
import os
import time
from dataclasses import asdict, dataclass

from askback.server.bolt import HOST
from askback.server.folder import Folder, write_private

HEARTBEAT_SECONDS = 0.5


@dataclass(frozen=True)
class State:
    folder: str
    token: str  # On the command lines of server and supervisor; tells them from heirs to their pids.
    pid: int
    port: int
    version: str
    idle_seconds: float
    supervisor_pid: int | None = None
    ready: bool = False

    @property
    def uri(self) -> str:
        return f"bolt://{HOST}:{self.port}"

    def belongs_to(self, folder: Folder) -> bool:
        """False for a record that came along when a folder was copied or moved."""
        try:
            return os.path.samefile(self.folder, folder.path)
        except OSError:
            return False

    def save(self, folder: Folder) -> None:
        write_private(folder.state, json.dumps(asdict(self), indent=2))


def read_state(folder: Folder) -> State | None:
    try:
        return State(**json.loads(folder.state.read_bytes()))
    except (FileNotFoundError, NotADirectoryError, ValueError, TypeError):
        return None


def is_recorded(state: State) -> bool:
    """Whether the folder that this server was started in is still there, and still names it."""
    current = read_state(Folder(state.folder))
    return current is not None and current.token == state.token


def is_supervised(folder: Folder) -> bool:
    """Whether a supervisor has just seen the server alive. Cheaper than asking for the processes."""
    try:
        return abs(time.time() - folder.heartbeat.stat().st_mtime) < 4 * HEARTBEAT_SECONDS
    except FileNotFoundError:
        return False
