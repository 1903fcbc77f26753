import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from askback.errors import QueryError
from askback.language.ellipses import pattern_phrases
from askback_grammar.emsee.expansion import MAX_PHRASES, expand, expand_directly, size
from askback_grammar.emsee.parser import parse
from askback_grammar.emsee.tree import Sum, product, write

LINES = (Path(__file__).parent / "fixtures/patterns.txt").read_text("utf-8").splitlines()

expressions = st.recursive(
    st.sampled_from(["a", "b c", "IL-", "-2", "+", "x / y", "CD4(+)", 'q"', "pre‿", " -9", "a*b"]),
    lambda inner: st.lists(inner, min_size=2, max_size=3).flatmap(
        lambda parts: st.sampled_from([Sum(tuple(parts)), product(*parts)])
    ),
    max_leaves=9,
)


@pytest.mark.parametrize("case", [line for line in LINES if not line.startswith("#")])
def test_phrases(case):
    pattern, phrases = case.split(" => ")
    assert pattern_phrases(pattern) == phrases.split("; ")


@given(expressions)
def test_sympy_and_direct_expansion_agree_and_survive_printing(expression):
    phrases = expand(expression)
    assert phrases == expand_directly(expression) == expand(parse(write(expression)))
    assert len(phrases) <= size(expression)


@pytest.mark.parametrize(
    ("pattern", "cause", "place"),
    [
        ("(B ⊕ T * cells", "never closed", "("),
        ("B ⊕ T) * cells", "closes nothing", ")"),
        ("(B ⊕ ) * cells", "missing before", ")"),
        ("| T", "missing before", "|"),
        ("B cell*", "missing after", "*"),
        ('"B | T', "never closed", '"'),
        ('"" | T', "no words", '""'),
        ("- | T", "without words", "- | T"),
        ("", "without words", ""),
    ],
)
def test_faults_name_their_place(pattern, cause, place):
    with pytest.raises(QueryError, match=cause) as raised:
        pattern_phrases(pattern)
    assert pattern[raised.value.span.start : raised.value.span.end] == place


@pytest.mark.parametrize(
    "pattern",
    [
        " * ".join(["(a | b)"] * 40),
        "(" * 500 + "a | b" + ")" * 500,
        "a " * 5000,
        ", ".join(map(str, range(300))) + " and 300 cells",
    ],
)
def test_large_patterns_are_refused(pattern):
    with pytest.raises(QueryError) as raised:
        pattern_phrases(pattern)
    assert raised.value.code == "too-large"


def test_the_largest_pattern_is_expanded():
    assert len(pattern_phrases(" * ".join(["(a | b)"] * 8))) == MAX_PHRASES


@given(
    st.lists(st.sampled_from([*'()⊕|*"-/,‿ \n\xa0', "and", " or ", "B", "cells", "both ", "the "])).map(
        "".join
    )
)
def test_any_text_gives_phrases_or_a_placed_error(pattern):
    try:
        assert pattern_phrases(pattern)
    except QueryError as error:
        assert 0 <= error.span.start <= error.span.end <= len(pattern)


def test_plain_english_loads_no_heavy_library():
    script = (
        "import sys; from askback.language.ellipses import pattern_phrases as phrases;"
        "phrases('B cells'); phrases('B and T cells'); print({'spacy', 'sympy', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
