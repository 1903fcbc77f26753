import pytest
from hypothesis import given
from hypothesis import strategies as st

from askback.language.inflections import inflections, lemma, usual_inflections
from askback.language.words import LONGEST_TOKEN, tokenize, tokenize_query, tokens_with_offsets


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("IL-6 in HIV/AIDS, 5 mg/kg", "il 6 in hiv aids 5 mg kg"),
        ("C++ and C#, not C or CD4+", "c++ and c# not c or cd4"),
        ("Sjögren’s and CROHN'S disease", "sjogren and crohn disease"),
        ("β-lactamase, TNFα, 5 µg", "beta lactamase tnfalpha 5 μg"),
        ("Straße, Aspirin™, ﬁbre, soft\xadly", "strasse aspirin fibre softly"),
        ("snake_case | 北京", "snake case 北 京"),
    ],
)
def test_tokens(text, tokens):
    assert tokenize(text) == tokens.split()
    assert tokenize_query(text) == tokens.split()
    assert [token for token, *_ in tokens_with_offsets(text)] == tokens.split()


@given(st.text(st.characters(exclude_categories=["Cs"]), max_size=60))
def test_tokens_are_stable_and_hold_no_syntax(text):
    tokens = tokenize(text)
    assert tokenize(" ".join(tokens)) == tokens
    assert not any(set(token) & set(' |"\\():*?') or len(token) > LONGEST_TOKEN for token in tokens)


@given(st.text(st.characters(max_codepoint=127), max_size=60))
def test_the_quick_path_agrees_with_the_general_one(text):
    assert [*tokenize(text), "北"] == tokenize(f"{text} 北")


@pytest.mark.parametrize(
    "family",
    [
        "organ organs",
        "study studies studied studying",
        "isolate isolates isolated isolating",
        "rate rates rated rating",
        "control controls controlled controlling",
        "stop stops stopped stopping",
        "virus viruses",
        "analysis analyses",
        "mouse mice",
        "bacterium bacteria",
        "streptococcus streptococci",
        "use uses used using",
    ],
)
def test_inflections_share_a_lemma(family):
    assert len(set(map(lemma, family.split()))) == 1


@pytest.mark.parametrize(
    "pair",
    ["organ organic", "rat rate", "hop hope", "new news", "pneumonia pneumoniae", "human humane", "us use"],
)
def test_other_words_do_not(pair):
    assert len(set(map(lemma, pair.split()))) == 2


@given(
    st.text("abcdeilnoprstuy", min_size=1, max_size=7),
    st.sampled_from(["", "s", "es", "ed", "ing", "ings", "ies", "ied", "sis"]),
)
def test_a_lemma_knows_all_its_forms(root, ending):
    for other in ("", "s", "e", "ed", "ing", "y"):
        if lemma(root + other) == lemma(root + ending):
            assert root + ending in inflections(root + other)


def test_usual_inflections_are_words():
    assert usual_inflections("therapy") == ("therapy", "therapies")
    assert usual_inflections("mice") == ("mice", "mouse")
