import json
from importlib import import_module

import pytest

import askback
from askback.errors import UsageError
from askback.language import neural
from askback.problems.rank import idf, retrieve


def marked(hit):
    return [hit.snippet[start:end] for start, end in hit.marks]


def test_the_best_come_first_with_their_words_marked(papers):
    found = papers.rank("resistance to insulin", model="bm25")
    assert found.ids == ["1", "2", "6"]
    assert [hit.score for hit in found.hits] == sorted((hit.score for hit in found.hits), reverse=True)
    assert marked(found.hits[1]) == ["resistant", "insulin"]
    assert papers.rank("resistance to insulin", 1).ids == ["1"]


def test_within_a_subset(papers):
    assert papers.rank("insulin", model="bm25", within="year:2002..").ids == ["2", "6"]
    assert papers.rank("insulin", within=["6", "5"]).ids == ["6"]
    assert papers.rank("insulin", within=[]).ids == []


def test_feedback_finds_documents_without_the_words(papers):
    found = papers.rank("insulin resistance", model="bm25", expand="feedback")
    assert "3" in found.ids
    assert "5" not in found.ids
    assert ("diabetes", "feedback") in [(term.word, term.source) for term in found.terms]
    assert papers.rank("insulin", model="bm25", feedback=["6"]).ids[0] == "6"
    assert papers.rank(feedback=["3"]).ids == ["3", "2", "1"]
    learned = papers.rank("insulin", model="si", feedback=["6"]).terms
    assert "toronto" in [term.word for term in learned if term.shape]


@pytest.mark.parametrize("model", ["default", "dirichlet", "si"])
def test_sentences_point_into_their_documents(papers, model):
    found = papers.rank("muscle ignores", model=model, sentences=True)
    assert found.hits[0].snippet == "Muscle ignores insulin."
    for hit in found.hits:
        assert getattr(papers.documents([hit.id])[0], hit.field)[hit.start : hit.end] == hit.snippet


def test_keywords_run_through_the_text(papers):
    assert papers.rank("bears", keywords=True).hits[0].keywords[0] in ("salmon", "rivers")


def test_unknown_words_are_noted(papers):
    found = papers.rank("the unicorn")
    assert (found.ids, found.notes) == ([], ["no document has 'unicorn'"])


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("?!", {}, "no words"),
        ("a " * 60_000, {}, "the limit is"),
        ("mice", {"limit": -1}, "cannot be -1"),
        ("mice", {"expand": "magic"}, "no expansion"),
        ("mice", {"feedback": "unicorn"}, "no documents"),
        ("mice", {"encoder": "some/model"}, "no encoder"),
    ],
    ids=range(6),
)
def test_refusals(papers, text, options, message):
    with pytest.raises(UsageError, match=message):
        papers.rank(text, **options)


def test_a_vocabulary_expands_and_changes_are_seen(corpus, database, tmp_path):
    corpus.load([{"id": "1", "text": "A myocardial infarction."}, {"id": "2", "text": "A panic attack."}])
    assert corpus.rank("heart attack", model="bm25").ids == ["2"]
    with pytest.raises(UsageError, match="no vocabulary"):
        corpus.rank("heart attack", expand="vocabulary")
    (tmp_path / "terms.csv").write_text("id,name,synonyms\nMI,myocardial infarction,heart attack\n")
    with askback.open(database, namespace=corpus.store.namespace) as other:
        other.vocabulary(tmp_path / "terms.csv")
        assert corpus.rank("heart attack", model="bm25", expand="vocabulary").ids == ["2", "1"]
        other.load([{"id": "3", "text": "A heart attack."}])
        other.remove(["2"])
    assert corpus.rank("heart attack", model="bm25").ids == ["3"]
    found = corpus.rank("heart attack", model="bm25", expand="vocabulary")
    assert found.ids == ["3", "1"]
    assert marked(found.hits[1]) == ["myocardial", "infarction"]


def test_a_snippet_is_where_the_most_terms_meet(corpus):
    filler = " lorem ipsum" * 40
    corpus.load([{"id": "1", "text": f"Cats, cats and cats.{filler} Dogs chase cats here.{filler} Dogs."}])
    assert marked(corpus.rank("cat dog").hits[0]) == ["Dogs", "cats"]


def test_retrieve_weighs_words(papers):
    assert retrieve(papers.store, {"Salmon": 1, "aspirin": 5}, 1)[0][0] == "4"
    assert [id for id, _ in retrieve(papers.store, {"Salmon": 1, "aspirin": 5}, 5, {"5"})] == ["5"]
    assert idf(papers.store, "salmon") > idf(papers.store, "insulin")


def test_search_orders_its_hits(papers):
    assert papers.search("glucose").ids == papers.search("glucose", limit=5).ids == ["3", "2"]
    assert papers.search("glucose AND year:2002..").ids == ["3", "2"]
    assert papers.search("glucose OR id:1", limit=5).ids == ["3", "2", "1"]
    assert papers.search("year:2002..2004", limit=2).ids == ["2", "3"]
    assert [row["id"] for row in papers.cypher(papers.search("glucose").cypher)] == ["3", "2"]


def test_the_command(papers, cli):
    status, out, _ = cli(papers, "rank", "salmon", "rivers", "--explain", "--keywords")
    assert status == 0
    assert "«Salmon» swim up «rivers»" in out
    found = json.loads(cli(papers, "rank", "insulin", "--model", "jm", "--within", "mice", "--json")[1])
    assert found["ids"] == ["2"]
    assert {"id", "score", "snippet"} <= found["hits"][0].keys()


def test_without_the_extra_the_error_tells_how_to_get_it(papers, monkeypatch):
    monkeypatch.setattr(import_module("askback.language.neural.loading"), "find_spec", lambda _: None)
    with pytest.raises(UsageError, match="pip install sentence-transformers"):
        papers.rank("insulin", model="neural")


@pytest.mark.skipif(not neural.has_extra(), reason="needs the neural extra: pip install '.[neural]'")
def test_the_neural_step_reads_for_meaning(papers):
    question = "where was insulin discovered"
    assert papers.rank(question).ids[0] != "6"
    assert papers.rank(question, model="neural").ids[0] == "6"
    assert papers.rank(question, model="neural", sentences=True).hits[0].id == "6"
