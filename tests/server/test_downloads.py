import hashlib
import re
import threading
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from askback.errors import ServerError
from askback.server.jars import Jar, locked_jars, neo4j_version
from askback.server.library import fill_library

CONTENT = b"not really a jar" * 1000
SHA256 = hashlib.sha256(CONTENT).hexdigest()
JARS = [
    Jar(len(CONTENT), SHA256, "org.example", "one", "1.0"),
    Jar(len(CONTENT), SHA256, "a", "two", "2", "x"),
]
ONE, TWO = "/org/example/one/1.0/one-1.0.jar", "/a/two/2/two-2-x.jar"


class Repository(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests[self.path] += 1
        faults = self.server.faults[self.path]
        fault = faults.pop() if faults else None
        if isinstance(fault, int):
            return self.send_error(fault)
        self.send_response(200)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        self.wfile.write({"cut": CONTENT[:100], "corrupt": CONTENT.upper(), None: CONTENT}[fault])

    def log_message(self, *arguments):
        pass


@pytest.fixture
def mirror(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Repository) as server:
        server.requests, server.faults = Counter(), defaultdict(list)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("ASKBACK_MAVEN_MIRROR", f"http://me:secret@127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.shutdown()


def contents(library):
    return {path.name: path.read_bytes() for path in library.glob("*.jar*")}


def test_simultaneous_fetches_download_each_jar_once(mirror, tmp_path):
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: fill_library(JARS, tmp_path), range(4)))
    assert mirror.requests == {ONE: 1, TWO: 1}
    assert contents(tmp_path) == {jar.name: CONTENT for jar in JARS}


@pytest.mark.parametrize("fault", ["cut", "corrupt", 429, 500])
def test_a_passing_fault_is_retried(mirror, tmp_path, fault):
    mirror.faults[ONE] = [fault]
    fill_library(JARS, tmp_path)
    assert contents(tmp_path) == {jar.name: CONTENT for jar in JARS}


@pytest.mark.parametrize(("fault", "words"), [("cut", "broke off"), ("corrupt", "checksum"), (404, "404")])
def test_a_lasting_fault_is_named_and_leaves_nothing_bad(mirror, tmp_path, fault, words):
    mirror.faults[TWO] = [fault] * 10
    with pytest.raises(ServerError, match=f"two-2-x.jar.*{words}") as caught:
        fill_library(JARS, tmp_path)
    assert "secret" not in str(caught.value)
    assert contents(tmp_path) == {"one-1.0.jar": CONTENT}


def test_a_damaged_cache_is_mended(mirror, tmp_path):
    fill_library(JARS, tmp_path)
    (tmp_path / "one-1.0.jar").write_bytes(CONTENT.upper())
    (tmp_path / "stray.jar").touch()
    fill_library(JARS, tmp_path)
    assert mirror.requests == {ONE: 2, TWO: 1}
    assert contents(tmp_path) == {jar.name: CONTENT for jar in JARS}


def test_the_lock_is_whole():
    jars = locked_jars()
    assert neo4j_version().startswith("5.26.")
    assert len({jar.name for jar in jars}) == len(jars) > 200
    assert all(re.fullmatch("[0-9a-f]{64}", jar.sha256) for jar in jars)
