import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askback.errors import UsageError
from askback.language.keyphrases.candidates import candidates
from askback.language.keyphrases.ranking import Rarity, distinct, spelling, weights


def phrases(text):
    return [spelling(each.spellings) for each in candidates("", text, "en").values()]


def test_noun_phrases_leave_verbs_out_and_keep_names_whole():
    assert phrases("Regular exercise lowers blood pressure in older patients with type 2 diabetes.") == [
        "Regular exercise",
        "blood pressure",
        "older patients",
        "type 2 diabetes",
    ]
    assert phrases("We measured IL-6 and vitamin D in Crohn's disease.") == [
        "IL-6",
        "vitamin D",
        "Crohn's disease",
    ]


def test_near_duplicates_give_way_to_the_better_phrase():
    texts = ["support vector machine", "SVMs", "vector", "linear support vector machine", "vector field"]
    kept = distinct((tuple(text.lower().split()), text) for text in texts)
    assert [text for _, text in kept] == ["support vector machine", "vector field"]
    names = [(("e", "coli"), "E. coli"), (("escherichia", "coli"), "Escherichia coli")]
    assert list(distinct(names)) == names[:1] and list(distinct(names[::-1])) == names[1:]


@settings(max_examples=60)
@given(st.text(), st.text(), st.sampled_from(["en", "es", "nl"]))
def test_any_text_gives_weights_up_to_one(title, text, language):
    scores = weights(candidates(title, text, language), language, Rarity({}))
    assert all(0 < score <= 1 for score in scores.values())


def test_a_documents_keywords_are_as_written_and_their_queries_find_it(library):
    found = library.keywords(["paper"], limit=4)
    assert found[0].text == "plastic waste"
    assert {"river beds", "sonar method"} <= {keyword.text for keyword in found}
    assert [keyword.score for keyword in found] == sorted((keyword.score for keyword in found), reverse=True)
    for keyword in library.keywords(each=True):
        assert keyword.document in library.search(str(keyword.query)).ids


def test_a_subset_is_told_from_the_rest(library):
    assert library.keywords("kind:wind", limit=1)[0].text == "wind turbines"
    assert library.keywords("kind:rail", limit=1)[0].text == "train tickets"
    assert library.keywords(limit=1)[0].text == "annual report"


def test_other_languages_lose_their_own_stop_words(library):
    found = [keyword.text for keyword in library.keywords(["spanish"])]
    assert "paneles de silicio" in found and "energía solar" in found[0]
    assert not {"la", "los", "las", "una", "del"} & {text.lower().split()[0] for text in found}


def test_nothing_to_find(library):
    assert library.keywords(["blank"]) == []
    with pytest.raises(UsageError, match="no documents"):
        library.keywords("absent")
    with pytest.raises(UsageError, match="limit cannot be 0"):
        library.keywords(limit=0)


def test_the_command(library, cli):
    status, out, _ = cli(library, "keywords", "id:paper", "--limit", 1, "--json")
    assert status == 0
    assert json.loads(out) == [
        {"text": "plastic waste", "score": 1, "query": '"plastic waste"', "document": "paper"}
    ]
    assert cli(library, "keywords", "id:bare", "--each")[1].startswith("bare  tidal power stations")
