"""Search, and all that must agree with it, where one word inflects in four ways."""

from random import Random

import numpy as np
import pytest
from tests.query import oracle

from askback.problems.describe.index.corpus_index import CorpusIndex
from askback.problems.search import in_order
from askback.problems.snippets import hits

WORDS = "mar mare mares mari rat rats rate rata ratas ratten boom booms bomen a 6".split()
FAMILIES = {
    "en": "mare mares, rat rats, rata ratas, boom booms",
    "es": "mar mare mares mari, rat rats rate rata ratas, boom booms",
    "it": "mare mari, rat rate rata",
    "nl": "mare mares, rat ratten, boom booms bomen",
}
TEXTS = {
    "e1": ("Hotels by the sea", "The hotel has a van, and the men like its songs."),
    "e2": ("A sale of pies", "The pie was sold with the red car."),
    "s1": ("Las canciones del verano", "Las canciones populares se cantan en los hoteles de la ciudad."),
    "s2": ("Una canción triste", "La canción popular habla de un pie y de la sal del mar."),
    "n1": ("De huizen van de stad", "Het hotel staat tussen de oude huizen van het dorp."),
    "n2": ("Het huis", "Het oude huis van de burgemeester is niet te koop."),
    "i1": ("I ragazzi della città", "I ragazzi cantano nella piazza, perché la città è in festa."),
    "i2": ("Un ragazzo", "Il ragazzo non ha più visto le città del nord."),
}


class Word(str):
    language = "en"


def fits(typed, exact, word, english=oracle._fits):
    if exact or typed in oracle.PATTERNS:
        return english(typed, exact, word)
    families = (family.split() for family in FAMILIES[word.language].split(","))
    return word == typed or any(typed in family and word in family for family in families)


@pytest.fixture(scope="module")
def drawn(module_corpus):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(oracle, "WORDS", WORDS)
        patch.setattr(oracle, "_fits", fits)
        corpus, papers = module_corpus(), oracle.random_papers(Random(3), 80)
        for number, paper in enumerate(papers):
            code = paper.fields["language"] = list(FAMILIES)[number % 4]
            spoken = type("Spoken", (Word,), {"language": code})
            paper.title, paper.text = list(map(spoken, paper.title)), list(map(spoken, paper.text))
        corpus.load([paper.row() for paper in papers])
        assert corpus.info().languages == dict.fromkeys(FAMILIES, 20)
        yield corpus, papers


@pytest.fixture(scope="module")
def texts(module_corpus):
    corpus = module_corpus()
    corpus.load([{"id": id, "title": title, "text": text} for id, (title, text) in TEXTS.items()])
    return corpus


def random_words(random, terms):
    parts = [random.choice([oracle._words, oracle._words, oracle._proximity])(random) for _ in range(terms)]
    parts = [oracle.negation(part) if random.random() < 0.2 else part for part in parts]
    return oracle.joined(random.choice(["AND", "OR"]), parts)


def test_cypher_agrees_with_the_loop(drawn):
    corpus, papers = drawn
    random = Random(1)
    for terms in [1] * 50 + [2, 3] * 4 + [20]:
        case = random_words(random, terms)
        found = corpus.search(case.text)
        assert in_order(found.ids) == case.ids(papers), case.text
    assert in_order([row["id"] for row in corpus.cypher(found.cypher)]) == case.ids(papers)


def test_every_term_of_describe_finds_what_search_finds(drawn):
    corpus, papers = drawn
    index = CorpusIndex.of(corpus.store)
    terms = index.terms(["words", "phrases"])
    present = np.flatnonzero(terms.frequencies).tolist()
    assert len(present) > 100
    for term in present:
        query = terms.query(term)
        if not query.text.endswith("*"):
            typed, zones = query.text.split(), [query.field] if query.field else ["title", "text"]
            expected = {
                paper.id
                for paper in papers
                for words in (getattr(paper, zone) for zone in zones)
                for start in range(len(words) - len(typed) + 1)
                if all(fits(each, query.exact, words[start + offset]) for offset, each in enumerate(typed))
            }
            assert {index.ids[row] for row in terms.rows(term)} == expected, query


