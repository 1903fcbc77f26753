"""The first cases of `frames.txt` are the examples of Koster's "From key-words to key-phrases"."""

from pathlib import Path

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc

from askback.errors import QueryError
from askback.language.frames import find_frames, nested_frames
from askback.language.frames.keys import asked_keys, fits, frame_key, spelling_of
from askback.language.parsing import load_model, model_source
from askback.problems.analyze import passages
from askback_grammar.parser import parse
from askback_grammar.tree import Frame, Pattern, leaves

CASES = [
    line.split(" => ") for line in (Path(__file__).parent / "frames.txt").read_text("utf-8").splitlines()
]


def written(frames):
    return sorted(map(str, frames))


def expected(text):
    return sorted(text.replace("] [", "]\n[").splitlines())


def given_tree(rows):
    """Each row is word/lemma/class/label/head, with heads counted from 0."""
    words, lemmas, classes, labels, heads = zip(*(row.split("/") for row in rows.split()), strict=True)
    return Doc(
        load_model().vocab, list(words), lemmas=lemmas, pos=classes, deps=labels, heads=list(map(int, heads))
    )


@pytest.mark.parametrize(("text", "frames"), CASES)
def test_frames_of_a_text(text, frames):
    assert written(find_frames(load_model()(text))) == expected(frames)


def test_our_model_tags_as_spacy_does():
    text = " ".join(text for text, _ in CASES) + " There's  no one who doesn't know; it is so, isn't it?\n"
    facts = ["POS", "MORPH", "LEMMA", "DEP", "TAG"]
    expected = spacy.load(model_source(None))(text).to_array(facts).tolist()
    for _ in ("learning", "remembering"):
        assert load_model()(text).to_array(facts).tolist() == expected


def test_nested_frames():
    doc = load_model()("He visited a software engineering conference.")
    assert nested_frames(doc) == ["[he, [visit, [conference, [engineering, software]]]]"]


def test_the_bill_proposal_does_not_give_clinton_bill():
    assert "[clinton, bill]" not in written(
        find_frames(load_model()("the Hillary Clinton Health Care Bill Proposal"))
    )
    doc = given_tree(
        "Hillary/Hillary/PROPN/compound/1 Clinton/Clinton/PROPN/compound/5 Health/health/NOUN/compound/3 "
        "Care/care/NOUN/compound/4 Bill/bill/NOUN/compound/5 Proposal/proposal/NOUN/ROOT/5"
    )
    frames = "[clinton, hillary] [care, health] [bill, care] [proposal, bill] [proposal, clinton]"
    assert written(find_frames(doc)) == expected(frames)


@pytest.mark.parametrize(
    ("tree", "frames"),
    [
        ("pollution/pollution/NOUN/ROOT/0 of/of/ADP/case/2 air/air/NOUN/nmod/0", "[pollution, air]"),
        (
            "air/air/NOUN/nsubj:pass/2 was/be/AUX/aux:pass/2 polluted/pollute/VERB/ROOT/2 "
            "by/by/ADP/case/4 cars/car/NOUN/obl:agent/2 in/in/ADP/case/6 cities/city/NOUN/obl/2",
            "[car, pollute] [pollute, air] [pollute, in city]",
        ),
        ("air/air/NOUN/nsubj/2 is/be/AUX/cop/2 dirty/dirty/ADJ/ROOT/2", "[air, dirty]"),
        (
            "cars/car/NOUN/ROOT/0 that/that/PRON/nsubj/2 burn/burn/VERB/acl:relcl/0 oil/oil/NOUN/obj/2",
            "[car, burn] [burn, oil]",
        ),
    ],
)
def test_universal_dependencies(tree, frames):
    assert written(find_frames(given_tree(tree))) == expected(frames)


@pytest.mark.parametrize(
    ("nested", "flat"),
    [
        ("[conference, [engineering, software]]", "[conference, engineering] [engineering, software]"),
        (
            "[[proposal, [bill, [care, health]]], [clinton, hillary]]",
            "[clinton, hillary] [care, health] [bill, care] [proposal, bill] [proposal, clinton]",
        ),
        (
            "[[doctor, [stink, of gin]], come in | [lie, in corner]]",
            "[doctor, stink] [stink, of gin] [doctor, come in] [doctor, lie] [lie, in corner]",
        ),
    ],
)
def test_a_query_is_unnested(nested, flat):
    assert written(leaves(parse(nested))) == expected(flat)


@pytest.mark.parametrize(
    "query", ["[?, ?]", "[a]", "[a, b, c]", "[, a]", "tag:[a, b]", "{ }", "a NEAR/2 {b c}"]
)
def test_malformed_terms_are_refused_with_a_fix(query):
    with pytest.raises(QueryError) as caught:
        parse(query)
    assert caught.value.fix and caught.value.span


SIDES = st.text('ab?,|[]"\\ -', min_size=1, max_size=6).map(lambda text: " ".join(text.split())).filter(bool)


@given(SIDES, st.none() | SIDES, st.sampled_from([None, "title"]))
def test_a_printed_frame_parses_back(head, modifier, field):
    for term in (
        Frame(head, modifier, field),
        Frame(modifier, head, field),
        Pattern("(B | T) * cells", field),
    ):
        assert parse(str(term)) == term


@settings(max_examples=60)
@given(
    st.lists(
        st.sampled_from("the air was polluted by cars of and , IL-6 which in - non β = 3 \n".split(" ")),
        max_size=25,
    )
)
def test_every_frame_is_found_by_its_own_spelling(words):
    for frame in find_frames(load_model()(" ".join(words))):
        key = frame_key(*frame)
        for head, modifier in (frame[:2], spelling_of(key), (frame.head, None), (None, frame.modifier)):
            assert fits(key, asked_keys(head, modifier))


@given(st.text("ab. \n", max_size=60), st.text("ab. \n", max_size=120))
def test_passages_keep_every_character_in_its_place(title, text):
    fields, seen = {"title": title, "text": text}, []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(passages, "LONGEST_PASSAGE", 20)
        for passage in passages.passages(title, text):
            for position, character in enumerate(passage.text):
                if not character.isspace():
                    field, offset = passage.place(position)
                    assert fields[field][offset] == character
                    seen.append((field, offset))
    assert len(set(seen)) == len(seen) == len("".join((title + text).split()))
