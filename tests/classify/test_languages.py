import pytest

from askback.formats import read_vocabulary
from askback.language.cognates import cognate_key
from askback.language.neural import has_extra
from askback.problems.bridge import bridged, has_bridge
from askback.problems.tokens import term_counts

SKOS = """@prefix s: <http://www.w3.org/2004/02/skos/core#> .
<a> a s:Concept; s:prefLabel "apple"@en, "manzana"@es, "appel"@nl .
<b> a s:Concept; s:prefLabel "anchor"@en, "anker"@nl; s:altLabel "ancla"@es .
"""
LISTS = {
    "a.jsonl": '{"en": "apple", "es": ["manzana"], "nl": "appel"}\n{"en": "anchor", "es": ["ancla"], "nl": "anker"}\n',
    "a.csv": "English,Spanish,Dutch\napple,manzana,appel\nanchor,ancla,anker\n",
    "a.txt": "en\tes\tnl\napple\tmanzana\tappel\nanchor\tancla\tanker\n",
    "a.tsv": "name\tname_es\tname_nl\napple\tmanzana\tappel\nanchor\tancla\tanker\n",
    "a.ttl": SKOS,
}
SPANISH = [
    {"id": "es1", "text": "Las manzanas que están en la cocina", "language": "es"},
    {"id": "es2", "text": "El ancla que está en el fondo", "language": "es"},
]
WANTED = {"es1": ["fruit"], "es2": ["boats"]}


@pytest.mark.parametrize("name", LISTS)
def test_names_in_several_languages_are_read(tmp_path, name):
    (tmp_path / name).write_text(LISTS[name])
    assert read_vocabulary(tmp_path / name).translations == [
        {"en": ["apple"], "es": ["manzana"], "nl": ["appel"]},
        {"en": ["anchor"], "es": ["ancla"], "nl": ["anker"]},
    ]


@pytest.mark.parametrize("above", ["My words\n\n", "sep=,\n", "# made by hand\n", "Words,Words\n"])
def test_a_word_list_under_a_title(tmp_path, above):
    (tmp_path / "words.csv").write_text(f"{above}en,es\nsalt,sal\ndiet,dieta\n", "utf-8")
    read = read_vocabulary(tmp_path / "words.csv")
    assert read.translations == [{"en": ["salt"], "es": ["sal"]}, {"en": ["diet"], "es": ["dieta"]}]
    assert not read.entries


def test_a_list_of_languages_is_no_word_list(tmp_path):
    (tmp_path / "a.txt").write_text("English\nDutch\n")
    assert [entry.name for entry in read_vocabulary(tmp_path / "a.txt").entries] == ["English", "Dutch"]


def test_cognates():
    assert len(set(map(cognate_key, ["technology", "tecnologia", "technologie"]))) == 1
    assert cognate_key("nation") == cognate_key("nazione") != cognate_key("nature")
    assert cognate_key("pan") == ""


def test_through_word_lists(corpus, stories, tmp_path, monkeypatch):
    monkeypatch.setattr("askback.problems.classify.request.has_extra", lambda: False)
    corpus.load([*stories(90), *SPANISH, {"id": "nl", "text": "Het anker van het schip", "language": "nl"}])
    guessed = corpus.classify("language:es", save="topics")
    assert sorted(guessed.review) == ["es1", "es2"] and "askback vocabulary" in guessed.notes[0]
    counts = term_counts(corpus.store, ["es2", "nl"])
    assert not has_bridge(corpus.store) and bridged(corpus.store, counts) is counts

    (tmp_path / "es.csv").write_text("en,es\napple,manzana\nanchor,ancla\n")
    (tmp_path / "nl.csv").write_text("en,nl\nanchor,anker\n")
    assert [corpus.vocabulary(tmp_path / name).new for name in ("es.csv", "nl.csv", "es.csv")] == [2, 1, 0]
    assert corpus.classify("language:es").labels == WANTED
    assert corpus.classify("language:es", profile="topics").labels == WANTED
    in_spanish = bridged(corpus.store, counts, into="es")
    assert in_spanish.counts[:, [in_spanish.terms.index("ancla")]].toarray().tolist() == [[1], [1]]
    assert corpus.search("entity:*").count == 0


def test_through_plain_synonyms(corpus, stories, tmp_path):
    (tmp_path / "a.csv").write_text("name,synonyms\napple,manzana\nanchor,ancla\n")
    corpus.vocabulary(tmp_path / "a.csv")
    corpus.load([*stories(90), *SPANISH])
    assert corpus.classify("language:es", using="words").labels == WANTED


@pytest.mark.skipif(not has_extra(), reason="needs the neural extra")
def test_through_embeddings(corpus, stories):
    corpus.load([*stories(30), *SPANISH])
    result = corpus.classify("language:es", save="embedded")
    assert (result.labels, result.using) == (WANTED, ["embeddings"])
    assert corpus.classify("language:es", profile="embedded").confidences == result.confidences
    corpus.classify(save="worded")
    assert corpus.classify("language:es", profile="worded").labels == WANTED
