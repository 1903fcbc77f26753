"""What needs a server to itself: someone else's data, wrong passwords, and being stopped."""

import os
import signal
from datetime import date

import pytest
from tests.load.graphs import by_id, counts, revision

import askback
from askback.cli.app import run
from askback.server import PrivateServer

THEIRS = """
    MATCH (n) WHERE none(label IN labels(n) WHERE label STARTS WITH 'Askback')
    RETURN labels(n) AS labels, n, [(n)-[r]-() | [type(r), r]] AS edges ORDER BY elementId(n)
"""
TICKETS = "MATCH (t:Ticket) RETURN t.key AS id, t.body AS text, t.opened AS opened, t.took AS took, t.at AS at, t.seen AS seen"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = PrivateServer(tmp_path_factory.mktemp("own") / "askback.db")
    with askback.open(server.folder) as corpus:
        for statement in (
            "CREATE CONSTRAINT FOR (d:Document) REQUIRE d.title IS UNIQUE",
            "CREATE CONSTRAINT FOR (e:Entity) REQUIRE e.name IS UNIQUE",
            """CREATE (d:Document {id: '1', title: 'mouse', text: 'mouse'})-[:TAGGED]->(e:Entity {id: 'tag:x', name: 'x'}),
               (:Term {text: 'loose'}), (:Term {text: 'mouse'})-[:SUBSET_OF {set: 's'}]->(e),
               (d)-[:IN]->(:DocumentSet {name: 's'})""",
        ):
            corpus.cypher(statement, write=True)
    yield server
    server.stop()


@pytest.fixture
def corpus(server):
    with askback.open(server.folder) as corpus:
        yield corpus
        if corpus.documents():
            corpus.remove(list(by_id(corpus)))


def test_other_peoples_nodes_stay_unchanged_and_uncounted(corpus, tmp_path):
    before = corpus.cypher(THEIRS)
    assert corpus.documents() == []
    corpus.load([{"id": n, "title": "same", "text": "mouse", "labels": ["x"]} for n in (1, 2)], set="s")
    assert corpus.store.schema.prefix == "Askback"
    (tmp_path / "terms.csv").write_text("name\nmouse\n")
    corpus.vocabulary(tmp_path / "terms.csv")
    assert corpus.search("mouse AND tag:x AND @s AND NOT rat").ids == ["1", "2"]
    assert corpus.search("NOT rat").count == corpus.sets()[0].size == 2
    assert len(corpus.to_networkx()) == 5
    corpus.remove([1])
    corpus.delete_set("s")
    assert corpus.cypher(THEIRS) == before


def test_a_namespace_whose_labels_are_taken(server, corpus):
    corpus.cypher("CREATE (:MyDocument)", write=True)
    with (
        askback.open(server.folder, namespace="My") as mine,
        pytest.raises(askback.StoreError, match="MyDocument"),
    ):
        mine.load([{"text": "mouse"}])


def test_load_from_cypher(corpus):
    corpus.cypher(
        """UNWIND [1, 2, 3] AS key CREATE (:Ticket {key: key, body: 'printer ' + key, opened: date('2024-01-31'),
           took: duration('PT90M'), at: point({x: 1, y: 2}), seen: [datetime('2024-02-01T10:00:00.123456789+01:00')]})""",
        write=True,
    )
    corpus.load([{"id": "own", "text": "printer"}])
    before = corpus.cypher(THEIRS)
    assert counts(corpus.load(cypher=TICKETS)) == {"new": 3}
    assert corpus.cypher(THEIRS) == before
    fields = by_id(corpus)["1"].fields
    assert (fields["opened"], fields["took"], fields["at"]) == ("2024-01-31", "PT1H30M", [1.0, 2.0])
    assert fields["seen"][0].startswith("2024-02-01")
    assert corpus.search("opened:2024..").count == 3
    unchanged = revision(corpus)
    assert (counts(corpus.load(cypher=TICKETS + ";")), revision(corpus)) == ({"unchanged": 3}, unchanged)

    corpus.load(cypher=TICKETS, prefix="t")
    corpus.cypher("MATCH (a:Ticket {key: 1}), (b:Ticket {key: 2}) SET a.body = 'toner' DELETE b", write=True)
    result = corpus.load(cypher=TICKETS)
    assert (counts(result), result.dropped) == ({"updated": 1, "unchanged": 1}, 1)
    assert set(corpus.search("printer").ids) == {"3", "t1", "t2", "t3", "own"}
    joined = "MATCH (t:Ticket) WHERE toString(t.key) IN $ids RETURN t.opened AS opened"
    assert corpus.cypher(joined, {"ids": corpus.search("toner").ids}) == [{"opened": date(2024, 1, 31)}]
    assert counts(corpus.load(cypher="MATCH (t:Ticket) RETURN t", id="key", prefix="n")) == {"new": 2}

    with pytest.raises(askback.StoreError, match="would change the database"):
        corpus.load(cypher="MATCH (t:Ticket) SET t.x = 1 RETURN t.body AS text")
    reworded = TICKETS + ", t.key * 2 AS twice"
    assert counts(corpus.load(cypher=reworded)) == {"merged": 2}
    corpus.cypher("MATCH (t:Ticket) DELETE t", write=True)
    assert corpus.load(cypher=reworded).dropped == 2


def test_by_address(server, capsys, monkeypatch):
    address = server.connect()
    with askback.open(address.uri, password=address.password) as corpus:
        corpus.load([{"id": 1, "text": "mouse"}])
        assert corpus.remove("mouse") == 1
    monkeypatch.setenv("NEO4J_PASSWORD", "wr0ng")
    assert run(["--db", address.uri, "--json", "search", "mouse"]) == 1
    out, err = capsys.readouterr()
    assert "refused the user name or password" in err
    assert "wr0ng" not in out + err


def test_an_open_corpus_outlives_its_server(server, corpus):
    corpus.load([{"id": 1, "text": "mouse"}])
    with askback.open(server.folder) as reader, askback.open(server.folder) as writer:
        assert reader.search("mouse").count == writer.search("mouse").count == 1
        server.stop()
        writer.cypher("CREATE (:Note)", write=True)
        assert reader.search("mouse").count == 1
        os.kill(server.status().pid, signal.SIGKILL)
        corpus.load([{"id": 2, "text": "mouse"}])
        assert reader.search("mouse").count == 2
