import csv
import gzip
import json
import sys

import networkx as nx
import openpyxl
import pytest
from tests.load.graphs import by_id, clear, counts, graph

import askback

TABLES = ["ris", "csv", "tsv", "xlsx", "jsonl", "jsonl.gz"]
ROWS = [
    {
        "id": "007",
        "title": "=HYPERLINK(1)",
        "text": '+1 "quoted", tab\there',
        "note": "@sum",
        "delta": -2,
        "done": True,
    },
    {
        "id": "-x, y",
        "text": "one\nER  - \nTY  - JOUR\nTI  - forged\u2028KW  - too",
        "note": "'=kept",
        "sizes": [1, 2],
    },
    {
        "id": 3,
        "title": "Café 東京",
        "labels": ["a, b", "c;d"],
        "keywords": ["x, y"],
        "score": 0.5,
        "big": 2**60,
        "type": "t",
    },
]
PAPER = {
    "pmid": 12345,
    "doi": "10.1000/abc",
    "title": "Insulin in mice",
    "abstract": "Mice had insulin.",
    "year": 2020,
    "authors": ["Smith, Ann", "Jones, B"],
    "journal": "Gut",
    "pages": "12-19",
    "mesh": ["*Insulin/blood", "Models, Animal"],
    "included": 1,
}


