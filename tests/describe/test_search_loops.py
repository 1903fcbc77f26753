"""The compiled loops and the exhaustive search, against brute force."""

from itertools import permutations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askback.problems.describe.fit.beam import Beam, Rules
from askback.problems.describe.fit.formula import AND, OR, join, length_of, matches_blank
from askback.problems.describe.fit.shortest import ShortestExact
from askback.problems.describe.fit.task import Task
from askback.problems.describe.index.terms import Kind, TermGroup, Terms
from askback_grammar.tree import Text


def task_of(has, weights):
    group = TermGroup.listing(
        Kind.WORD, [Text("word")] * has.shape[1], [np.flatnonzero(column).tolist() for column in has.T]
    )
    terms = Terms([group], len(has))
    return Task(terms, weights, np.arange(len(has)), terms.frequencies, np.ones(len(terms), bool), 10)


def all_formulas(terms):
    """Shortest first."""
    for length in (1, 2, 3):
        for chosen, signs in product(permutations(range(terms), length), product((0, 1), repeat=length)):
            first, *rest = (2 * term + sign for term, sign in zip(chosen, signs, strict=True))
            for outer, inner in product((AND, OR), repeat=2):
                formula = join(outer, [first, join(inner, rest)]) if rest else first
                if not matches_blank(formula):
                    yield formula


FORMULAS = list(dict.fromkeys(all_formulas(5)))


@settings(max_examples=400)
@given(st.integers(0, 10**6), st.sampled_from(FORMULAS), st.integers(4, 60), st.booleans())
def test_the_shortest_exact_query_is_found(seed, hidden, documents, spoiled):
    rng = np.random.default_rng(seed)
    has = rng.random((documents, 5)) < rng.uniform(0.15, 0.7, 5)
    has[rng.integers(documents, size=5), range(5)] = True
    members = task_of(has, np.zeros(documents)).hits(hidden)
    members[0] ^= spoiled
    if members.all() or not members.any():
        return
    task = task_of(has, members.astype(float))
    search = ShortestExact(task.terms, task.allowed, True, task.clash)
    found = search.find(
        task.inside, np.flatnonzero(~members), (task.within, task.frequencies - task.within), 3
    )
    shortest = next((formula for formula in FORMULAS if (task.hits(formula) == members).all()), None)
    assert (found is None) == (shortest is None)
    if found is not None:
        assert (task.hits(found) == members).all()
        assert length_of(found) == length_of(shortest)


@settings(max_examples=100)
@given(st.integers(0, 10**6), st.sampled_from(FORMULAS))
def test_every_move_has_the_counts_of_the_query_that_it_makes(seed, start):
    rng = np.random.default_rng(seed)
    task = task_of(rng.random((300, 9)) < 0.4, rng.choice([0, 0, 0, 0.25, 1], 300))
    board = task.board_of(np.arange(9))
    beam = Beam(board, Rules(10, np.full((2, 2, 9), 0.1, np.float32)), 20)
    moves = list(beam.neighbours(beam.seed(start), length_of(start)))
    assert moves
    for scored, length in moves:
        fit = task.fit(scored.formula)
        assert (scored.found, scored.hits, length) == (
            pytest.approx(fit.found),
            fit.hits,
            length_of(scored.formula),
        )
