import pytest
from hypothesis import given
from hypothesis import strategies as st

from askback.language.parsing import load_model
from askback.language.questions.classes import class_by_rules
from askback.language.questions.lexicon import data_lines, listed_verb
from askback.language.questions.question import Question
from askback.language.questions.sentences import LONGEST_SENTENCE, sentence_spans
from askback.language.questions.shapes import Step, shapes


def analysed(text):
    return Question(load_model()(text))


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("In what country was Albert Einstein born?", "LOC:country"),
        ("Who bought YouTube?", "HUM:ind"),
        ("Who was Ada Lovelace?", "HUM:desc"),
        ("What does MRSA stand for?", "ABBR:exp"),
        ("What is a ribosome?", "DESC:def"),
        ("Why do leaves fall?", "DESC:reason"),
        ("What kind of animal is a quokka?", "ENTY:animal"),
        ("What is the name of Brazil's largest city?", "LOC:city"),
        ("How much did the bridge cost?", "NUM:money"),
        ("How many moons has Mars?", "NUM:count"),
        ("The treaty was signed in what year?", "NUM:date"),
    ],
)
def test_rules_give_the_class(text, kind):
    assert class_by_rules(analysed(text)) == kind


def test_rules_know_fifty_classes_in_six_groups():
    classes = {line.split()[0] for line in data_lines("nouns.txt")} | {"DESC:manner", "HUM:desc"}
    assert len(classes) == 50
    assert len({name.partition(":")[0] for name in classes}) == 6


@pytest.mark.parametrize(
    ("text", "answer", "statement"),
    [
        ("In what country was Albert Einstein born?", "Germany", "Albert Einstein was born in Germany"),
        ("Who bought YouTube?", "Google", "Google bought YouTube"),
        ("When did the war end?", "1945", "the war end in 1945"),
        ("What did Google buy?", "YouTube", "Google buy YouTube"),
    ],
)
def test_declarative_form(text, answer, statement):
    assert analysed(text).declarative(answer) == statement


@pytest.mark.parametrize(
    ("text", "step"),
    [
        ("Which chemicals cause seizures?", Step("chemicals", "cause", True, "seizures")),
        ("What diseases are induced by lithium?", Step("diseases", "cause", False, "lithium")),
        ("Which diseases does lithium cause?", Step("diseases", "cause", False, "lithium")),
        ("Which diseases result from lithium?", Step("diseases", "cause", False, "lithium")),
        ("What are the side effects of lithium?", Step("", "cause", False, "lithium")),
        ("List the inhibitors of renin", Step("", "inhibit", True, "renin")),
        ("Which drugs are used to treat gout?", Step("drugs", "treat", True, "gout")),
        (
            "Who founded the company that bought YouTube?",
            Step("", "found", True, Step("company", "buy", True, "YouTube")),
        ),
    ],
)
def test_shapes(text, step):
    assert step in [shape.step for shape in shapes(text, listed_verb)]


@given(st.lists(st.sampled_from(["A", "b", ". ", " ", "\n", "?", '"', "x" * 400]), max_size=30).map("".join))
def test_sentences_lose_nothing_but_spaces(text):
    pieces = [text[start:end] for start, end in sentence_spans(text)]
    assert "".join("".join(pieces).split()) == "".join(text.split())
    assert all(0 < len(piece) <= LONGEST_SENTENCE for piece in pieces)
