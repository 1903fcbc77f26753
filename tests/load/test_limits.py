"""Odd sizes, and loads that come to nothing."""

import tracemalloc

import pytest
from tests.load.graphs import by_id, counts, jsonl

import askback
from askback.formats import Columns
from askback.problems.load.feeds import feeds_of
from askback.problems.load.planner import Planner
from askback.problems.load.staging import Staging


def test_long_titles_and_texts_load(empty):
    title, text = "word " * 1799 + "final", "lorem ipsum dolor " * 280_000 + "needle"
    empty.load([{"id": 1, "title": title, "year": 2000, "doi": "10.1000/x"}, {"id": 2, "text": text}])
    assert (by_id(empty)["1"].title, by_id(empty)["2"].text) == (title, text)
    assert sorted(empty.search("title:final OR needle").ids) == ["1", "2"]


def test_keys_load_up_to_what_an_index_holds(empty, tmp_path):
    rows = [
        {"id": "i" * 8000, "text": "a", "labels": ["t" * 8000]},
        {"id": "é" * 4001, "text": "b"},
        {"id": 3, "text": "c", "labels": ["β " * 2000]},
        {"id": 4, "text": "d", "f" * 20_000: 1},
    ]
    result = empty.load(rows)
    assert counts(result) == {"new": 1, "skipped": 3}
    assert [item.reason.split()[1] for item in result.skipped] == ["id", "tag", "field"]
    with pytest.raises(askback.UsageError, match="lacks 1 id"):
        empty.documents(["x" * 9000])
    (tmp_path / "terms.csv").write_text(f"name\nfine\n{'long ' * 2000}\n")
    assert len(empty.vocabulary(tmp_path / "terms.csv").skipped) == 1


def test_a_load_that_comes_to_nothing_starts_no_server(tmp_path):
    (tmp_path / "hollow").mkdir()
    (tmp_path / "numbers.csv").write_text("a,b\n1,2\n")
    clashing = [jsonl(tmp_path / f"{text}.jsonl", {"id": 1, "text": text}) for text in ("a", "b")]
    with askback.open(tmp_path / "askback.db") as corpus:
        for source in (
            tmp_path / "missing.ris",
            tmp_path / "hollow",
            tmp_path / "numbers.csv",
            clashing,
            None,
            3,
        ):
            with pytest.raises(askback.Error):
                corpus.load(source)
        with pytest.raises(askback.UsageError, match="cannot name a set"):
            corpus.load(clashing[0], set="@x")
        assert counts(corpus.load([])) == {}
        assert counts(corpus.load([{"id": 1, "text": ""}])) == {"skipped": 1}
        assert corpus.documents() == []
    assert not (tmp_path / "askback.db").exists()


def test_an_unreadable_file_of_a_folder_costs_only_itself(empty, tmp_path):
    (tmp_path / "a.md").write_text("# Notes\n\nSome words.")
    (tmp_path / "b.csv").write_text("a,b\n1,2\n")
    result = empty.load(tmp_path)
    assert counts(result) == {"new": 1, "skipped": 1}
    assert result.skipped[0].reason.startswith("no column holds a title")


def test_memory_stays_flat_as_a_file_grows_tenfold(tmp_path):
    def peak(records):
        file = jsonl(tmp_path / "a.jsonl", *({"id": n, "text": f"word{n} " * 50} for n in range(records)))
        [feed], planner = feeds_of(file, Columns()), Planner(None, Staging(), "", False)
        tracemalloc.start()
        try:
            for batch in feed.batches():
                planner.add(batch, feed)
            assert sum(1 for _ in planner.staging.entries("new")) == records
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(40_000) < 1.5 * peak(4000)
