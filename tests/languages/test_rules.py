"""Which language a text is in, and which words are one. No store is needed."""

import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from askback.language.gazetteer import Gazetteer
from askback.language.languages import LANGUAGES, language_named, language_of, stated_language, stop_words
from askback.language.lemmas import inflections_in, lemma_in
from askback.language.stems import stems
from askback.language.term_counts import TermCounts
from askback.language.words import fold, tokenize

FAMILIES = {
    "es": "canción canciones, luz luces, país países, niño niña niños niñas, ciudad ciudades, joven jóvenes, "
    "inglés inglesa ingleses, cantar canta cantan cantaba cantaron cantando, buscar busqué, hacer hizo hecho, "
    "comer comió comían comiendo, día días, todo todas",
    "it": "ragazzo ragazzi ragazza ragazze, amico amici amiche, lago laghi, uomo uomini, studio studi, "
    "parlare parla parlano parlato parlando, necessario necessari, finire finisce finito, canzone canzoni",
    "nl": "huis huizen, boom bomen, bom bommen, brief brieven, kind kinderen, stad steden, tafel tafels, "
    "mogelijkheid mogelijkheden, groot grote, werken werkt werkte gewerkt, lopen liep gelopen, "
    "studeren studeert gestudeerd, categorie categorieën, miljoen miljoenen",
}
APART = {
    "es": "nación nacional, órgano orgánico, casa caso, por poro, como comer, Italia italiano, mes mesa",
    "it": "organo organico, casa caso, università universo, per pera, Italia italiano, città citare",
    "nl": "boom bom, man maan, hart hard, kan kant, orgaan organisch, gebied bieden, lach licht",
}


def groups(table):
    return [(code, group.split()) for code, listed in table.items() for group in listed.split(",")]


@pytest.mark.parametrize(("code", "words"), groups(FAMILIES))
def test_inflections_share_a_lemma(code, words):
    assert len({lemma_in(code, fold(word)) for word in words}) == 1


@pytest.mark.parametrize(("code", "words"), groups(APART))
def test_other_words_do_not(code, words):
    assert len({lemma_in(code, fold(word)) for word in words}) == 2


@given(
    code=st.sampled_from(["nl", "es", "it"]),
    start=st.sampled_from(["", "ge", "b", "st"]),
    root=st.text("aeioucghqzvfstdnr", min_size=1, max_size=6),
    ending=st.sampled_from(["", *"a o e i s es en ar ando are te de heden ieen ieron".split()]),
)
def test_a_lemma_knows_all_its_forms_and_belongs_to_one_language(code, start, root, ending):
    word = start + root + ending
    forms = inflections_in(code, word)
    assert word in forms and word in inflections_in(code, forms[0])
    assert word in inflections_in(code, forms[-1])
    assert len({lemma_in(each, word) for each in LANGUAGES}) == len(LANGUAGES)


def test_stems_are_those_that_stored_profiles_were_learned_with():
    """Snowball changes between releases. If this fails after an upgrade, saved profiles need a migration."""
    assert stems(tokenize("the organization evening skies"), "en") == [" the", "organiz", "evening", "sky"]
    assert stems(tokenize("de huizen huis gewerkt"), "nl") == [" de", "huis", "huis", "werk"]
    assert stems(tokenize("las investigación investigaciones"), "es") == [" las", "investig", "investig"]
    assert stems(tokenize("recibió recibir"), "es") == ["recib", "recib"]
    assert stems(tokenize("perché città ragazzi ragazzo"), "it") == [" perche", "citt", "ragazz", "ragazz"]


def test_stop_words_are_tokens():
    assert all(tokenize(word) == [word] for code in LANGUAGES for word in stop_words(code))


@pytest.mark.parametrize(
    ("text", "stated", "code"),
    [
        ("Las canciones se cantan en la ciudad", None, "es"),
        ("Het huis staat aan de rivier", None, "nl"),
        ("I ragazzi cantano nella piazza della città", None, "it"),
        ("Las canciones que se cantan en la ciudad", "en", "es"),
        ("The infection was treated with antibiotics", "spa", "en"),
        ("Madrid", "es-ES", "es"),
        ("Madrid", None, "en"),
        ("", "Nederlands", "nl"),
        ("De novo synthesis of IL-6 in E. coli", None, "en"),
        ("La Crosse virus in Los Angeles and El Paso", None, "en"),
        ("Van der Waals forces", None, "en"),
        ("Les enfants sont dans la maison de leur mère", None, "en"),
        ("Die Kinder sind nicht in der Schule", "ger", "en"),
        ("As crianças não foram para a escola com os pais", None, "en"),
    ],
)
def test_the_text_decides_and_then_the_field(text, stated, code):
    assert language_of(tokenize(text), stated) == code


def test_names_of_languages():
    names = ["EN", "eng", "dut", "nl_BE", "Español", ["ita", "eng"], "fre", "", [], 7, None]
    assert list(map(language_named, names)) == ["en", "en", "nl", "nl", "es", "it", *[None] * 5]
    assert stated_language({"lang": "es"}, "Asma") == "es"
    assert stated_language({"language": "spa"}, "[Bronchial asthma].") is None


def test_sentences_of_sib200(shared):
    with gzip.open(shared / "languages/sib200/docs.jsonl.gz", "rt") as lines:
        rows = [row for row in map(json.loads, lines) if row["split"] == "train"]
    told = [(language_of(tokenize(row["text"])), row["language"]) for row in rows]
    assert all(found == "en" for found, known in told if known == "en")
    assert sum(found == known for found, known in told) > 0.98 * len(told)


def test_terms_are_counted_in_each_documents_language():
    counted = TermCounts.of_texts(
        [("1", "", "The van of the men"), ("2", "", "De huizen van het huis die men niet ziet")]
    )
    rows = [dict(zip(counted.terms, row, strict=True)) for row in counted.counts.toarray().tolist()]
    assert counted.languages == ["en", "nl"]
    assert (rows[0]["van"], rows[1]["van"], rows[1]["huis"]) == (1, 0, 2)
    assert not {"de", "het", "the"} & set(counted.terms)


def test_a_name_is_found_in_the_plural_of_the_texts_language():
    names = Gazetteer([("1", "luz solar", []), ("2", "coma", []), ("3", "Son", [])])
    text = "Son luces solares, y hay que comer como antes"
    assert [match.entities for match in names.reading("es").find(text)] == [("1",)]
    assert [match.entities for match in names.find(text)] == [("3",)]
