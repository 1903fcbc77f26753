import io
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from tests.load.graphs import by_id, jsonl, ris

import askback
from askback.problems.subsets import select, subset_argument


@pytest.fixture(scope="module")
def store(module_corpus):
    corpus = module_corpus()
    corpus.load([{"id": id, "text": f"word {id}"} for id in (0, 1, 2, "1, 2", "T-17")])
    corpus.load([{"pmid": 12345, "doi": "10.1000/abc", "title": "A paper"}])
    return corpus.store


@pytest.mark.parametrize(
    "ids",
    [
        [1, 2],
        ("1", 2.0),
        {1, 2},
        range(1, 3),
        iter([1, 2, 1]),
        np.array([1, 2]),
        np.array([1, 2], "f4"),
        pd.Series([1, 2], ["ids", "b"]),
        pd.Index(["1", "2"]),
        {1: 1, 2: 0.5, 0: 0},
    ],
)
def test_ids_from_python(store, ids):
    assert sorted(select(store, ids).ids) == ["1", "2"]


@pytest.mark.parametrize(
    ("subset", "message"),
    [
        ([True, False], "Boolean mask"),
        (np.array([0, 1], bool), "Boolean mask"),
        (np.array([], bool), "Boolean mask"),
        (list(np.array([0, 1]) > 0), "Boolean mask"),
        (pd.Series([True, None], dtype="boolean"), "Boolean mask"),
        (pd.Series([None, True], dtype=object), "Boolean mask"),
        (pd.DataFrame({"id": [1]}), "DataFrame is not a subset"),
        (7, "int is not a subset"),
        ([1, float("nan")], "item 1 .* is empty"),
        ([(1, 0.5)], "is no id"),
        ({1: 2}, "weight 2"),
        ({1: None}, "weight None"),
        ([1, 8, "nine"], "lacks 2 ids: 8, nine"),
    ],
)
def test_what_is_no_subset(store, subset, message):
    with pytest.raises(askback.UsageError, match=message):
        select(store, subset)


@pytest.mark.parametrize(
    ("content", "weights"),
    [
        ("1\n2.0\nT-17\n", {"1": 1, "2": 1, "T-17": 1}),
        ("1, 2, 0", {"1": 1, "2": 1, "0": 1}),
        ("1, 2\nT-17\n", {"1, 2": 1, "T-17": 1}),
        ("PMID: 12345\nhttps://doi.org/10.1000/ABC\nhttps://pubmed.ncbi.nlm.nih.gov/12345/", {"12345": 1}),
        ("id,weight\n1,0.5\n2,\n0,0\n", {"1": 0.5, "2": 1}),
        ("id,score\n1,20\n2,5\n", {"1": 1, "2": 0.25}),
        ("", {}),
    ],
)
def test_lists_of_ids(store, tmp_path, content, weights):
    (tmp_path / "ids.txt").write_text(content)
    assert select(store, tmp_path / "ids.txt").weights == weights


def test_what_the_corpus_lacks_is_listed(store, tmp_path):
    (tmp_path / "ids.txt").write_text("1\n77\n88\n")
    subset = select(store, tmp_path / "ids.txt")
    assert (subset.ids, subset.unknown) == (["1"], ["77", "88"])
    assert "77, 88" in subset.notes[0]
    subset = select(store, ris(tmp_path / "a.ris", {"DO": "10.1000/abc"}, {"PM": 1}))
    assert (subset.ids, subset.unknown) == (["12345"], ["1"])
    with pytest.raises(askback.UsageError, match="lacks 1 document"):
        select(store, jsonl(tmp_path / "b.jsonl", {"id": 1, "text": "another document"}))


def test_a_file_is_read_as_it_was_loaded(empty, tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.csv").write_text(f"key,body\n1,{name}\n")
        empty.load(tmp_path / f"{name}.csv", id="key", prefix=name)
    assert [one.id for name in "ab" for one in empty.documents(tmp_path / f"{name}.csv")] == ["a1", "b1"]


@pytest.mark.parametrize(
    "text",
    [
        "ids.txt",
        "my search (1).ris",
        "hits[2].CSV",
        "./ids",
        "~/ids",
        "data/ids",
        "C:\\ids",
        "2020: all.nbib",
    ],
)
def test_a_missing_file_is_never_a_query(tmp_path, monkeypatch, text):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data").mkdir()
    with pytest.raises(askback.UsageError, match="there is no file"):
        subset_argument(text, {})


@pytest.mark.parametrize(
    "text",
    ["insulin", "E.coli", "HIV/AIDS", '"report.pdf"', "(ids.txt)", "id:notes/a.md", "a AND @found.ris"],
)
def test_queries_stay_queries(text):
    assert subset_argument(text, {}) == text


def test_what_could_be_both(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("insulin", "my search (1).ris"):
        (tmp_path / name).touch()
    with pytest.raises(askback.UsageError, match="both a file and a query"):
        subset_argument("insulin", {})
    assert subset_argument("./insulin", {}) == Path("insulin")
    assert subset_argument("my search (1).ris", {}) == Path("my search (1).ris")


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("stdin", "options", "status", "said"),
    [
        (io.StringIO("y\n"), [], 1, "would remove 1 of 2 documents"),
        (Terminal("n\n"), [], 1, "Nothing was removed"),
        (Terminal("y\n"), [], 0, "Remove 1 of 2 documents?"),
        (io.StringIO(), ["--yes"], 0, "Removed 1 document."),
    ],
)
def test_remove_asks(empty, cli, monkeypatch, stdin, options, status, said):
    empty.load([{"id": 1, "text": "mouse"}, {"id": 2, "text": "rat"}])
    monkeypatch.setattr("sys.stdin", stdin)
    code, out, err = cli(empty, "remove", "rat", *options)
    assert code == status
    assert said in out + err
    assert ("2" in by_id(empty)) == bool(status)


def test_commands_print_json(empty, cli, tmp_path):
    file = jsonl(tmp_path / "a.jsonl", {"id": 1, "text": "mouse"}, {"id": 2})
    loaded = json.loads(cli(empty, "load", file, "--json")[1])
    assert (loaded["read"], loaded["new"], loaded["skipped"][0]["line"]) == (2, 1, 2)
    assert json.loads(cli(empty, "remove", file, "--yes", "--json")[1]) == {"removed": 1}
