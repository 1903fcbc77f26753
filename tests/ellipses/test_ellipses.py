import json
from pathlib import Path

import pytest
from benchmarks import ellipses as benchmark
from hypothesis import given
from hypothesis import strategies as st

import askback
from askback.cli.app import run
from askback.errors import UsageError
from askback.language.ellipses import pattern_phrases, resolve_span
from askback.language.ellipses.syntax import Syntax
from askback_grammar.emsee.expansion import expand
from askback_grammar.emsee.parser import parse

SENTENCES = (Path(__file__).parent / "fixtures/sentences.txt").read_text("utf-8").splitlines()
PIECES = [
    " and ",
    " or ",
    ", ",
    " ",
    " ",
    *'-/()+."\n',
    "B",
    "IL-2",
    "cells",
    "pre",
    "postnatal",
    "both ",
    "β",
]
texts = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)


@pytest.fixture(scope="module")
def no_corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ellipses") / "askback.db"
    yield askback.open(folder)
    assert not folder.exists()


@pytest.mark.parametrize("case", SENTENCES)
def test_sentences(no_corpus, case):
    sentence, _, expected = case.partition(" =>")
    found = no_corpus.ellipses(sentence)
    assert "; ".join(each.expression for each in found) == expected.strip()
    for each in found:
        assert sentence[each.start : each.end] == each.text
        assert pattern_phrases(each.expression) == each.expansions


def test_a_span_is_resolved_whether_or_not_it_leaves_words_out(no_corpus):
    text = "Here insulin and glucagon act on B and T cells."
    (whole,), (elided,) = no_corpus.ellipses(text, (5, 25)), no_corpus.ellipses(text, span=(33, 46))
    assert (whole.elliptical, whole.expansions) == (False, ["insulin", "glucagon"])
    assert (elided.start, elided.end, elided.expansions) == (33, 46, ["B cells", "T cells"])
    assert no_corpus.ellipses(text, (0, 12)) == []


@given(texts)
def test_any_span_expands_as_its_expression_says(text):
    if found := resolve_span(Syntax(text), 0, len(text), None):
        assert expand(parse(found.expression)) == found.expansions


@given(texts)
def test_any_text_gives_true_offsets(no_corpus, text):
    assert all(text[each.start : each.end] == each.text for each in no_corpus.ellipses(text))


@pytest.mark.parametrize(
    ("text", "span"),
    [(None, None), ("a" * 100_001, None), ("\udc80", None), ("a" * 2000, (0, 2000))]
    + [("B and T", span) for span in [(3, 99), (-1, 3), (3, 3), (1,), "ab", 4, (0.0, 2.0)]],
    ids=lambda value: ascii(value)[:12],
)
def test_bad_input_is_refused(no_corpus, text, span):
    with pytest.raises(UsageError):
        no_corpus.ellipses(text, span)


def test_the_phrases_of_the_corpus_decide_the_attachment(new_corpus):
    phrase = "copper and steel wire"

    def expansions(text):
        corpus = new_corpus()
        corpus.load([{"id": number, "text": text} for number in range(20)])
        return corpus.ellipses(phrase, (0, len(phrase)))[0].expansions

    assert expansions("The copper wires of the coil lie on a steel wire.") == ["copper wire", "steel wire"]
    assert expansions("The copper is sold with the steel wire.") == ["copper", "steel wire"]


def test_command(tmp_path, capsys):
    command = ["--db", str(tmp_path / "none"), "ellipses", "We counted B and T cells."]
    assert run(command) == 0
    assert (
        capsys.readouterr().out == "B and T cells  (11..24)\n  = (B ⊕ T) * cells\n    B cells\n    T cells\n"
    )
    assert run([*command, "--json", "--span", "11", "24"]) == 0
    assert json.loads(capsys.readouterr().out)[0]["expansions"] == ["B cells", "T cells"]
    assert not list(tmp_path.iterdir())


def test_beats_the_baseline_on_held_out_genia_documents(shared, no_corpus):
    rows = benchmark.read(shared / "ellipsis", "genia", "phrases")
    rows = [row for row in rows if benchmark.is_held_out(row["doc"])][::2]
    accuracy, *_, expanded = benchmark.measures(rows, benchmark.answers(no_corpus, rows, span_given=True))
    plain, *_, plain_expanded = benchmark.measures(rows, [benchmark.baseline(row["phrase"]) for row in rows])
    assert accuracy > plain
    assert expanded < plain_expanded
