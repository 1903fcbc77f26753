"""Real exports and corpora."""

import gzip

import pytest
from tests.load.graphs import counts, graph, revision

import askback
from askback.formats import Columns, read_documents
from askback.problems.load.feeds import feeds_of
from askback.problems.load.planner import Planner
from askback.problems.load.staging import Staging
from askback.records import Record

# Records that read just like an earlier one of their file, and one second version of a PubMed record.
REPEATS = {"asreview-labels.ris": 3, "multiline.ris": 2, "delete-citation.xml": 1}


def samples(shared):
    return sorted(file for file in shared.glob("formats/*/*") if file.parent.name != "eutils")


def planned(path):
    """What a first load would write."""
    planner = Planner(None, Staging(), "", False)
    for feed in feeds_of(path, Columns()):
        for batch in feed.batches():
            planner.add(batch, feed)
    counts(planner.result)
    return planner.staging.pending()


def test_each_file_alone_keeps_its_documents(shared):
    lost = {
        file.name: sum(isinstance(item, Record) for item in read_documents(file)) - planned(file)
        for file in samples(shared)
    }
    assert {name: count for name, count in lost.items() if count} == REPEATS


@pytest.mark.parametrize("name", ["classes/reuters90", "qa/squad1"])
def test_repeated_titles_cost_nothing(shared, name):
    with gzip.open(shared / name / "docs.jsonl.gz") as lines:
        assert planned(shared / name / "docs.jsonl.gz") == sum(1 for _ in lines)


def test_all_files_together(shared, empty, other):
    # One sample numbers its document 1, which is also the PMID of a paper in another.
    with pytest.raises(askback.LoadConflict, match=r"under the id 1,.*everything.xml"):
        empty.load(shared / "formats")
    files = [file for file in samples(shared) if file.name != "everything.xml"]
    result = empty.load(files)
    assert [item.reason for item in result.skipped] == ["it has neither title nor text"] * 2
    before = graph(empty), revision(empty)
    assert counts(empty.load(files[::-1])).keys() == {"unchanged", "merged", "skipped"}
    assert (graph(empty), revision(empty)) == before
    other.load(files[::-1])
    assert len(other.documents()) == len(empty.documents()) == planned(files)
    for file in files:
        assert len(empty.documents(file)) == planned(file), file
