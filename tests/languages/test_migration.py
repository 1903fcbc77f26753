"""format1.jsonl is the whole graph of a small corpus, as askback 0.1.0 wrote it."""

import base64
import json
from pathlib import Path

import pytest

import askback
from askback.problems.migrations import languages
from askback_cypher.escape import Statement
from askback_cypher.schema import FORMAT_VERSION, Schema

LINES = list(map(json.loads, (Path(__file__).parent / "format1.jsonl").read_text("utf-8").splitlines()))
UNCHANGED = {
    "hotel AND garden": ["e4"],
    "[pollution, air]": ["e2"],
    "{B cells}": ["e2"],
    "infection AND resistant": ["e3"],
    "entity:Asthma": ["e1"],
    "@health": ["e1", "e2", "e3"],
    "@songs": ["s1", "s3"],
    "tag:music": ["i1", "s1", "s2", "s3"],
}
BEFORE = {"canta": [], "huis": [], "ragazzo": []}
AFTER = {"canta": ["i1", "s1"], "huis": ["n1"], "ragazzo": ["i1"]}


def decoded(properties):
    return {
        name: base64.b64decode(value["bytes"]) if isinstance(value, dict) else value
        for name, value in properties.items()
    }


@pytest.fixture
def old(corpus):
    prefix, connection = corpus.store.namespace, corpus.store.connection
    connection.write(
        [Statement(line["rule"].replace("{prefix}", prefix), {}) for line in LINES if "rule" in line]
    )
    nodes, links = [line for line in LINES if "labels" in line], [line for line in LINES if "type" in line]
    parts = [
        f"(n{number}:{':'.join(prefix + label for label in node['labels'])} $p{number})"
        for number, node in enumerate(nodes)
    ] + [
        f"(n{link['from']})-[:{link['type']} $p{number}]->(n{link['to']})"
        for number, link in enumerate(links, len(nodes))
    ]
    values = {f"p{number}": decoded(line["properties"]) for number, line in enumerate(nodes + links)}
    connection.write([Statement("CREATE " + ", ".join(parts), values)])
    corpus.store.ensure_word_index()
    return corpus


def graph(corpus):
    labels = "|".join(Schema(corpus.store.namespace).labels)
    text = f"MATCH (n:{labels}) RETURN elementId(n) AS id, properties(n) AS own, COLLECT {{ MATCH (n)-[r]->(m) RETURN [type(r), elementId(m), properties(r)] }} AS links"
    rows = corpus.store.connection.read(Statement(text, {}))
    return {row["id"]: (row["own"], sorted(row["links"], key=lambda link: link[:2])) for row in rows}


def found(corpus, queries):
    return {query: sorted(corpus.search(query).ids) for query in queries}


def saved_recall(corpus):
    """Of the saved description that holds `huis`."""
    target = f"(:{corpus.store.namespace}DocumentSet {{name: 'stays'}})"
    return corpus.cypher(f"MATCH ()-[d:DESCRIBES]->{target} RETURN d.recall AS recall")[0]["recall"]


def test_readers_take_it_as_it_is_and_the_first_writer_migrates_it(old):
    before, documents = graph(old), old.documents()
    assert found(old, UNCHANGED | BEFORE) == UNCHANGED | BEFORE
    assert (old.info().languages, old.info().analysed) == ({"en": 9}, 3)
    assert old.rank("songs of birds").ids[0] == "e1" and old.describe("@health").f1 == 1
    assert graph(old) == before and saved_recall(old) == 0.5

    old.save_set("new", ["s1"])
    assert old.store.state()["format"] == FORMAT_VERSION and "migrating" not in old.store.state()
    assert found(old, UNCHANGED | AFTER) == UNCHANGED | AFTER
    assert old.documents() == documents
    info = old.info()
    assert info.languages == {"en": 4, "es": 3, "it": 1, "nl": 1}
    assert (info.parsed, info.analysed) == (3, 2)  # the Spanish one was parsed as English
    assert sorted(old.search("entity:Disease").ids) == ["e1", "e3", "s2"]
    after = graph(old)
    changed = [before[id][0] for id in before if after.get(id) != before[id]]
    assert {each["id"] for each in changed if "_words" in each} == {"s1", "s2", "s3", "n1", "i1"}
    assert before.keys() <= after.keys()
    assert saved_recall(old) == 1


def test_an_interrupted_migration_is_finished_by_the_next_writer(old, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(languages, "fetch_entries", interrupt)
        old.save_set("new", ["s1"])
    assert old.store.state()["format"] == FORMAT_VERSION
    assert found(old, BEFORE) == BEFORE
    old.load([{"id": "s4", "text": "Otra canción de la ciudad"}])
    assert found(old, AFTER | {"otras": []}) == AFTER | {"otras": ["s4"]}
    assert not {"migrating", "migrated_blocks", "untidy"} & old.store.state().keys()

    newer = f"MATCH (c:{old.store.namespace}AskbackCorpus) SET c.format = $format"
    old.store.connection.write([Statement(newer, {"format": FORMAT_VERSION + 1})])
    before = graph(old)
    try:
        for call in (lambda: old.search("hotel"), lambda: old.save_set("newer", ["e1"])):
            with pytest.raises(askback.Error, match="upgrade askback"):
                call()
        assert graph(old) == before
    finally:
        old.store.connection.write([Statement(newer, {"format": FORMAT_VERSION})])
