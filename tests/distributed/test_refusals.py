"""A cluster that cannot do the work says so before anything is read or written."""

import operator
import os
import socket
import sys
from functools import partial

import pytest

import askback
from askback.problems.executors import Cluster, cluster


@pytest.fixture
def refusal(corpus, cli, tmp_path):
    (tmp_path / "a.txt").write_text("A mouse.")

    def load_on(address):
        status, _, err = cli(corpus, "load", tmp_path / "a.txt", "--scheduler", address)
        assert (status, "fix:" in err, corpus.store.exists()) == (1, True, False)
        return err

    return load_on


def test_no_scheduler_there(refusal, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{closed.getsockname()[1]}"
        for address in (place, f"http://{place}", "127.0.0.1:port"):
            assert f"no connection to a Dask scheduler at {address}" in refusal(address)


def test_without_the_extra(refusal, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "pip install distributed" in refusal("tcp://127.0.0.1:8786")


def test_what_is_no_scheduler(corpus):
    with pytest.raises(askback.UsageError, match="not a Dask scheduler"):
        corpus.load([{"text": "mouse"}], scheduler=8786)
    with pytest.raises(askback.UsageError, match="leave out --workers or --scheduler"):
        corpus.analyze(workers=2, scheduler="tcp://127.0.0.1:8786")


def test_workers_that_are_missing_unfit_or_gone(no_workers, refusal, monkeypatch, tmp_path):
    client = no_workers.client
    address = client.scheduler.address
    monkeypatch.setattr(cluster, "FIRST_WORKER_SECONDS", 0)
    assert f"dask worker {address}" in refusal(address)

    # The first entry of the path wins, and a finder hides a package as if it were not installed.
    (tmp_path / "askback-0.0.1.dist-info").mkdir()
    metadata = tmp_path / "askback-0.0.1.dist-info" / "METADATA"
    metadata.write_text("Name: askback\nVersion: 0.0.1\n")
    (tmp_path / "hiding.py").write_text(
        "def find_spec(name, *_):\n    if name == 'askback':\n        raise ModuleNotFoundError(name=name)\n"
    )
    no_workers.start("import hiding; sys.meta_path.insert(0, hiding)")
    no_workers.wait()
    assert "has no askback" in refusal(address)
    client.run(exec, "import sys, hiding; sys.meta_path.remove(hiding)", {})
    assert "has askback 0.0.1" in refusal(address)

    metadata.unlink()
    metadata.parent.rmdir()
    monkeypatch.setattr(cluster, "NEXT_WORKER_SECONDS", 0)
    with Cluster(address) as executor:
        double = executor.job(partial(operator.mul, 2))
        assert double(21)() == 42
        client.cluster.scheduler.allowed_failures = 0
        with pytest.raises(askback.ClusterError, match="died over the same documents"):
            executor.job(os._exit)(1)()
        with pytest.raises(askback.ClusterError, match="has no workers"):
            double(1)()
        waiting = double(2)
        client.cluster.close()
        with pytest.raises(askback.ClusterError, match="lost the Dask scheduler"):
            waiting()
