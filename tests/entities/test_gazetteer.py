import pickle
from collections import Counter
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tests.entities.toy import reader

from askback.language.entities.abbreviations import abbreviations
from askback.language.gazetteer import MATCHES, Gazetteer
from askback.language.words import tokenize


def found(names, text, match="lemma"):
    gazetteer = Gazetteer(((name, name, ()) for name in names), match)
    return [text[each.start : each.end] for each in gazetteer.find(text)]


@pytest.mark.parametrize(
    ("written", "match"),
    [
        ("Renal Failure", "exact"),
        ("renal-failure", "token"),
        ("renal failures", "lemma"),
        ("renally failure", "stem"),
        ("renal faliure", "fuzzy"),
    ],
)
def test_each_way_of_matching_finds_what_the_stricter_miss(written, match):
    for loosest in MATCHES:
        mentions = reader(loosest).find(f"Of {written}.")
        expected = [(written, "D3", match)] if MATCHES.index(loosest) >= MATCHES.index(match) else []
        assert [(m.text, m.entity, m.match) for m in mentions] == expected


def test_confidence_falls_with_the_edit_distance():
    texts = ["acetylsalicylic acid", "acetylsalicylic acids", "acetylsalicilic acid", "acetylsalisilic acid"]
    confidences = [reader("fuzzy").find(text)[0].confidence for text in texts]
    assert confidences == [1.0, 0.9, pytest.approx(0.7 * 19 / 20), pytest.approx(0.7 * 18 / 20)]
    assert reader("fuzzy").find("later, the wafer") == []


@pytest.mark.parametrize(
    ("names", "text", "expected"),
    [
        (["Heart", "Heart Attack"], "A heart attack of the heart", ["heart attack", "heart"]),
        (["Heart Attack"], "It hit the heart. Attacks followed.", []),
        (["St. John's wort"], "Take St. John's wort.", ["St. John's wort"]),
        (["Pain, Abdominal"], "pain, abdominal cramps", []),
        (["Diabetes, Type 2"], "diabetes, type 2, is common", ["diabetes, type 2"]),
        (["WHO"], "Those who ask the WHO", ["WHO"]),
        (["Theses"], "In these theses", ["theses"]),
        (["Patients"], "the patient's choice", ["patient"]),
        (["Poly(A)"], "A poly(A) tail", ["poly(A)"]),
        (["Sjogren Syndrome", "TNF-alpha"], "😀 Sjögren’s syndrome, TNF-α", ["Sjögren’s syndrome", "TNF-α"]),
    ],
)
def test_names(names, text, expected):
    assert found(names, text) == expected


def test_a_shared_name_goes_first_to_the_entity_that_bears_it():
    [match] = Gazetteer([("A", "Common Cold", ["Cold"]), ("B", "Cold", [])]).find("the cold")
    assert match.entities == ("B", "A")


PHRASES = st.lists(st.sampled_from(["ab", "cd", "ef", "Gh"]), min_size=1, max_size=3).map(" ".join)


@given(st.sets(PHRASES, max_size=5), st.lists(PHRASES, max_size=5).map(" ".join))
def test_spans_and_counts_agree_with_a_plain_search(names, text):
    words, expected = text.split(), []
    while words:
        length = max((n for n in range(1, len(words) + 1) if " ".join(words[:n]) in names), default=0)
        expected += [" ".join(words[:length])] * bool(length)
        del words[: length or 1]
    assert found(names, text) == expected
    assert Gazetteer((n, n, ()) for n in names).mentions(tokenize(text), text) == Counter(expected)


@given(
    st.lists(
        st.sampled_from(["aspirin", "renal failure", " (RF)", "RF", " ", "'s", "İ"]) | st.text(max_size=3)
    )
)
def test_offsets_are_exact_and_mentions_apart(pieces):
    text = "".join(pieces)
    end = 0
    for mention in reader("fuzzy").find(text):
        assert end <= mention.start < mention.end and text[mention.start : mention.end] == mention.text
        end = mention.end


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We saw acute renal failure (ARF) twice.", {"ARF": "acute renal failure"}),
        ("Given 5-fluorouracil (5-FU; 10 mg).", {"5-FU": "5-fluorouracil"}),
        ("It rose (n = 12) in rats (1995) and mice (XYZ).", {}),
    ],
)
def test_definitions(text, expected):
    assert {short: text[start:end] for short, start, end, _ in abbreviations(text)} == expected


def test_a_short_form_names_what_its_document_says():
    mentions = reader().find("RF is bad. Renal failure (RF) is common; RFs kill, but not RFID.")
    assert [m.text for m in mentions] == ["RF", "Renal failure", "RF", "RFs"]
    assert {m.entity for m in mentions} == {"D3"}
    assert reader().find("RF is bad.") == []
    assert reader().find("The rapid assay tests (RATS) work. RATS are cheap.") == []


def test_resolved_ellipses_feed_the_gazetteer():
    coordination = SimpleNamespace(start=3, end=16, expansions=["B cells", "T cells"])
    mentions = reader().find("In B and T cells", coordinations=[coordination])
    assert [(m.text, m.name, m.match) for m in mentions] == [
        ("B and T cells", "B Cells", "ellipsis"),
        ("T cells", "T Cells", "token"),
    ]


def test_a_recogniser_can_be_sent_to_another_process():
    original = reader("fuzzy")
    mentions = original.find("asprin for headaches")
    assert (
        len(mentions) == 2 and pickle.loads(pickle.dumps(original)).find("asprin for headaches") == mentions
    )
