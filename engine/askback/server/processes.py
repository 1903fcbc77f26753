"""Starting, recognising and ending the processes that outlive a command."""

import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from askback.errors import ServerError
from askback.server.state import State

# A clean stop writes out the page cache. After a kill, the next start replays the log instead.
STOP_SECONDS = 120
KILL_SECONDS = 10


def spawn(command: Sequence[str], environment: Mapping[str, str], log: Path) -> int:
    """Start a process that neither Ctrl-C nor the closing of the terminal reaches. Return its pid."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    with log.open("ab") as output:
        process = subprocess.Popen(
            command,
            env=environment,
            cwd=log.parent,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
            creationflags=flags,
        )
    # A long-lived client would otherwise collect zombies.
    threading.Thread(target=process.wait, daemon=True).start()
    return process.pid


def server_mark(token: str) -> str:
    return f"-Daskback.server={token}"


def find_server(state: State) -> psutil.Process | None:
    return _find(state.pid, server_mark(state.token))


def find_supervisor(state: State) -> psutil.Process | None:
    return _find(state.supervisor_pid, state.token) if state.supervisor_pid else None


def _find(pid: int, argument: str) -> psutil.Process | None:
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        # The command line is blank for a moment while a process starts, and while it dies.
        deadline = time.monotonic() + 1
        while not (arguments := process.cmdline()) and is_alive(process) and time.monotonic() < deadline:
            time.sleep(0.01)
        if argument in arguments:
            return process
    return None


def is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def terminate(process: psutil.Process) -> None:
    with suppress(psutil.NoSuchProcess):
        process.terminate()
    if not has_ended(process, STOP_SECONDS):
        kill(process)


def kill(process: psutil.Process) -> None:
    with suppress(psutil.NoSuchProcess):
        process.kill()
    if not has_ended(process, KILL_SECONDS):
        raise ServerError(
            f"Neo4j (process {process.pid}) does not end, even when killed",
            "check that the disk with the database still responds",
        )


def has_ended(process: psutil.Process, within_seconds: float) -> bool:
    # `Process.wait` never returns for a zombie, and many containers have no init to reap them.
    deadline = time.monotonic() + within_seconds
    while is_alive(process):
        if time.monotonic() > deadline:
            return False
        time.sleep(0.02)
    return True


def listens(process: psutil.Process, port: int) -> bool:
    try:
        sockets = process.net_connections("tcp")
    except psutil.NoSuchProcess:
        return False
    except psutil.AccessDenied:
        return True  # This system does not tell.
    return any(each.status == psutil.CONN_LISTEN and each.laddr.port == port for each in sockets)
