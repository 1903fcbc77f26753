"""A cluster makes the graph that a local run makes, whatever happens to its workers."""

import gzip
import operator
import os
import pickle
import random
import shutil
from functools import partial
from pathlib import Path

import pytest
from tests.analysis.graphs import DOCUMENTS, VOCABULARY, snapshot
from tests.load.graphs import graph, jsonl, pubmed_xml, ris

import askback
from askback.formats import Columns
from askback.language.parsing import load_model
from askback.problems.analyze import run
from askback.problems.executors import Cluster, InProcess, Processes
from askback.problems.load import parcels
from askback.problems.load.feeds import feeds_of


def documents(count, seed):
    choose = random.Random(seed)
    sentences = [document["text"] for document in DOCUMENTS]
    return [
        {"id": f"d{id}", "text": " ".join(choose.sample(sentences, 2)), "labels": [choose.choice("xyz")]}
        for id in range(count)
    ]


@pytest.fixture(scope="module")
def pair(workers, module_corpus, tmp_path_factory):
    """Two corpora with one vocabulary: for the cluster, and for a local run."""
    vocabulary = tmp_path_factory.mktemp("vocabulary") / "terms.csv"
    vocabulary.write_text(VOCABULARY, "utf-8")
    corpora = module_corpus(), module_corpus()
    for corpus in corpora:
        corpus.vocabulary(vocabulary)
    return corpora


@pytest.fixture
def traffic(workers, monkeypatch):
    """Each pickle that goes to the cluster. A worker is killed with the `fatal` one."""
    workers.wait()

    class Traffic:
        def __init__(self):
            self.items, self.fatal = [], None

    traffic, submit = Traffic(), Cluster._submit

    def noted(executor, call):
        traffic.items.append(call)
        future = submit(executor, call)
        if len(traffic.items) == traffic.fatal:
            client = workers.client
            busy = max(client.processing().items(), key=lambda worker: len(worker[1]))[0]
            workers.kill(client.run(os.getpid)[busy])
        return future

    monkeypatch.setattr(Cluster, "_submit", noted)
    return traffic


def kept_functions(workers):
    probe = "len(__import__('askback.problems.executors.on_worker', fromlist='_')._functions)"
    return sum(workers.client.run(eval, probe, {}).values())


@pytest.mark.parametrize("kind", ["here", "processes", "cluster"])
def test_results_come_in_order_and_little_work_is_under_way(workers, kind):
    taken = []
    workers.wait()
    make = {
        "here": InProcess,
        "processes": partial(Processes, 1),
        "cluster": partial(Cluster, workers.client),
    }
    with make[kind]() as executor:
        items = (taken.append(number) or number for number in range(30))
        for number, result in enumerate(executor.map(partial(operator.mul, 3), items)):
            assert result == 3 * number
            assert len(taken) <= number + executor.capacity < number + 10
    assert number == 29
    assert (workers.client.status, kept_functions(workers)) == ("running", 0)


def test_load(pair, workers, traffic, cli, tmp_path, monkeypatch):
    spread, local = pair
    monkeypatch.setattr("askback.problems.load.writer.BLOCK_DOCUMENTS", 4)
    monkeypatch.setattr(parcels, "_PARCEL_FILES", 2)
    # A relative path, which means nothing where the workers stand.
    monkeypatch.chdir(tmp_path)
    folder = Path("files")
    (folder / "notes").mkdir(parents=True)
    jsonl(folder / "a.jsonl", *documents(24, seed=1), {"id": "empty"})
    ris(folder / "b.ris", {"DO": "10.1000/x", "AB": "Aspirin and asthma."})
    ris(folder / "c.ris", {"DO": "10.1000/x", "KW": "mice"})
    (folder / "d.xml.gz").write_bytes(
        gzip.compress(pubmed_xml(tmp_path / "d", {70001: "T cells"}).read_bytes())
    )
    (folder / "e.jsonl.gz").write_bytes(gzip.compress(b'{"text": "cut short"}')[:-9])
    (folder / "notes" / "f.txt").write_text("B cells, über alles.", "utf-8")
    shutil.copy(Path(__file__).parents[1] / "formats" / "fixtures" / "tickets.xls", folder)

    traffic.fatal = 7
    address = workers.client.scheduler.address
    outcome = cli(spread, "--json", "load", folder, "--scheduler", address)
    workers.start()
    assert outcome[:2] == cli(local, "--json", "load", folder)[:2]
    assert outcome[0] == 0, outcome[2]
    assert graph(spread) == graph(local)
    assert len(traffic.items) > traffic.fatal
    assert spread.search("entity:aspirin").count > 1

    changed = documents(30, seed=2)[10:]
    assert spread.load(changed, scheduler=workers.client) == local.load(changed)
    assert graph(spread) == graph(local)

    connection = spread.store.connection
    password = (connection.server.connect() if connection.server else connection.target).password
    assert not any(password.encode() in item for item in traffic.items)


def test_workers_read_what_the_client_would():
    for feed in feeds_of(Path(__file__).parents[1] / "formats" / "fixtures", Columns()):
        assert parcels._read(pickle.loads(pickle.dumps(parcels._packed(feed)))) == list(feed.read())


def test_analyze(pair, workers, traffic, monkeypatch, tmp_path):
    spread, local = pair
    monkeypatch.setattr(run, "CHUNK_DOCUMENTS", 3)
    for corpus in pair:
        corpus.load(documents(30, seed=3))
    # A model in a folder travels with the work.
    model = shutil.copytree(load_model().path, tmp_path / "model")
    workers.client.run(exec, f"import os; os.environ['ASKBACK_CACHE'] = {str(tmp_path / 'cache')!r}", {})
    expected = local.analyze(workers=1, model=str(model))

    traffic.fatal = 6
    assert spread.analyze(scheduler=workers.client, model=str(model)) == expected
    assert snapshot(spread) == snapshot(local)
    assert expected.relations and len(traffic.items) > traffic.fatal
    assert list((tmp_path / "cache").glob("model-*/config.cfg"))

    with pytest.raises(askback.UsageError, match=r"on a worker of .*cannot load the spaCy model 'absent'"):
        spread.analyze(scheduler=workers.client, model="absent")
    assert snapshot(spread) == snapshot(local)


def test_a_worker_that_has_lost_the_function_is_sent_it_again(workers, monkeypatch):
    workers.wait()
    sent, ask = [], Cluster._ask

    def noted(executor, function, *arguments, workers=None):
        sent.extend(workers or ())
        return ask(executor, function, *arguments, workers=workers)

    monkeypatch.setattr(Cluster, "_ask", noted)
    everyone = sorted(workers.client.nthreads())
    with Cluster(workers.client) as executor:
        negate = executor.job(operator.neg)
        assert [negate(number)() for number in range(5)] == [0, -1, -2, -3, -4]
        assert sorted(sent) == everyone
        workers.client.run(exec, "import askback.problems.executors.on_worker as w; w._functions.clear()", {})
        assert [wait() for wait in [*map(negate, range(5))]] == [0, -1, -2, -3, -4]
        assert sorted(sent) == sorted(2 * everyone)
