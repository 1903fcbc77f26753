"""The private server as its clients see it. Reaching one that runs imports nothing heavy."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from askback.errors import ServerError
from askback.server import bolt
from askback.server.folder import Folder
from askback.server.leases import Leases
from askback.server.state import State, is_supervised, read_state


@dataclass(frozen=True)
class Address:
    uri: str
    user: str
    password: str = field(repr=False)


@dataclass(frozen=True)
class ServerStatus:
    """`uri`, `pid` and `idle_seconds` are None unless it runs; `password_file`, until it has first run."""

    running: bool
    folder: Path
    uri: str | None
    user: str
    password_file: Path | None
    pid: int | None
    version: str
    idle_seconds: float | None
    log: Path


class PrivateServer:
    """The Neo4j that serves one folder. Any number of threads and processes may share it."""

    def __init__(self, folder: Path) -> None:
        self._folder = Folder(folder)
        self._leases = Leases(self._folder.leases)
        self.folder = self._folder.path

    def __repr__(self) -> str:
        return f"PrivateServer({str(self.folder)!r})"

    def exists(self) -> bool:
        """Whether a database has ever been made here. A path that cannot hold one is an error."""
        with self._explaining_os_errors():
            self._folder.check()
            return self._folder.store.is_dir()

    def connect(self) -> Address:
        """Start the server if need be. Call again after losing the connection: the port may change."""
        with self._explaining_os_errors():
            # Marked before looking, so that a supervisor about to stop the server thinks again.
            self._leases.renew()
            state = self._serving()
            if state is None:
                from askback.server.lifecycle import start

                state = start(self._folder, self._leases)
            return Address(state.uri, bolt.USER, self._folder.read_password())

    def in_use(self) -> AbstractContextManager[None]:
        """Keep the server from stopping until the block ends or this process dies. Starts nothing."""
        return self._leases.hold()

    def status(self) -> ServerStatus:
        from askback.server.jars import neo4j_version
        from askback.server.processes import find_server

        with self._explaining_os_errors():
            self._folder.check()
            state = read_state(self._folder)
            if state and not (state.belongs_to(self._folder) and find_server(state)):
                state = None
            return ServerStatus(
                running=state is not None,
                folder=self.folder,
                uri=state.uri if state else None,
                user=bolt.USER,
                password_file=self._folder.password if self._folder.password.exists() else None,
                pid=state.pid if state else None,
                version=state.version if state else neo4j_version(),
                idle_seconds=state.idle_seconds if state else None,
                log=self._folder.console_log,
            )

    def password(self) -> str:
        with self._explaining_os_errors():
            return self._folder.read_password()

    def stop(self) -> bool:
        """Stop the server, in use or not, and wait until it has ended. Return whether it was running."""
        from askback.server.lifecycle import stop

        with self._explaining_os_errors():
            return stop(self._folder)

    def end_after_panic(self) -> ServerError:
        """End a server that can no longer write, so that the next command recovers it. Returns what to say."""
        from askback.server.disk import lack_of_room
        from askback.server.lifecycle import stop

        with self._explaining_os_errors():
            stop(self._folder, at_once=True)
        return lack_of_room(self._folder) or ServerError(
            f"Neo4j could not write to {self.folder}, and was stopped",
            f"run the command again: what was written is kept; {self._folder.logs / 'debug.log'} has the cause",
        )

    def _serving(self) -> State | None:
        state = read_state(self._folder)
        if state and state.ready and state.belongs_to(self._folder) and is_supervised(self._folder):
            return state if bolt.answers(state.port) else None
        return None

    @contextmanager
    def _explaining_os_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise ServerError(
                f"cannot use {error.filename or self.folder}: {error.strerror or error}",
                "check that you may write there and that the disk has room; "
                "--db moves the database, and ASKBACK_CACHE the downloads",
            ) from None
