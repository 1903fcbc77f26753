"""Java and the jars together, with the archive of parsed classes that makes them start faster.

The first server lists the classes that it loads. When it has ended, its supervisor turns that list into
the archive, so that no command waits for it.
"""

import hashlib
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from askback.server.cache import cache_folder
from askback.server.jars import locked_jars, neo4j_version
from askback.server.java import find_java, java_environment
from askback.server.library import fill_library

ARCHIVE_SECONDS = 600
LONGEST_LINE = 4000  # Java writes longer lines to the list than it will read.


@dataclass(frozen=True)
class Runtime:
    java: Path
    library: Path
    archive: Path

    def command(self, class_list: Path) -> list[str]:
        """The start of a command line that runs a class of Neo4j."""
        if self.archive.exists():
            sharing = f"-XX:SharedArchiveFile={self.archive}"
        else:
            sharing = f"-XX:DumpLoadedClassList={class_list}"
        return [*self._java_with_jars(), sharing]

    def build_archive(self, class_list: Path) -> None:
        """Best effort: without the archive, a start is only slower."""
        with suppress(OSError, subprocess.SubprocessError, Timeout):
            # A killed server leaves half a line at the end.
            lines = class_list.read_bytes().splitlines()[:-1]
            classes = b"\n".join(line for line in lines if len(line) < LONGEST_LINE)
            with FileLock(self.library / ".archive.lock", timeout=0):
                if not self.archive.exists():
                    self._dump(classes)

    def _dump(self, classes: bytes) -> None:
        class_list, draft = self.library / "classes.txt", self.library / "classes.draft"
        class_list.write_bytes(classes + b"\n")
        options = ["-Xshare:dump", f"-XX:SharedClassListFile={class_list}", f"-XX:SharedArchiveFile={draft}"]
        subprocess.run(
            [*self._java_with_jars(), "-Xmx1g", *options],
            env=java_environment(),
            cwd=self.library,
            capture_output=True,
            timeout=ARCHIVE_SECONDS,
            check=True,
        )
        draft.chmod(0o644)
        # Two are kept, for those who switch Javas; each takes as much room as the jars.
        archives = sorted(self.library.glob("*.jsa"), key=lambda archive: archive.stat().st_mtime)
        for outdated in archives[:-1]:
            outdated.unlink()
        draft.replace(self.archive)
        class_list.unlink()

    def _java_with_jars(self) -> list[str]:
        return [str(self.java), "-cp", str(self.library / "*")]


def get_runtime() -> Runtime:
    """Download whatever is missing."""
    cache = cache_folder()
    library = cache / f"neo4j-{neo4j_version()}"
    fill_library(locked_jars(), library)
    java = find_java(cache)
    # Java ignores an archive that was made by another build, or from other copies of the jars.
    copies = sorted((str(jar), jar.stat().st_mtime_ns) for jar in library.glob("*.jar"))
    key = hashlib.sha256(ascii((java, copies)).encode()).hexdigest()[:16]
    return Runtime(java.executable, library, library / f"classes-{key}.jsa")
