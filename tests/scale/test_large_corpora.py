"""A corpus counts as large here once it has a few thousand words, so the same one can be asked both ways."""

import random

import pytest
from tests.describe.support import WORDS, having, random_documents

from askback.problems import scale, spelling, tokens

DOCUMENTS = 6000


@pytest.fixture(scope="module")
def documents():
    made = random_documents(DOCUMENTS, seed=3, share=0.12)
    chance = random.Random(0)
    for document in made:
        document["text"] += " and of the it" * chance.randrange(9)
        document["labels"] = ["hidden"] if chance.random() < 0.02 else []
        document["shelf"] = "top" if document["labels"] else chance.choice(["left", "right"])
    made[-1]["text"] += " embroidering"
    return made


@pytest.fixture(scope="module")
def corpus(module_corpus, documents):
    corpus = module_corpus()
    corpus.load(documents)
    return corpus


@pytest.fixture
def make_large(corpus, monkeypatch):
    def make():
        corpus.store.write()  # drops what was read whole
        corpus.store.state()
        held = int(scale.tokens_stored(corpus.store) * 0.8)
        monkeypatch.setattr(scale, "MOST_TOKENS_HELD", held)
        monkeypatch.setattr(spelling, "MOST_TOKENS_HELD", held)
        monkeypatch.setattr(tokens, "TokenStream", _never_whole)

    return make


def _never_whole(blocks, real=tokens.TokenStream):
    assert sum(len(block.ids) for block in blocks) < DOCUMENTS / 2
    return real(blocks)


@pytest.mark.parametrize("query", ["apple AND (river OR tiger) AND NOT zebra", "lemon OR (ocean AND pencil)"])
def test_a_hidden_query_is_found_from_a_study(corpus, make_large, query):
    make_large()
    found = corpus.describe(corpus.search(query).ids)
    assert corpus.compare(found.query, query).in_corpus == "equal"
    assert found.documents == DOCUMENTS
    assert any("measured on all" in note for note in found.notes)


@pytest.mark.parametrize("options", [{}, {"goal": "search"}, {"method": "cover"}, {"within": "NOT violin"}])
def test_every_figure_is_that_of_the_whole_corpus(corpus, documents, make_large, options):
    chance = random.Random(1)
    members = {
        id for id in having(documents, lambda words: words & {"apple", "kitten"}) if chance.random() < 0.7
    }
    universe = set(corpus.search(options.get("within", "apple OR NOT apple")).ids)
    make_large()
    found = corpus.describe(sorted(members & universe), **options)
    assert found.f1 > 0.7
    for each in [found, *found.alternatives]:
        hits = universe.intersection(corpus.search(each.query).ids)
        assert (each.hits, each.precision) == (len(hits), pytest.approx(len(hits & members) / len(hits)))
    if found.expected:
        assert found.expected.precision == pytest.approx(found.precision, abs=0.12)


def test_tags_and_fields_are_terms_of_a_study_too(corpus, make_large):
    make_large()
    assert str(corpus.describe("shelf:top", using="tags").query) == "tag:hidden"
    assert str(corpus.describe("tag:hidden", using="fields").query) == "shelf:top"


@pytest.mark.parametrize("model", ["bm25", "tfidf", "dirichlet"])
@pytest.mark.parametrize("within", [None, "basket", "NOT basket"])
def test_a_shortlist_has_the_best_documents(corpus, make_large, model, within):
    text = " ".join(WORDS[:4])
    whole = corpus.rank(text, 40, model=model, within=within)
    make_large()
    short = corpus.rank(text, model=model, within=within)
    assert len(short.ids) == 10
    assert set(short.ids) <= set(whole.ids)


def test_feedback_sentences_and_unknown_words_on_a_shortlist(corpus, make_large):
    make_large()
    assert corpus.rank("embroidered").ids[0] == f"d{DOCUMENTS - 1}"
    assert corpus.rank("", feedback=["d7"], model="bm25").ids[0] == "d7"
    assert "apple" in corpus.rank("apple", sentences=True).hits[0].snippet
    assert corpus.rank("embroidering unheard", within="id:d1").notes == ["no document has 'unheard'"]


def test_a_rare_inflection_is_spelled_out(corpus, make_large):
    whole = corpus.translate("embroider").text
    make_large()
    assert "embroidering" in whole
    assert corpus.translate("embroider").text == whole


@pytest.mark.parametrize("count", [3, 100, 2500, 10 * DOCUMENTS])
def test_a_sample_has_about_the_size_asked_for(corpus, count):
    corpus.store.state()
    ids = scale.spread_ids(corpus.store, count)
    assert len(set(ids)) == len(ids) == pytest.approx(min(count, DOCUMENTS), abs=6)


def test_a_few_documents_get_the_same_clusters(corpus, make_large):
    ids = [f"d{row}" for row in range(25)]
    whole = corpus.cluster(ids, 2, save=False, exact=True).clusters
    make_large()
    found = corpus.cluster(ids, 2, save=False, exact=True).clusters
    assert [(each.ids, each.f1) for each in found] == [(each.ids, each.f1) for each in whole]
