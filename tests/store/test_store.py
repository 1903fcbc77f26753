"""Corpora on a server that they share."""

import socket

import pytest
from tests.load.graphs import revision

import askback
from askback.store import Connection


def test_namespaces_keep_corpora_apart(new_corpus):
    one, other = new_corpus(), new_corpus()
    one.load([{"id": 1, "text": "mouse", "labels": ["x"]}], set="s")
    with pytest.raises(askback.StoreError, match="nothing has been loaded into the namespace"):
        other.search("mouse")
    other.load([{"id": 1, "text": "rat", "labels": ["x"]}], set="s")
    assert [corpus.search("mouse").count for corpus in (one, other)] == [1, 0]
    other.remove("@s")
    assert one.search("tag:x AND @s").ids == ["1"]


@pytest.fixture(scope="module")
def loaded(module_corpus):
    corpus = module_corpus()
    corpus.load([{"id": 1, "text": "mouse", "labels": ["x"]}, {"id": 2, "text": "rat"}], set="s")
    return corpus


def test_reading_writes_nothing(loaded, cli, tmp_path, monkeypatch):
    for method in ("write", "holding"):
        monkeypatch.delattr(Connection, method)
    before = revision(loaded)
    for command in (
        ["search", "tag:x"],
        ["export", "@s", tmp_path / "a.graphml"],
        ["export", "@s", tmp_path / "a.csv"],
    ):
        assert cli(loaded, *command)[0] == 0
    assert len(loaded.documents(tmp_path / "a.csv")) == len(loaded.to_pandas()) == 2
    assert revision(loaded) == before


@pytest.mark.parametrize(
    "statement",
    [
        "MATCH (d:{}Document) DETACH DELETE d",
        "profile MATCH (d:{}Document) SET d.x = 1",
        "// SHOW \nCREATE (:{}Document)",
        "CREATE INDEX FOR (d:{}Document) ON (d.x)",
        "CALL db.createLabel('{}')",
    ],
)
def test_cypher_refuses_writes(loaded, statement):
    with pytest.raises(askback.StoreError, match=r"(?s)would change the database.*write=True"):
        loaded.cypher(statement.format(loaded.store.schema.prefix))


def test_cypher_reads(loaded):
    assert loaded.cypher("profile RETURN $x AS x, duration('P1D') AS d", {"x": 1}) == [{"x": 1, "d": "P1D"}]
    assert loaded.cypher("show\nindexes YIELD name")
    with pytest.raises(askback.StoreError, match="cannot read the statement") as error:
        loaded.cypher("RETURN 1 +")
    assert '"RETURN 1 +"' in str(error.value)


def test_a_newer_format_is_refused(corpus, cli):
    corpus.load([{"text": "mouse"}])
    corpus.store.write(format=99)
    for command in (["search", "mouse"], ["remove", "mouse", "--yes"]):
        status, _, err = cli(corpus, *command)
        assert (status, "has format 99" in err, "upgrade askback" in err) == (1, True, True)
    with pytest.raises(askback.StoreError, match="format 99"):
        corpus.load([{"text": "rat"}])
    corpus.store.write(format=1)


@pytest.mark.parametrize("scheme", ["neo4j", "bolt", "http"])
def test_an_unreachable_address(capsys, scheme):
    from askback.cli.app import run

    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{closed.getsockname()[1]}"
        assert run(["--db", f"{scheme}://neo4j:s3cr@t/#?@{place}", "--json", "search", "x"]) == 1
    out, err = capsys.readouterr()
    assert place in err
    assert "fix:" in err
    assert "s3cr" not in out + err


@pytest.mark.parametrize("target", ["neo4j:s3cret@localhost:7687", "neo4j://neo4j:s3cret", "neo4j://[::1"])
def test_a_malformed_address_is_no_folder(target):
    with pytest.raises(askback.UsageError, match="write neo4j://") as error:
        askback.open(target)
    assert "s3cret" not in str(error.value)
