from math import log

import pytest
from hypothesis import given
from hypothesis import strategies as st

from askback.errors import UsageError
from askback.language.wrappers import Wrap, covering_width, covering_widths, deepest_meet, information

terms = st.sampled_from("abcd")
texts = st.lists(terms, max_size=30)
widths = st.integers(0, 12)
wrappers = st.recursive(
    st.builds(Wrap, terms, widths),
    lambda inner: st.one_of(
        st.builds(lambda a, b: a & b, inner, inner),
        st.builds(lambda a, b: a | b, inner, inner),
        st.builds(lambda a, b: a @ b, inner, inner),
    ),
    max_leaves=4,
)


@given(texts, terms, widths)
def test_a_wrapper_keeps_what_is_within_its_width(text, term, width):
    expected = [
        each if term in text[max(0, at - width) : at + width + 1] else None for at, each in enumerate(text)
    ]
    assert Wrap(term, width)(text) == expected


@given(texts, terms, widths, widths)
def test_wrappers_of_one_term_are_idempotent_and_ordered(text, term, one, other):
    a, b, narrow, wide = (Wrap(term, width) for width in (one, other, min(one, other), max(one, other)))
    assert (a @ a)(text) == a(text)
    assert (a @ b)(text) == (b @ a)(text) == (a & b)(text) == narrow(text)
    assert (a | b)(text) == wide(text)


@given(texts, wrappers, wrappers, wrappers)
def test_meet_and_join_make_a_distributive_lattice(text, a, b, c):
    for left, right in [
        (a & b, b & a),
        (a | b, b | a),
        ((a & b) & c, a & (b & c)),
        ((a | b) | c, a | (b | c)),
        (a & (a | b), a),
        (a | (a & b), a),
        (a & (b | c), (a & b) | (a & c)),
        (a | (b & c), (a | b) & (a | c)),
    ]:
        assert left(text) == right(text)


@given(texts, wrappers, wrappers, wrappers)
def test_composition_applies_in_turn_and_keeps_no_more_than_the_meet(text, a, b, c):
    assert (a @ b)(text) == a(b(text))
    assert ((a @ b) @ c)(text) == (a @ (b @ c))(text)
    assert ((a @ b) | (a & b))(text) == (a & b)(text)


def test_composition_does_not_commute():
    text, a, b = list("axbx"), Wrap("a", 2), Wrap("b", 1)
    assert (b @ a)(text) == [None, "x", "b", None]
    assert (a @ b)(text) == [None] * 4


@given(texts, terms)
def test_the_covering_width_is_the_least_that_keeps_all(text, term):
    least = next((width for width in range(len(text)) if Wrap(term, width)(text) == text), None)
    assert covering_width(term, text) == covering_widths(text).get(term) == least


@given(texts, wrappers, wrappers, st.integers(1, 1000))
def test_wrapping_never_adds_information(text, a, b, size):
    left = [information(each, size) for each in ((a @ b)(text), b(text), (a | b)(text), text)]
    assert [round(each, 9) for each in left] == sorted(round(each, 9) for each in left)
    assert left[-1] == len(text)


def test_a_blank_is_worth_what_the_paper_says():
    assert information([None], 10) == pytest.approx(0.0458, abs=1e-4)
    assert information(Wrap("a", 1)(list("abcde")), 20) == pytest.approx(2 + 3 * (1 - log(19) / log(20)))


@given(st.lists(st.integers(1, 2**20 - 1), min_size=1))
def test_the_deepest_meet_is_the_first_position_that_most_keep(kept):
    assert deepest_meet(kept) == max(range(20), key=lambda at: sum(each >> at & 1 for each in kept))


def test_a_negative_width_is_refused():
    with pytest.raises(UsageError, match="cannot be -1"):
        Wrap("a", -1)
