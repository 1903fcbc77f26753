"""What lies where in a database folder."""

import os
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from askback.errors import ServerError

MARKER = "askback.txt"
MARKER_TEXT = "A database of askback. Run `askback db stop` before you copy or move this folder.\n"
# File managers and file systems put these into folders that their owners think empty.
CLUTTER = {".DS_Store", "Thumbs.db", "desktop.ini", "lost+found"}


class Folder:
    def __init__(self, path: Path | str) -> None:
        self.path = Path(os.path.realpath(os.path.expanduser(path)))
        self.password = self.path / "password"
        self.settings = self.path / "settings.conf"
        self.data = self.path / "data"
        self.store = self.data / "databases" / "neo4j"
        self.logs = self.path / "logs"
        self.console_log = self.logs / "console.log"
        self.run = self.path / "run"
        self.state = self.run / "server.json"
        self.lock = self.run / "lock"
        self.heartbeat = self.run / "heartbeat"
        self.leases = self.run / "leases"
        self.class_list = self.run / "classes.txt"

    def is_database(self) -> bool:
        return (self.path / MARKER).is_file() and self.run.is_dir()

    def check(self) -> None:
        """Refuse a path that holds anything but a database of ours."""
        try:
            names = set(os.listdir(self.path))
        except FileNotFoundError:
            return
        except NotADirectoryError:
            file = next(path for path in (self.path, *self.path.parents) if path.exists())
            raise ServerError(
                f"{file} is a file, and a database needs a folder",
                "give --db a new or empty folder, or a neo4j:// address",
            ) from None
        # The marker is looked for anew: another process may be making the folder just now.
        if names - CLUTTER and not (self.path / MARKER).exists():
            raise ServerError(
                f"{self.path} holds other files, and is not a database of askback",
                f"give --db a new or empty folder, such as {self.path / 'askback.db'}",
            )

    def create(self) -> None:
        self.check()
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.path.chmod(0o700)
        for name, text in ((MARKER, MARKER_TEXT), (".gitignore", "*\n")):
            if not (self.path / name).exists():
                (self.path / name).write_text(text, "utf-8")
        self.leases.mkdir(parents=True, exist_ok=True)
        self.logs.mkdir(exist_ok=True)

    def read_password(self) -> str:
        try:
            return self.password.read_text("utf-8", "replace").strip()
        except FileNotFoundError:
            raise self.password_error("is missing") from None

    def password_error(self, fault: str) -> ServerError:
        return ServerError(
            f"the password in {self.password} {fault}",
            "write the right one there. If it is lost, run `askback db stop` and delete "
            f"databases/system and transactions/system in {self.data}: the documents stay",
        )


def write_private(path: Path, text: str) -> None:
    """Replace a file in one step, with one that only its owner can read."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    try:
        with open(draft, "w", encoding="utf-8", opener=partial(os.open, mode=0o600)) as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
    except OSError:
        draft.unlink(missing_ok=True)
        raise
    # Windows refuses while another process is reading the file.
    for _ in range(50):
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(0.02)
    draft.replace(path)
