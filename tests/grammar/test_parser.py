import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tests.grammar.support import boolean_queries, cases, resolve, seeded

from askback_grammar import limits
from askback_grammar.errors import QueryError
from askback_grammar.parser import parse
from askback_grammar.printer import unparse
from askback_grammar.resolved import Linked, Token, Words
from askback_grammar.tree import And, Concept, Near, Range, SavedSet, Text, any_of, leaves

AWKWARD = [*"aB1 \"\\“”()[]{}:=@#*/,.-+&|!~<'¬é\n", "and", "NOT", "near/3", "NEAR", "tag", "..", "#1"]
texts = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=4).map("".join).filter(str.strip)
fields = texts.map(str.lower)
words = st.builds(Text, texts, st.none() | fields, st.booleans())
proximities = st.recursive(
    words,
    lambda side: (
        st.builds(Near, side, side, st.integers(0, 9), st.booleans())
        | st.lists(side, min_size=2, max_size=2).map(any_of)
    ),
    max_leaves=4,
)
atoms = st.one_of(
    proximities,
    st.builds(Range, fields, st.sampled_from([None, "-1.5", "2015"]), st.sampled_from(["2016", "2016-03"])),
    st.builds(
        Concept, st.just("tag"), texts, st.booleans(), st.booleans(), st.lists(texts, max_size=2).map(tuple)
    ),
    st.builds(Concept, st.just("entity"), texts, st.booleans()),
    st.builds(SavedSet, texts),
)


@pytest.mark.parametrize(("typed", "printed", "_notes"), cases("parse"))
def test_parse(typed, printed, _notes):
    assert unparse(parse(typed)) == printed
    assert parse(printed) == parse(typed)


def test_leaves_hold_their_parts_and_places():
    text = ' title:="a \\"b"\tmajor:="X"/y,"z z" year:..5'
    assert parse(text) == And(
        (
            Text('a "b', "title", True),
            Concept("tag", "X", False, True, ("y", "z z")),
            Range("year", None, "5"),
        )
    )
    places = [text[leaf.span.start : leaf.span.end] for leaf in leaves(parse(text))]
    assert places == ['title:="a \\"b"', 'major:="X"/y,"z z"', "year:..5"]


def test_references_stand_for_earlier_queries():
    assert parse("#1 AND #2", {1: parse("a OR b"), 2: parse("c d")}) == parse("(a OR b) c d")


def test_resolved_leaves_print_as_written_or_as_they_would_be():
    assert str(resolve(parse("Mouse tag:=X"))) == "Mouse AND tag:=X"
    made = And((Words((Token("exact", "a"),), "title"), Linked("MENTIONS", ("1", "2"), ("b", "c"))))
    assert str(made) == "title:=a AND (entity:b OR entity:c)"


@pytest.mark.parametrize("text", ["", " \n\xa0"])
def test_empty_query(text):
    with pytest.raises(QueryError, match="empty"):
        parse(text)


def test_the_largest_queries_parse():
    assert len(parse(" OR ".join(["a"] * limits.MAX_TERMS)).parts) == limits.MAX_TERMS
    deep = "a OR NOT (" * limits.MAX_NESTING + "a b" + ")" * limits.MAX_NESTING
    assert parse(str(parse(deep))) == parse(deep)


@pytest.mark.parametrize(
    "text",
    [
        "a" * (limits.MAX_CHARACTERS + 1),
        "a " * (limits.MAX_TERMS + 1),
        "(" * 5000 + "a" + ")" * 5000,
        "NOT " * 5000 + "a",
        "a NEAR/1 " * 20 + "a",
        "a NEAR/" + "9" * 5000 + " b",
        f"({'a ' * 200}) NEAR/1 ({'b ' * 200})",
    ],
    ids=["characters", "terms", "brackets", "negations", "proximities", "distance", "distribution"],
)
def test_past_the_limits(text):
    with pytest.raises(QueryError) as refusal:
        parse(text)
    assert refusal.value.code == "too-large"


@seeded
@given(boolean_queries(atoms, max_leaves=4))
def test_print_then_parse_is_the_identity(query):
    assert parse(unparse(query)) == query


def test_parsing_loads_no_algebra():
    script = "import sys, askback_grammar.parser, askback_grammar.dialects; sys.exit('sympy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
