"""Neo4j's jars, as the lock names them."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

LOCK = Path(__file__).with_name("neo4j.lock")


@dataclass(frozen=True)
class Jar:
    size: int
    sha256: str
    group: str
    artifact: str
    version: str
    classifier: str = ""

    @property
    def name(self) -> str:
        return "-".join(filter(None, [self.artifact, self.version, self.classifier])) + ".jar"

    @property
    def repository_path(self) -> str:
        return "/".join([*self.group.split("."), self.artifact, self.version, self.name])

    def is_intact(self, path: Path) -> bool:
        try:
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest() == self.sha256
        except FileNotFoundError:
            return False


def locked_jars() -> list[Jar]:
    rows = (line.split() for line in LOCK.read_text("utf-8").splitlines() if not line.startswith("#"))
    return [Jar(int(size), sha256, *coordinates.split(":")) for coordinates, size, sha256 in rows]


def neo4j_version() -> str:
    return next(jar.version for jar in locked_jars() if (jar.group, jar.artifact) == ("org.neo4j", "neo4j"))
