"""Lost connections, elections and deadlocks between askback and a real Neo4j."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
from tests.remote.relay import COMMIT, Link, Relay

import askback
from askback.store import drivers
from askback_cypher.escape import Statement


@pytest.fixture(scope="module")
def direct(module_corpus):
    corpus = module_corpus()
    corpus.load([{"id": "first", "text": "mouse"}])
    return corpus


@pytest.fixture(scope="module")
def address(direct):
    connection = direct.store.connection
    return connection.server.connect() if connection.server else connection.target


@pytest.fixture
def relay(address):
    relay = Relay(urlsplit(address.uri).port or 7687)
    yield relay
    relay.close()
    assert not relay.traps, "a fault never happened"


@pytest.fixture
def relayed(direct, address, relay):
    uri = f"neo4j://127.0.0.1:{relay.port}"
    with askback.open(
        uri, namespace=direct.store.namespace, user=address.user, password=address.password
    ) as corpus:
        assert corpus.store.exists()
        yield corpus


@pytest.mark.parametrize("fault", [Link.cut, Link.lose_answer])
def test_a_read_is_tried_again(relay, relayed, fault):
    for _ in range(3):
        relay.at(b"queryNodes", do=fault)
    assert relayed.search("mouse").ids == ["first"]


@pytest.mark.parametrize(
    ("word", "fault"),
    [
        ("unsent", Link.cut),
        ("unanswered", Link.lose_answer),
        ("abandoned", Link.cut_silently),
        ("outvoted", Link.refuse_as_follower),
    ],
)
def test_a_block_is_written_once_whatever_becomes_of_its_commit(direct, relay, relayed, word, fault):
    relay.at(b"_title_lemmas", COMMIT, do=fault)
    assert relayed.load([{"id": word, "text": word, "labels": [word]}]).new == 1
    assert direct.search(f"{word} AND tag:{word}").ids == [word]
    blocks = direct.store.read("blocks.fetch", numbers=None)
    assert [id for row in blocks for id in row["block"]["ids"]].count(word) == 1


def test_a_users_write_is_never_repeated(direct, relay, relayed):
    document = direct.store.schema.label("Document")
    relay.at(b"d.visits", do=Link.cut)
    with pytest.raises(askback.StoreError, match="no connection"):
        relayed.cypher(f"MATCH (d:{document}) SET d.visits = coalesce(d.visits, 0) + 1", write=True)
    assert direct.cypher(f"MATCH (d:{document}) RETURN count(d.visits) AS n") == [{"n": 0}]


def test_an_unanswered_commit_without_the_lock_is_reported(relay, relayed):
    relay.at(COMMIT, do=Link.lose_answer)
    with pytest.raises(askback.StoreError, match="lost before a write was confirmed"):
        relayed.store.write()


@pytest.mark.parametrize("how", [Link.cut, Link.cut_silently])
def test_a_lost_lock_is_taken_again(direct, relay, relayed, how):
    def as_seen_under_the_lock():
        with direct.store.writing() as state:
            return state["step"]

    with ThreadPoolExecutor(1) as thread:
        with relayed.store.writing():
            relay.cut_lock(how)
            relayed.store.write(step=1)
            rival = thread.submit(as_seen_under_the_lock)
            with pytest.raises(TimeoutError):
                rival.result(0.3)
            relayed.store.write(step=2)
            relay.cut_lock(how)
        assert rival.result() == 2


def test_a_writer_that_was_overtaken_stops(direct, relay, relayed):
    with relayed.store.writing():
        relay.cut_lock()
        direct.store.write(owner="nobody")
        direct.save_set("theirs", ["first"])
        with pytest.raises(
            askback.StoreError, match=r"(?s)another writer has changed.*run the command again"
        ):
            relayed.store.write(owner="the overtaken")
    assert direct.store.state()["owner"] == "nobody"


def test_an_analysts_write_does_not_stop_a_writer(direct, relayed):
    with relayed.store.writing():
        relayed.store.write(step=3)
        direct.cypher("RETURN 1", write=True)
        relayed.store.write(step=4)
    assert direct.store.state()["step"] == 4


def test_the_lock_is_never_idle(relay, relayed, monkeypatch):
    monkeypatch.setattr(drivers, "IDLE_SECONDS", 0.01)
    deadline = time.monotonic() + 60
    with relayed.store.writing():
        while relay.lock_statements < 4:
            assert time.monotonic() < deadline
            time.sleep(0.01)


def test_the_loser_of_a_deadlock_is_tried_again(direct, relayed):
    both_hold_one = threading.Barrier(2)
    attempts = []

    def count_on(*labels):
        def work(run):
            attempts.append(labels)
            for label in labels:
                node = direct.store.schema.label(label)
                run(Statement(f"MATCH (n:{node}) SET n.count = coalesce(n.count, 0) + 1", {}))
                if label == labels[0] and attempts.count(labels) == 1:
                    both_hold_one.wait(60)

        relayed.store.connection.transact(work, repeatable=False)

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(count_on, ["AskbackCorpus", "AskbackLock"], ["AskbackLock", "AskbackCorpus"]))
    assert len(attempts) > 2
    assert direct.store.state()["count"] == 2


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setenv("ASKBACK_RETRY_SECONDS", "0.1")


def test_a_server_that_stays_away(impatient, relay, relayed):
    relay.close()
    with pytest.raises(askback.StoreError, match=rf"no connection to Neo4j at .*:{relay.port}"):
        relayed.search("mouse")


def test_each_statement_carries_the_bookmark_of_the_last_write(relay, relayed):
    relayed.save_set("marked", ["first"])
    [bookmark] = relayed.store.connection._bookmarks.get_bookmarks()
    seen = []
    relay.at(bookmark.encode(), do=seen.append)
    relayed.store.state()
    assert seen
