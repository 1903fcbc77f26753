"""Neo4j's jars: which they are, and a checked copy of them in the cache."""

import hashlib
import logging
import os
import shutil
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from askback.errors import ServerError
from askback.progress import progress

LOCK = Path(__file__).with_name("neo4j.lock")
PARALLEL_DOWNLOADS = 8
ATTEMPTS = 3
TIMEOUT_SECONDS = 30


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


def fetch_jars(jars: Sequence[Jar], library: Path) -> None:
    """Make `library` hold these jars and no others. Downloads only those that are missing or damaged."""
    library.mkdir(parents=True, exist_ok=True)
    with FileLock(library / ".lock"):
        wanted = {jar.name for jar in jars}
        for path in library.glob("*.jar"):
            if path.name not in wanted:
                path.unlink()
        if missing := [jar for jar in jars if not jar.is_intact(library / jar.name)]:
            _download_all(missing, library)


def _download_all(jars: Sequence[Jar], library: Path) -> None:
    # jgo warns of wrong checksums and carries on; `_download` reports them instead.
    logging.getLogger("jgo").setLevel(logging.ERROR)
    staging = library / "partial"
    pool = ThreadPoolExecutor(PARALLEL_DOWNLOADS)
    try:
        with progress("Getting Neo4j", sum(jar.size for jar in jars), "B") as advance:
            sizes = {pool.submit(_download, jar, staging, library): jar.size for jar in jars}
            for download in as_completed(sizes):
                download.result()
                advance(sizes[download])
    finally:
        pool.shutdown(cancel_futures=True)
        shutil.rmtree(staging, ignore_errors=True)


def _download(jar: Jar, staging: Path, library: Path) -> None:
    from jgo.maven import MavenContext

    mirror = os.environ.get("ASKBACK_MAVEN_MIRROR")
    workspace = staging / jar.name
    maven = MavenContext(
        repo_cache=workspace,
        local_repos=[],
        remote_repos={"mirror": mirror.rstrip("/")} if mirror else None,
        timeout=TIMEOUT_SECONDS,
    )
    artifact = maven.project(jar.group, jar.artifact).at_version(jar.version).artifact(jar.classifier)
    for _ in range(ATTEMPTS):
        # jgo would take the remains of a cut download for the whole.
        shutil.rmtree(workspace, ignore_errors=True)
        try:
            path = artifact.resolve()
        except (OSError, RuntimeError) as error:
            fault = _explain(error)
            continue
        if jar.is_intact(path):
            path.replace(library / jar.name)
            return
        fault = "its SHA-256 checksum is not the locked one"
    source = "ASKBACK_MAVEN_MIRROR" if mirror else "Maven Central"
    raise ServerError(
        f"cannot get Neo4j's {jar.name} from {source}: {fault}",
        "check the network and try again; what has arrived is kept. Behind a firewall, set HTTPS_PROXY or "
        "ASKBACK_MAVEN_MIRROR, or use another Neo4j with --db neo4j://HOST",
    )


def _explain(error: BaseException) -> str:
    """The root cause alone: the layers above it are long, and may quote a mirror's credentials."""
    if isinstance(error, RuntimeError) and error.__context__ is None:
        return "the repository does not offer it"
    while cause := error.__cause__ or error.__context__:
        error = cause
    return getattr(error, "strerror", None) or f"the download broke off ({type(error).__name__})"
