import datetime
import json
import pickle

import pytest
from tests.drawing.pages import HOSTILE, blocks, text_of

import askback
from askback.problems.describe import requests


@pytest.fixture(scope="module")
def best(demo):
    return demo.describe("picked:true", terms=5)


def test_a_report_holds_what_a_protocol_needs(demo, cli, tmp_path):
    path = tmp_path / "search.html"
    status, out, err = cli(demo, "describe", "picked:true", "--terms", 5, "--report", path, "--json")
    assert status == 0 and str(path) in err
    result, text = json.loads(out), text_of(path.read_text("utf-8"))
    assert result["missed"] == ["<i>61"]
    for part in (
        result["query"],
        " ".join(result["cypher"].split()),
        demo.translate(result["query"]).text,
        datetime.date.today().isoformat(),
        f"namespace {demo.store.namespace}, with 61 documents",
        "16 of the 17 known documents",
        "{:.2f} ({:.2f}–".format(result["expected"]["f1"], result["expected"]["f1_interval"][0]),
        "cross-validation",
        f"<i>61 {HOSTILE}",
    ):
        assert part in text


@pytest.mark.parametrize("within", [None, "NOT topic:rest"])
def test_each_block_has_the_hits_that_a_search_finds(demo, within):
    html = demo.describe("picked:true", terms=5, within=within).to_html()
    terms = [line for line in blocks(html) if not line[0].endswith(" of")]
    assert len(terms) >= 3
    for label, hits, known in terms:
        query = f"{label.removeprefix('NOT ')} AND {within or 'NOT id:none'}"
        assert (int(hits), int(known)) == (
            demo.search(query).count,
            demo.search(f"{query} picked:true").count,
        )


@pytest.mark.parametrize(
    "options",
    [
        {"goal": "search"},
        {"method": "cover"},
        {"method": "tree"},
        {"examples": True},
        {"from_": "coffee AND sleep", "keep": "coffee", "ban": "mice"},
    ],
)
def test_every_method_is_reported(demo, options):
    found = demo.describe("picked:true", **options)
    html = found.to_html()
    assert blocks(html)[0][1:] == (str(found.hits), str(found.found))
    assert "has changed" not in html and str(found.query) in text_of(html)


def test_a_query_that_pubmed_cannot_run_still_gets_a_report(demo):
    text = text_of(demo.describe("picked:true", keep="topic:stimulants").to_html())
    assert "PubMed cannot run this query" in text


def test_a_query_that_was_edited_is_not_passed_off_as_found(demo):
    text = text_of(demo.views.report("picked:true", "coffee AND sleep"))
    assert "edited by hand, and then measured" in text and "automatically" not in text


def test_by_reports_every_value(demo, tmp_path):
    labels = demo.describe(by="topic", report=tmp_path / "topics.html")
    text = text_of((tmp_path / "topics.html").read_text("utf-8"))
    assert HOSTILE in labels
    for value, label in labels.items():
        assert f"topic: {value} {label.query}" in text


@pytest.mark.parametrize(
    ("name", "complaint"),
    [("taken.html", "--replace"), ("absent/new.html", "no folder"), ("known.txt", ".html")],
)
def test_a_bad_path_is_refused_before_the_work(demo, tmp_path, monkeypatch, name, complaint):
    (tmp_path / "taken.html").write_text("mine")
    monkeypatch.setattr(requests, "describe", lambda *_: pytest.fail("the work began"))
    with pytest.raises(askback.Error, match=complaint):
        demo.describe("picked:true", report=tmp_path / name)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"taken.html": "mine"}


def test_replace_overwrites(demo, tmp_path):
    (path := tmp_path / "taken.html").write_text("mine")
    found = demo.describe("topic:diet", report=path, replace=True)
    assert path.read_text("utf-8") == found.to_html()


def test_a_report_names_neither_the_password_nor_the_home_folder(demo, best):
    server = demo.store.connection.server
    if server is None:
        pytest.skip("the test server's password is not known")
    address = server.connect()
    assert str(demo.store.connection.target.parent) not in best.to_html()
    with_password = address.uri.replace("://", f"://{address.user}:{address.password}@")
    with askback.open(with_password, namespace=demo.store.namespace) as remote:
        html = remote.describe("topic:diet").to_html()
    assert address.uri in html and address.password not in html


def test_a_report_says_when_the_corpus_has_changed(corpus):
    corpus.load([{"id": n, "text": f"{'tea' if n < 4 else 'milk'} number{n}"} for n in range(9)])
    found = corpus.describe([0, 1, 2, 3])
    corpus.load([{"id": "late", "text": "tea"}])
    assert "The corpus has changed" in found.to_html()


def test_a_description_can_still_be_pickled(best):
    copy = pickle.loads(pickle.dumps(best))
    assert copy == best and str(best.query) in text_of(copy._repr_html_())
    with pytest.raises(askback.UsageError, match="original"):
        copy.to_html()
