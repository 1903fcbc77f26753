"""A checked copy of Neo4j's jars in the cache."""

from collections.abc import Sequence
from pathlib import Path

from filelock import FileLock

from askback.server.jars import Jar


def fill_library(jars: Sequence[Jar], library: Path) -> None:
    """Make `library` hold these jars and no others. Downloads only those that are missing or damaged."""
    library.mkdir(parents=True, exist_ok=True)
    with FileLock(library / ".lock"):
        wanted = {jar.name for jar in jars}
        for path in library.glob("*.jar"):
            if path.name not in wanted:
                path.unlink()
        if missing := [jar for jar in jars if not jar.is_intact(library / jar.name)]:
            from askback.server.maven import download_all

            download_all(missing, library)
