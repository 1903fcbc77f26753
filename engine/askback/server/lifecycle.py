"""Starts and stops a folder's server, and mends what an earlier one left. One process at a time does so."""

import os
import secrets
import sys
import time
from contextlib import suppress
from dataclasses import replace

from filelock import FileLock

from askback.credentials import environment_without_secrets
from askback.errors import ServerError
from askback.progress import progress
from askback.server import bolt, diagnosis, processes
from askback.server.disk import check_room, lack_of_room
from askback.server.folder import Folder
from askback.server.jars import neo4j_version
from askback.server.java import java_environment
from askback.server.leases import Leases
from askback.server.password import ensure_password
from askback.server.ports import free_port
from askback.server.runtime import Runtime, get_runtime
from askback.server.settings import Settings, idle_seconds, read_settings
from askback.server.state import State, is_recorded, read_state

START_SECONDS = 600  # Recovery after a crash in a large load takes minutes.
UNAVAILABLE_SECONDS = 15
LAUNCH_ATTEMPTS = 3


def start(folder: Folder, leases: Leases) -> State:
    """Return the state of a server that takes queries and has a supervisor."""
    idle_limit = idle_seconds()
    folder.create()
    leases.renew()
    with leases.hold(), FileLock(folder.lock):
        state = _rejoin(folder) or _start_anew(folder, idle_limit)
        state = replace(state, ready=True)
        state.save(folder)
        folder.heartbeat.touch()
        return state


def stop(folder: Folder, at_once: bool = False) -> bool:
    folder.check()
    if not folder.run.is_dir():
        return False
    with FileLock(folder.lock):
        state = _own_state(folder)
        if state is None or (server := processes.find_server(state)) is None:
            return False
        with suppress(OSError):  # a full disk is a reason to stop it
            replace(state, ready=False).save(folder)
        (processes.kill if at_once else processes.terminate)(server)
        return True


def _own_state(folder: Folder) -> State | None:
    state = read_state(folder)
    if state is None or state.belongs_to(folder):
        return state
    # The server of a copy's original is not ours to touch. That of a moved folder still holds our files.
    if not is_recorded(state) and (server := processes.find_server(state)):
        processes.kill(server)
    return None


def _rejoin(folder: Folder) -> State | None:
    """The server that runs already, though its supervisor or the command that started it may have died."""
    state = _own_state(folder)
    if state is None or processes.find_server(state) is None:
        return None
    if processes.find_supervisor(state) is None:
        state = _supervise(folder, state)
    return state if _await_queries(folder, state) else None


def _start_anew(folder: Folder, idle_limit: float) -> State:
    check_room(folder)
    settings = read_settings(folder)
    runtime = get_runtime()
    ensure_password(folder)
    for _ in range(LAUNCH_ATTEMPTS):
        state = _launch(folder, runtime, settings, idle_limit)
        state = _supervise(folder, state, runtime)
        if _await_queries(folder, state):
            return state
        if diagnosis.lost_its_port(folder):
            continue
        if not (diagnosis.crashed(folder) and runtime.archive.exists()):
            break
        runtime.archive.unlink(missing_ok=True)  # Java trusts it blindly, and crashes if it is damaged.
    raise lack_of_room(folder) or diagnosis.explain_exit(folder)


def _launch(folder: Folder, runtime: Runtime, settings: Settings, idle_limit: float) -> State:
    port = _choose_port(folder, settings)
    (folder.run / "neo4j.conf").write_text(settings.neo4j_conf(port), "utf-8")
    folder.console_log.write_bytes(b"")
    folder.class_list.unlink(missing_ok=True)
    folder.heartbeat.unlink(missing_ok=True)
    token = secrets.token_hex(8)
    command = [
        *runtime.command(folder.class_list),
        *settings.java_options,
        processes.server_mark(token),
        "org.neo4j.server.CommunityEntryPoint",
        f"--home-dir={folder.path}",
        f"--config-dir={folder.run}",
        "--console-mode",  # Or else the reason for a failed start is not printed.
    ]
    pid = processes.spawn(command, java_environment(), folder.console_log)
    state = State(str(folder.path), token, pid, port, neo4j_version(), idle_limit)
    try:
        state.save(folder)
    except OSError:  # unrecorded, it could never be found again
        if server := processes.find_server(state):
            processes.kill(server)
        raise
    return state


def _choose_port(folder: Folder, settings: Settings) -> int:
    if settings.port is None:
        # The same as last time where possible, for the sake of open drivers and of bookmarks.
        last = _own_state(folder)
        return free_port(last.port if last else 0)
    if free_port(settings.port) != settings.port:
        raise ServerError(
            f"port {settings.port}, which {folder.settings} asks for, is taken",
            "name another port there, or remove the line to get a free one",
        )
    return settings.port


def _supervise(folder: Folder, state: State, runtime: Runtime | None = None) -> State:
    command = [sys.executable, "-P", "-m", "askback.server.supervisor", str(folder.path), state.token]
    if runtime:
        command += map(str, (runtime.java, runtime.library, runtime.archive))
    # It must find askback wherever this process did.
    search_path = os.pathsep.join(os.path.abspath(entry) for entry in sys.path if entry)
    environment = environment_without_secrets() | {"PYTHONPATH": search_path}
    pid = processes.spawn(command, environment, folder.logs / "supervisor.log")
    state = replace(state, supervisor_pid=pid)
    state.save(folder)
    return state


def _await_queries(folder: Folder, state: State) -> bool:
    """Wait until the database answers a query. False if the server ends first."""
    server = processes.find_server(state)
    password = folder.read_password()
    deadline = time.monotonic() + START_SECONDS
    refusal = None
    with progress("Starting Neo4j", unit="checks") as advance:
        while server and processes.is_alive(server):
            try:
                # Whoever may have taken the port meanwhile must not be sent the password.
                if bolt.answers(state.port) and processes.listens(server, state.port):
                    bolt.count_rows(state.port, password, "RETURN 1")
                    return True
            except OSError:
                pass
            except bolt.Refused as refused:
                if ".Security." in refused.code and not refused.code.endswith("RateLimit"):
                    raise folder.password_error("is not the one that Neo4j knows") from None
                refusal = refused.code
                deadline = min(deadline, time.monotonic() + UNAVAILABLE_SECONDS)
            try:
                check_room(folder)
            except ServerError:
                processes.kill(server)
                raise
            if time.monotonic() > deadline:
                processes.terminate(server)
                raise lack_of_room(folder) or ServerError(
                    f"Neo4j cannot open the database in {folder.path}: {refusal or 'it does not answer'}",
                    f"see {folder.logs / 'debug.log'}; if the files are damaged, restore a copy or load anew",
                )
            time.sleep(0.05)
            advance(1)
    return False
