"""A Java that Neo4j runs on: the user's own if one fits, or else conda-forge's."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from askback.credentials import environment_without_secrets
from askback.errors import ServerError

FITTING_RELEASES = (17, 21)
FETCHED_RELEASE = 21
# Options meant for the user's own programs, such as another collector or a debugger's port.
FOREIGN_OPTIONS = ("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")


@dataclass(frozen=True)
class Java:
    executable: Path
    release: int
    build: str


def find_java(cache: Path) -> Java:
    for executable in _installed():
        if java := inspect(executable):
            return java
    return _fetched(cache / f"java-{FETCHED_RELEASE}")


def inspect(executable: Path) -> Java | None:
    """The Java at this path, if it runs and fits."""
    try:
        banner = subprocess.run(
            [executable, "-version"],
            env=java_environment(),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=30,
            check=True,
        ).stderr.decode(errors="replace")
    except (OSError, subprocess.SubprocessError):
        return None
    release = re.search(r'version "(\d+)', banner)
    if release and int(release[1]) in FITTING_RELEASES:
        return Java(executable.resolve(), int(release[1]), banner)
    return None


def java_environment() -> dict[str, str]:
    environment = {
        name: value for name, value in environment_without_secrets().items() if name not in FOREIGN_OPTIONS
    }
    # Java reads file names by the locale, and under a plain or missing one only ASCII names work.
    if sys.platform not in ("win32", "darwin") and sys.getfilesystemencoding() == "utf-8":
        environment["LC_ALL"] = "C.UTF-8"
    return environment


def _installed() -> Iterator[Path]:
    home = os.environ.get("JAVA_HOME")
    return _executables(*([Path(home, "bin")] if home else []), *map(Path, os.get_exec_path()))


def _executables(*folders: Path) -> Iterator[Path]:
    return (Path(found) for folder in folders if (found := shutil.which("java", path=folder)))


def _fetched(prefix: Path) -> Java:
    complete = prefix / ".complete"
    with FileLock(f"{prefix}.lock"):
        if complete.exists() and (java := _java_in(prefix)):
            return java
        from askback.server.conda import install

        shutil.rmtree(prefix, ignore_errors=True)
        fix = "install Java 17 or 21 and set JAVA_HOME, or use another Neo4j with --db neo4j://HOST"
        try:
            install(f"openjdk {FETCHED_RELEASE}.*", prefix, "Getting Java")
        except Exception as error:  # rattler's errors have no common base.
            reason = str(error).strip().partition("\n")[0]
            raise ServerError(
                f"found no Java 17 or 21, and cannot get one from conda-forge: {reason}",
                f"check the network and try again, or {fix}",
            ) from None
        if not (java := _java_in(prefix)):
            raise ServerError(f"found no Java 17 or 21, and the one fetched to {prefix} does not run", fix)
        complete.touch()
        return java


def _java_in(prefix: Path) -> Java | None:
    folders = (prefix / "lib/jvm/bin", prefix / "Library/lib/jvm/bin", prefix / "Library/bin", prefix / "bin")
    return next(filter(None, map(inspect, _executables(*folders))), None)