@pytest.mark.parametrize("method", ["best", "cover"])
def test_a_hidden_query_is_described(drawn, method):
    corpus, _ = drawn
    hidden = '"rata mare" OR title:bomen' if method == "best" else "bomen"
    assert corpus.describe(corpus.search(hidden).ids, method=method).f1 == 1


def test_logic_knows_the_languages(drawn):
    corpus, _ = drawn
    compared = corpus.compare("rat", "rats")
    assert (compared.in_logic, compared.in_corpus) == ("different", "different")
    assert corpus.compare("=rats", "rat").in_logic == "different"
    assert corpus.simplify("rat OR rats").terms == 2 and corpus.simplify("boom OR booms").terms == 2


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ("canción", "s1 s2"),
        ("=canciones", "s1"),
        ('"canción popular"', "s1 s2"),
        ('"canción popul*"', "s1 s2"),
        ("title:huizen", "n1 n2"),
        ("oud NEAR/0 huis", "n1 n2"),
        ("ragazza AND citta AND NOT cantare", "i2"),
        ("hotel", "e1 n1 s1"),
        ("canta", "i1 s1"),
        ("sales", "e2 s2"),
        ("sal", "s2"),
    ],
)
def test_a_word_finds_its_inflections(texts, query, ids):
    assert sorted(texts.search(query).ids) == ids.split()


def test_snippets_and_explanations_mark_them(texts):
    [hit] = hits(texts.store, texts.search("huis").query, ["n1"])
    assert [hit.title.text[start:end] for start, end in hit.title.marks] == ["huizen"]
    [hit] = hits(texts.store, texts.search("sal OR pie").query, ["e2"])
    assert [hit.title.text[start:end] for start, end in hit.title.marks] == ["pies"]
    assert texts.explain("canción OR huis").tree.hits == 4


def test_other_engines_get_the_forms_in_use(texts):
    written = texts.translate("canción", to="pubmed").text
    assert "canciones" in written and "cancions" not in written
    assert "sale" not in texts.translate("sal", to="pubmed").text


def test_rank_stems_and_stops_by_language(texts):
    assert sorted(texts.rank("la canción de los", model="bm25").ids) == ["s1", "s2"]
    assert sorted(texts.rank("huizen", model="bm25").ids) == ["n1", "n2"]
    assert texts.rank("van", model="bm25").ids == ["e1"]
    best = texts.rank("ragazzo", sentences=True, keywords=True).hits
    assert {hit.id for hit in best} == {"i1", "i2"}
    assert not {"i", "il", "nella", "della"} & {word for hit in best for word in hit.keywords}


def test_no_description_is_a_stop_word(texts):
    terms = CorpusIndex.of(texts.store).terms(["words"])
    words = {terms.query(term).text for term in np.flatnonzero(terms.frequencies)}
    assert "ciudad" in words and not words & {"de", "het", "van", "la", "della", "the"}
    assert str(texts.describe(["s1", "s2"], terms=1).query).removeprefix("title:") in ("canción", "canciones")


def test_the_languages_follow_the_documents(corpus, cli):
    corpus.load([{"id": "1", "text": "The songs"}])
    plain = corpus.search("songs").cypher
    corpus.load([{"id": "2", "text": "Luces"}])
    assert corpus.search("luz").ids == []
    corpus.load([{"id": "2", "text": "Luces", "lang": "Spanish"}])
    assert corpus.search("luz").ids == ["2"]
    assert "Languages: English 1, Spanish 1." in cli(corpus, "info")[1]
    corpus.remove(["2"])
    assert corpus.search("songs").cypher == plain and "_lemmas:song'" in plain
