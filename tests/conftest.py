import os
import shutil
import tempfile
import uuid
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import askback
from askback.server import PrivateServer

SHARED = Path(__file__).parents[2] / "shared" / "data"

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def database():
    """One real server for all tests. ASKBACK_TEST_DB names a folder or address to use and leave running."""
    if kept := os.environ.get("ASKBACK_TEST_DB"):
        yield kept
        return
    folder = Path(tempfile.mkdtemp(prefix="askback-tests-"))
    yield str(folder / "askback.db")
    PrivateServer(folder / "askback.db").stop()
    shutil.rmtree(folder)


def drop(corpus):
    if corpus.store.exists():
        schema = corpus.store.schema
        corpus.cypher(f"MATCH (n:{'|'.join(schema.labels)}) DETACH DELETE n", write=True)
        for kind, plural in (("CONSTRAINT", "CONSTRAINTS"), ("INDEX", "INDEXES")):
            for row in corpus.cypher(
                f"SHOW {plural} YIELD name WHERE name STARTS WITH '{schema.prefix}askback_'"
            ):
                corpus.store.connection.run_users(f"DROP {kind} {row['name']}", {}, write=True)
    corpus.close()


def _corpora(database):
    opened = []

    def new_corpus():
        opened.append(askback.open(database, namespace=f"T{uuid.uuid4().hex[:10]}"))
        return opened[-1]

    yield new_corpus
    for corpus in opened:
        drop(corpus)


@pytest.fixture
def new_corpus(database):
    """Opens empty corpora, each in its own namespace."""
    yield from _corpora(database)


@pytest.fixture(scope="module")
def module_corpus(database):
    """The same, for corpora that the tests of one module share."""
    yield from _corpora(database)


@pytest.fixture
def corpus(new_corpus):
    return new_corpus()


@pytest.fixture
def cli(capsys):
    """Runs a command on a corpus, and returns its exit status, output and error output."""
    from askback.cli.app import run

    def command(corpus, *arguments):
        where = ["--db", str(corpus.store.connection), "--namespace", corpus.store.namespace]
        capsys.readouterr()
        status = run([*where, *map(str, arguments)])
        return status, *capsys.readouterr()

    return command


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("the public test data, shared/data beside the repository, is absent")
    return SHARED
