import pytest
from hypothesis import given
from hypothesis import strategies as st
from tests.grammar.support import boolean_queries, cases, kinds, real_strategies, resolve, seeded

from askback_grammar.algebra import equivalent
from askback_grammar.dialects import read, write
from askback_grammar.dialects.pubmed_writer import numbered_lines
from askback_grammar.errors import QueryError
from askback_grammar.parser import parse
from askback_grammar.resolved import Linked, Values
from askback_grammar.tree import Text

SAYABLE_IN_BOTH = [
    'title:="heart attack*"',
    'title:="or"',
    'title:="a AND (b"',
    "title:=12",
    "=a OR keywords:=a",
    "substances:=b",
    'tag:"Wounds and Injuries"',
    'major:="Asthma"/diagnosis',
    'tag:*/"prevention & control"',
    "title:=a NEAR/2 title:=b",
    "year:2015..2015",
    "language:=eng",
    "publication_types:=review",
]
SAYABLE = {
    "pubmed": [
        *SAYABLE_IN_BOTH,
        "year:2015..",
        "date:2015-03-02..2016-01-15",
        "tag:*/surgery,transplantation",
    ],
    "ovid": [*SAYABLE_IN_BOTH, "text:=tumo?r", "=wom#n", "(=a* OR =b) NEAR/0 (=c BEFORE/0 =d)"],
}


def exported(text, dialect):
    return write(resolve(parse(text)), dialect)


@pytest.mark.parametrize(
    ("dialect", "typed", "written", "notes"),
    [(dialect, *case) for dialect in ("pubmed", "ovid", "lucene") for case in cases(f"write_{dialect}")],
)
def test_write(dialect, typed, written, notes):
    translation = exported(typed, dialect)
    assert (translation.text, kinds(translation.notes)) == (written, notes)


def test_askback_is_written_as_typed():
    assert exported("mouse or @set", "askback").text == "mouse OR @set"


def test_a_wildcard_after_three_characters_is_spelled_out_for_pubmed():
    translation = exported("title:(ear* OR wom#n)", "pubmed")
    terms = translation.text.split(" OR ")
    assert {"ear[ti]", "ears*[ti]", "woman[ti]", "women[ti]"} <= set(terms)
    assert "ear*[ti]" not in terms and "womn[ti]" not in terms
    assert not translation.notes


def test_journals_picked_by_a_word_are_named_in_full():
    journals = Values("journal", ("Gut", "Gut Microbes"), written=Text("gut*", "journal"))
    assert write(journals, "pubmed").text == 'Gut[ta] OR "Gut Microbes"[ta]'


@pytest.mark.parametrize("dialect", ["pubmed", "ovid"])
def test_what_cannot_be_said_is_named(dialect):
    for typed in ["@included", "colour:red", "score:1..2"]:
        with pytest.raises(QueryError, match=f"{typed} cannot be exported"):
            exported(f"a AND {typed}", dialect)
    with pytest.raises(QueryError, match="tag:grain cannot be exported"):
        write(Linked("TAGGED", ("grain",), ("grain",), sources=("labels",)), dialect)


def test_numbered_lines():
    lines = numbered_lines(resolve(parse("title:(mouse NOT b) tag:C")))
    assert lines == ["mouse[ti] OR mice[ti]", "b[ti]", '"C"[mh]', "#1 AND #3 NOT #2"]
    assert numbered_lines(resolve(parse("title:a"))) == ["a[ti]"]


@pytest.mark.parametrize("dialect", SAYABLE)
@seeded
@given(data=st.data())
def test_write_then_read_keeps_the_meaning(dialect, data):
    query = data.draw(boolean_queries(st.sampled_from(SAYABLE[dialect]).map(parse)))
    translation = write(resolve(query), dialect)
    assert not translation.notes
    assert equivalent(read(translation.text, dialect).query, query)


@pytest.mark.parametrize("dialect", ["pubmed", "ovid"])
def test_published_strategies_are_stable_once_exported(dialect):
    stable = 0
    strategies = real_strategies(dialect)
    for name, text in strategies.items():
        try:
            first = write(resolve(read(text, dialect).query), dialect).text
        except QueryError:
            continue
        assert write(resolve(read(first, dialect).query), dialect).text == first, name
        stable += 1
    assert stable >= 0.95 * len(strategies)
