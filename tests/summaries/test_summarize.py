import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askback.errors import UsageError
from askback.language.salience.scores import salience
from askback.language.salience.sentences import sentences_of


def test_a_paper_is_summed_up_by_its_claim_and_news_by_its_lead(library):
    assert library.summarize(["paper"], 1)[0].text.startswith("In this paper, we propose")
    assert library.summarize(["news"], 1)[0].text.startswith("The city council")
    assert library.summarize(["spanish"], 1)[0].text.startswith("La energía solar")


def test_one_documents_sentences_keep_their_order_and_do_not_repeat(library):
    found = library.summarize(["news"], 10)
    assert [each.start for each in found] == sorted(each.start for each in found)
    assert len(found) == 5 and sum("Shop owners" in each.text for each in found) == 1


def test_copies_add_nothing(library):
    found = library.summarize(["news", "copy"], 20)
    assert len({each.text for each in found}) == len(found) == 5


def test_many_documents_each_subject_is_said_once(library):
    texts = " ".join(each.text for each in library.summarize("kind:wind OR kind:rail", 3))
    assert [texts.count(word) for word in ("turbines", "tickets", "annual")] == [1, 1, 1]


@pytest.mark.parametrize("each", [False, True])
def test_every_sentence_stands_at_its_source(library, each):
    documents = {document.id: document for document in library.documents()}
    found = library.summarize(sentences=30, each=each)
    assert "title" in {extract.field for extract in found}
    for extract in found:
        assert (
            getattr(documents[extract.document], extract.field)[extract.start : extract.end] == extract.text
        )
        assert 0 <= extract.score <= 1


@settings(max_examples=60)
@given(st.text(), st.text(), st.sampled_from(["", "We propose this. "]))
def test_any_text_has_a_best_sentence(title, text, opening):
    sentences = sentences_of(title, opening + text, "en")
    assert max(salience(sentences, "en"), default=1) == 1


def test_nothing_to_say(library):
    assert library.summarize(["blank"]) == []
    with pytest.raises(UsageError, match="sentences cannot be 0"):
        library.summarize(sentences=0)


def test_the_command(library, cli):
    assert (
        cli(library, "summarize", "id:bare")[1]
        == "A title about tidal power stations\n    bare, title 0–34\n"
    )
    [extract] = json.loads(cli(library, "summarize", "id:paper", "--sentences", 1, "--json")[1])
    assert extract.keys() == {"text", "score", "document", "field", "start", "end"}
