"""Downloads jars from Maven Central, or from a mirror of it.

jgo knows where the repository is. Its own downloader opens two TLS connections for each jar and keeps
cut files, so the jars come through one pool of connections here.
"""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

import requests
from jgo.constants import MAVEN_CENTRAL_URL
from requests.adapters import HTTPAdapter, Retry

from askback.errors import ServerError
from askback.progress import progress
from askback.server.jars import Jar

MIRROR = "ASKBACK_MAVEN_MIRROR"
PARALLEL_DOWNLOADS = 8
ATTEMPTS = 3
TIMEOUT_SECONDS = 30
CHUNK_BYTES = 2**16
WHEN_BUSY = Retry(connect=0, read=0, other=0, status=4, status_forcelist=(429, 502, 503), backoff_factor=1)


def download_all(jars: Sequence[Jar], library: Path) -> None:
    repository = (os.environ.get(MIRROR) or MAVEN_CENTRAL_URL).rstrip("/")
    with (
        requests.Session() as session,
        ThreadPoolExecutor(PARALLEL_DOWNLOADS) as pool,
        progress("Getting Neo4j", sum(jar.size for jar in jars), "B") as advance,
    ):
        session.mount(repository, HTTPAdapter(max_retries=WHEN_BUSY))
        sizes = {pool.submit(_download, session, repository, jar, library): jar.size for jar in jars}
        try:
            for download in as_completed(sizes):
                download.result()
                advance(sizes[download])
        finally:
            pool.shutdown(cancel_futures=True)


def _download(session: requests.Session, repository: str, jar: Jar, library: Path) -> None:
    draft = library / f"{jar.name}.partial"
    try:
        for _ in range(ATTEMPTS):
            try:
                _save(session, f"{repository}/{jar.repository_path}", draft)
            except requests.RequestException as error:
                fault = _explain(error)
                continue
            if jar.is_intact(draft):
                draft.replace(library / jar.name)
                return
            fault = "its SHA-256 checksum is not the locked one"
    finally:
        draft.unlink(missing_ok=True)
    source = MIRROR if os.environ.get(MIRROR) else "Maven Central"
    raise ServerError(
        f"cannot get Neo4j's {jar.name} from {source}: {fault}",
        "check the network and try again; what has arrived is kept. Behind a firewall, set HTTPS_PROXY or "
        f"{MIRROR}, or use another Neo4j with --db neo4j://HOST",
    )


def _save(session: requests.Session, url: str, path: Path) -> None:
    with session.get(url, stream=True, timeout=TIMEOUT_SECONDS) as response, path.open("wb") as file:
        response.raise_for_status()
        file.writelines(response.iter_content(CHUNK_BYTES))


def _explain(error: requests.RequestException) -> str:
    """The root cause alone: the layers above it are long, and may quote a mirror's credentials."""
    if error.response is not None:
        return f"the repository answers {error.response.status_code} {error.response.reason}"
    if isinstance(error, requests.exceptions.RetryError):
        return "the repository is too busy"
    if isinstance(error, ValueError):
        return "that is not an http:// or https:// address"
    root: BaseException = error
    while cause := root.__cause__ or root.__context__:
        root = cause
    return getattr(root, "strerror", None) or f"the download broke off ({type(root).__name__})"
