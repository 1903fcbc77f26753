import os

import pytest

import askback
from askback.server import PrivateServer
from askback.server.folder import Folder

ROUNDS = int(os.environ.get("ASKBACK_TEST_ROUNDS") or (12 if os.environ.get("ASKBACK_TEST_FULL") else 1))


def pytest_generate_tests(metafunc):
    if "seed" in metafunc.fixturenames:
        metafunc.parametrize("seed", range(ROUNDS))


@pytest.fixture(scope="session")
def own_server(tmp_path_factory):
    """A server to kill and to starve of disk space."""
    server = PrivateServer(tmp_path_factory.mktemp("faults") / "askback.db")
    folder = Folder(server.folder)
    folder.create()
    folder.settings.write_text("server.jvm.additional=-XX:TieredStopAtLevel=1\n")  # its lives are short
    server.connect()
    yield server
    server.stop()


@pytest.fixture
def own_corpus(own_server):
    opened = []

    def new(namespace=None):
        opened.append(askback.open(own_server.folder, namespace=namespace or f"N{os.urandom(4).hex()}"))
        return opened[-1]

    yield new
    for corpus in opened:
        corpus.close()
