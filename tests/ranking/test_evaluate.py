import gzip
import json

import ir_measures
import pytest
from scipy.stats import ttest_rel

from askback.errors import FileError, UsageError
from askback.formats.judgments import read_judgments, read_topics
from askback.problems.evaluate.models import holm

TOPICS = """<top>
<num> Number: 051
<title> Topic: insulin
<desc> Description:
Mice &amp; glucose.
</top>
<top><num>52</num><title>glucose</title></top>
<top><num>53</num><title>unicorn</title></top>
<top><num>54</num><title>salmon</title></top>
"""
JUDGMENTS = "51 0 2 1\n51 0 1 0\n52 0 3 2\n52 0 gone 1\n53 0 5 1\n"


@pytest.fixture
def files(tmp_path):
    (tmp_path / "topics").write_text(TOPICS)
    (tmp_path / "qrels.gz").write_bytes(gzip.compress(JUDGMENTS.encode()))
    return tmp_path / "topics", tmp_path / "qrels.gz"


@pytest.mark.parametrize(
    "content",
    [
        '<topics><topic number="7"><query>red fox</query></topic></topics>',
        "<top>\n<num> Number: 007\n<title> red\nfox\n<narr> Narrative: no\n</top>",
        '{"_id": 7, "text": "red fox"}\n\n',
        "7\tred fox\r\n",
    ],
)
def test_topics_in_each_shape(tmp_path, content):
    (tmp_path / "topics").write_text(content)
    assert read_topics(tmp_path / "topics") == {"7": "red fox"}


def test_fields_and_judgments(files, tmp_path):
    assert read_topics(files[0], ["title", "desc"])["51"] == "insulin Mice & glucose."
    assert read_judgments(files[1])["51"] == {"2": 1, "1": 0}
    (tmp_path / "test.tsv").write_text("query-id\tcorpus-id\tscore\n1\ta\t2\n")
    assert read_judgments(tmp_path / "test.tsv") == {"1": {"a": 2}}
    with pytest.raises(FileError, match="line 1: this is no judgment"):
        read_judgments(files[0])
    with pytest.raises(FileError, match="line 1: this is no topic"):
        read_topics(files[1])


def test_scores_notes_and_run_files(papers, files, tmp_path):
    found = papers.evaluate(
        *files, models=["bm25", "bm25:b=0+feedback"], measures="AP", runs=tmp_path / "runs"
    )
    assert found.models[0].by_topic == {"AP": {"51": 0.5, "52": 0.5, "53": 0}}
    assert "left out 1 topic" in found.notes[0]
    assert "lacks 1 of 4 relevant documents" in found.notes[1]
    for model in found.models:
        run = ir_measures.read_trec_run(str(model.run_file))
        again = ir_measures.calc_aggregate([ir_measures.AP], read_judgments(files[1]), run)
        assert again[ir_measures.AP] == pytest.approx(model.scores["AP"])
    with pytest.raises(FileError, match="exists already"):
        papers.evaluate(*files, runs=tmp_path / "runs")


def test_differences_are_tested_against_the_first(papers):
    topics, judgments = {1: "resistance", 2: "toronto", 3: "aspirin"}, {1: {3: 1}, 2: {1: 1}, 3: {4: 1}}
    first, second = papers.evaluate(topics, judgments, measures="RR").models
    expected = ttest_rel(*(list(model.by_topic["RR"].values()) for model in (first, second))).pvalue
    assert (first.p_values, second.p_values) == ({}, {"RR": pytest.approx(expected)})
    assert holm([0.04, 0.01, 0.6, 0.03]) == pytest.approx([0.09, 0.04, 0.6, 0.09])


@pytest.mark.parametrize(
    ("judgments", "options", "message"),
    [
        ({2: {1: 1}}, {}, "no topic has a relevant document"),
        ({1: {"x": 1}}, {}, "lacks 1 of 1"),
        ({1: {1: 1}}, {"measures": "P@"}, "no measure"),
        ({1: {1: 1}}, {"measures": "P@0"}, "no measure"),
        ({1: {1: 1}}, {"measures": "Best"}, "no measure"),
        ({1: {1: 1}}, {"fields": "body"}, "no field"),
    ],
)
def test_refusals(papers, judgments, options, message):
    with pytest.raises(UsageError, match=message):
        papers.evaluate({1: "insulin"}, judgments, **options)


def test_the_command(papers, files, cli):
    status, out, _ = cli(papers, "evaluate", *files, "--model", "bm25", "--model", "si", "--measure", "MAP")
    assert status == 0
    assert "bm25   0.3333" in out
    assert json.loads(cli(papers, "evaluate", *files, "--json")[1])["topics"] == 3


def test_the_default_beats_bm25_on_medlars(corpus, shared):
    folder = shared / "ranking" / "med"
    corpus.load(folder / "docs.jsonl.gz")
    bm25, default = corpus.evaluate(folder / "queries.jsonl", folder / "qrels.txt", measures="AP").models
    assert bm25.scores["AP"] == pytest.approx(0.535, abs=0.01)  # that of bm25s
    assert default.scores["AP"] > 1.1 * bm25.scores["AP"]
    assert default.p_values["AP"] < 0.01
