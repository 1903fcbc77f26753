"""Whether a failure of the private server comes from its disk."""

import re
import shutil
from contextlib import suppress

from askback.errors import ServerError
from askback.server.folder import Folder

NO_ROOM = re.compile("No space left on device|not enough space on the disk|quota exceeded|File too large")
# A failed write may give back what it had taken.
NEARLY_FULL = 16 * 2**20
FULL = 2**19


def check_room(folder: Folder) -> None:
    """On a full disk, a starting Neo4j neither ends nor ever answers."""
    usage = shutil.disk_usage(folder.path)
    if usage.free < FULL < usage.total and (error := lack_of_room(folder)):  # some disks report no sizes
        raise error


def lack_of_room(folder: Folder) -> ServerError | None:
    """Neo4j tells its clients no cause, and with a full disk its log may not either."""
    with suppress(OSError):
        free = shutil.disk_usage(folder.path).free
        said = NO_ROOM.search(_since_start(folder))
        if said or free < NEARLY_FULL:
            reason = said[0].lower() if said and free >= NEARLY_FULL else f"{free / 1e6:.0f} MB are free"
            return ServerError(
                f"the disk has no room for the database in {folder.path}: {reason}",
                "free some space, or move that folder; then run the command again: what was written is kept",
            )
    return None


def _since_start(folder: Folder) -> str:
    said = ""
    for log in (folder.console_log, folder.logs / "debug.log"):
        with suppress(FileNotFoundError):
            said += log.read_text("utf-8", "replace").rpartition("Logging config in use")[2]
    return said
