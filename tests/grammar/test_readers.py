import pytest
from hypothesis import given
from hypothesis import strategies as st
from tests.grammar.support import cases, kinds, real_strategies, seeded

from askback_grammar.dialects import READABLE, read
from askback_grammar.errors import QueryError
from askback_grammar.parser import parse

UNREADABLE = {
    "clef-CD009263": "this bracket closes nothing",
    "clef-CD007868": "line 26 refers to itself",
    "clef-CD011431": "an operator is missing",
}
FRAGMENTS = [
    *'()[]"“/\\*$?#:=@.,-\n\t é²٣İſ',
    *" AND | or |NOT | adj2 | NEAR/2 |asthma|1|2015|#1|1. |exp |or/1-2|limit 1 to |yr=|tag:|..".split("|"),
    *"[tiab] [mh] [dp] [sh] [ti:~2] [sb] .ti. .sh. .ed. .fs. /dt".split(),
]


@pytest.mark.parametrize(
    ("dialect", "pasted", "printed", "notes"),
    [(dialect, *case) for dialect in READABLE for case in cases(f"read_{dialect}")],
)
def test_read(dialect, pasted, printed, notes):
    strategy = read(pasted, dialect)
    assert (str(strategy.query), kinds(strategy.notes)) == (printed, notes)


@pytest.mark.parametrize(("pasted", "message", "_notes"), cases("errors"))
def test_errors_name_place_cause_and_fix(pasted, message, _notes):
    dialect, _, text = pasted.partition(": ")
    with pytest.raises(QueryError) as error:
        read(text, dialect)
    assert message in str(error.value)
    assert error.value.span and error.value.fix and error.value.source == text


def test_lines_keep_their_numbers_and_text():
    pasted = "4. a.ti. (12)\r\n5. b.ti\r\n6. 4 or 5"
    strategy = read(pasted, "ovid")
    assert [(line.number, line.text, str(line.query)) for line in strategy.lines] == [
        (4, "4. a.ti. (12)", "title:=a"),
        (5, "5. b.ti", "title:=b"),
        (6, "6. 4 or 5", "title:=a OR title:=b"),
    ]
    assert [pasted[note.span.start : note.span.end] for note in strategy.notes] == ["(12)", "b.ti"]


@pytest.mark.parametrize("dialect", READABLE)
@pytest.mark.parametrize("template", ["#{0} OR #{0}", "b NOT (#{0} OR a)"])
def test_lines_that_grow_without_end_are_refused(dialect, template):
    with pytest.raises(QueryError) as refusal:
        read("\n".join(["a", *(template.format(number) for number in range(1, 200))]), dialect)
    assert refusal.value.code == "too-large"


def test_unknown_dialect():
    with pytest.raises(QueryError, match="askback, pubmed, ovid"):
        read("a", "lucene")


@pytest.mark.parametrize("dialect", READABLE)
@seeded
@given(text=st.lists(st.sampled_from(FRAGMENTS), max_size=12).map("".join) | st.text(max_size=20))
def test_any_text_is_a_query_or_a_query_error(dialect, text):
    try:
        query = read(text, dialect).query
    except QueryError as error:
        assert str(error)
    else:
        assert parse(str(query)) == query


@pytest.mark.parametrize("dialect", ["pubmed", "ovid"])
def test_published_strategies(dialect):
    for name, text in real_strategies(dialect).items():
        if name in UNREADABLE:
            with pytest.raises(QueryError, match=UNREADABLE[name]):
                read(text, dialect)
        else:
            strategy = read(text, dialect)
            assert parse(str(strategy.query)) == strategy.query, name
            assert dialect == "pubmed" or len(strategy.lines) == len(text.split("\n")), name