@pytest.fixture(scope="module")
def source(module_corpus, tmp_path_factory):
    corpus, folder = module_corpus(), tmp_path_factory.mktemp("source")
    (folder / "rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in [*ROWS, PAPER]))
    corpus.load(folder / "rows.jsonl", set="all")
    return corpus


def essence(corpus):
    """RIS gives each value one line, and a table cannot tell a note that is a number from a number."""
    return {
        id: (
            " ".join(one.title.split()),
            " ".join(one.text.split()),
            sorted(one.tags),
            one.fields | {"notes": str(one.fields.get("notes"))},
        )
        for id, one in by_id(corpus).items()
    }


@pytest.mark.parametrize("ending", TABLES)
def test_an_export_loads_back(source, empty, tmp_path, ending):
    file = tmp_path / f"out.{ending}"
    assert source.export("@all", file).count == 4
    assert counts(empty.load(file)) == {"new": 4}
    assert essence(empty) == essence(source)
    assert [edge for edge in graph(source)["edges"] if edge[1] == "TAGGED"] == [
        edge for edge in graph(empty)["edges"] if edge[1] == "TAGGED"
    ]
    assert source.documents(file) == source.documents("@all")
    before = graph(source)
    assert counts(source.load(file)) == {"merged": 4}
    assert graph(source) == before


def test_real_exports_load_back(shared, empty, other, tmp_path):
    folders = ["ris", "medline", "csv", "wos", "bibtex", "xlsx"]
    empty.load(
        [*(shared / "formats" / name for name in folders), shared / "formats/pubmed-xml/italics.xml"],
        set="all",
    )
    before = empty.documents()
    for ending in TABLES[:-1]:
        file = empty.export("@all", tmp_path / f"out.{ending}").file
        assert counts(empty.load(file)) == {"merged": len(before)}
        assert empty.documents() == before
        clear(other).load(file)
        assert essence(other) == essence(empty), ending


def test_no_cell_is_a_formula(source, tmp_path):
    with source.export("@all", tmp_path / "a.csv").file.open(encoding="utf-8-sig", newline="") as file:
        cells = [cell for row in csv.reader(file) for cell in row]
    assert [cell for cell in cells if cell.startswith(tuple("=+-@"))] == ["-2"]
    sheet = openpyxl.load_workbook(source.export("@all", tmp_path / "a.xlsx").file).active
    assert [cell.data_type for row in sheet for cell in row if cell.value == "=HYPERLINK(1)"] == ["s"]


def test_line_breaks_forge_no_tags(source, tmp_path):
    lines = source.export(["-x, y"], tmp_path / "a.ris").file.read_text().splitlines()
    assert [line[:2] for line in lines] == ["TY", "ID", "AB", "U5", "ER", ""]


def test_id_lists(source, tmp_path):
    file = source.export("@all", tmp_path / "ids.txt").file
    assert source.documents(file) == source.documents("@all")
    result = source.export("@all", tmp_path / "pmids", format="pmids")
    assert (result.file.read_text(), result.count) == ("12345\n", 1)
    assert "3 of 4" in result.notes[0]


def test_files_are_kept(empty, tmp_path, cli):
    empty.load([{"id": 1, "text": "long " * 7000}, {"id": 2, "text": "bell\x07"}])
    file = tmp_path / "a.xlsx"
    file.write_text("mine")
    assert "pass --replace" in cli(empty, "export", "long", file)[2]
    with pytest.raises(askback.FileError, match="the text of 1 has 35,000 characters"):
        empty.export("long", file, replace=True)
    assert (list(tmp_path.iterdir()), file.read_text()) == ([file], "mine")
    status, out, err = cli(empty, "export", "bell", file, "--replace")
    assert (status, out) == (0, f"Wrote 1 document to {file}, as xlsx.\n")
    assert "control characters" in err
    for name, message in (("a.doc", "tells no format"), ("none/a.csv", "there is no folder")):
        with pytest.raises(askback.Error, match=message):
            empty.export("long", tmp_path / name)
    with gzip.open(empty.export("absent", tmp_path / "a.csv.gz").file, "rt", encoding="utf-8-sig") as table:
        assert table.read() == "id,title,text\n"


def test_the_graph(empty, tmp_path):
    (tmp_path / "terms.csv").write_text("id,name,parent\nA,animal,\nM,mouse,A\n")
    empty.vocabulary(tmp_path / "terms.csv")
    empty.load(
        [{"id": 1, "text": "a <mouse> \x01", "label": "mouse", "year": 2000}, {"id": 2, "text": "animal"}],
        set="s",
    )
    prefix = empty.store.schema.prefix
    empty.cypher(
        f"MATCH (e:{prefix}Entity {{id: 'A'}}) CREATE (:{prefix}Term {{text: 'a'}})-[:SUBSET_OF {{set: 's', weight: 0}}]->(e)",
        write=True,
    )
    expected = [
        ("Document:1", "DocumentSet:s", "IN"),
        ("Document:1", "Entity:M", "MENTIONS"),
        ("Document:1", "Entity:M", "TAGGED"),
        ("Document:2", "DocumentSet:s", "IN"),
        ("Document:2", "Entity:A", "MENTIONS"),
        ("Entity:M", "Entity:A", "BROADER"),
        ("Term:a", "Entity:A", "SUBSET_OF"),
    ]
    assert sorted(empty.to_networkx().edges(data="type")) == expected
    assert sorted(empty.to_networkx([1]).edges(data="type")) == expected[:3]
    read = nx.read_graphml(empty.export("@s", tmp_path / "g.graphml").file)
    assert sorted(read.edges(data="label")) == expected
    assert read.nodes["Entity:M"]["label"] == "mouse"
    assert {"year": 2000, "document_id": "1", "document_label": "mouse"}.items() <= read.nodes[
        "Document:1"
    ].items()


def test_to_pandas(source, empty):
    frame = source.to_pandas()
    assert (list(frame.columns[:3]), str(frame.year.dtype)) == (["id", "title", "text"], "Int64")
    empty.load(frame)
    assert essence(empty) == essence(source)
    assert source.to_pandas("absent").empty


def test_to_py2neo(source):
    pytest.importorskip("py2neo")
    subgraph, same = source.to_py2neo(), source.to_networkx()
    assert (len(subgraph.nodes), len(subgraph.relationships)) == (len(same), same.size())


def test_to_py2neo_without_it(source, monkeypatch):
    monkeypatch.setitem(sys.modules, "py2neo", None)
    with pytest.raises(askback.UsageError, match="pip install py2neo"):
        source.to_py2neo()
