from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tests.grammar.support import boolean_queries, cases, holds, resolve, seeded

from askback_grammar.algebra import cnf, counterexample, dnf, equivalent, implies, simplify
from askback_grammar.errors import QueryError
from askback_grammar.parser import parse
from askback_grammar.tree import And, Not, Or, Text, leaves

ATOMS = [Text(letter) for letter in "abcde"]
ASSIGNMENTS = [dict(zip(ATOMS, values, strict=True)) for values in product([False, True], repeat=len(ATOMS))]
queries = boolean_queries(st.sampled_from(ATOMS), max_leaves=16)


def truth_table(query):
    return [holds(query, truth) for truth in ASSIGNMENTS]


@pytest.mark.parametrize(("before", "after", "_notes"), cases("simplify"))
def test_simplify(before, after, _notes):
    assert str(simplify(parse(before))) == after


@seeded
@given(queries)
def test_simplifying_keeps_the_hits_and_never_lengthens(query):
    simple = simplify(query)
    assert truth_table(simple) == truth_table(query)
    assert len(str(simple)) <= len(str(query))
    assert len(list(leaves(simple))) <= len(list(leaves(query)))


@seeded
@given(queries, st.sampled_from([(cnf, And, Or), (dnf, Or, And)]))
def test_normal_forms(query, form):
    convert, outer, inner = form
    normal = convert(query)
    assert truth_table(normal) == truth_table(query)
    for clause in normal.parts if isinstance(normal, outer) else [normal]:
        for literal in clause.parts if isinstance(clause, inner) else [clause]:
            assert isinstance(literal.part if isinstance(literal, Not) else literal, Text)


@seeded
@given(queries, queries)
def test_counterexamples_agree_with_the_truth_table(first, second):
    witness = counterexample(first, second)
    assert (witness is None) == all(
        a <= b for a, b in zip(truth_table(first), truth_table(second), strict=True)
    )
    assert witness is None or (holds(first, witness) and not holds(second, witness))


def test_long_queries_do_not_blow_up():
    query = parse(" AND ".join(f"(a{n} OR b{n} OR c{n % 7} OR a{n})" for n in range(500)))
    simple = simplify(query)
    assert len(list(leaves(simple))) <= 1500
    assert equivalent(query, cnf(query))
    assert equivalent(query, simple)
    assert not implies(query, parse("a1"))
    with pytest.raises(QueryError, match="disjunctive normal form"):
        dnf(query)


def test_values_resolved_without_a_corpus_stay_apart():
    query = resolve(parse("journal:Gut OR journal:Cell OR journal:Gut"))
    assert str(simplify(query)) == "journal:Gut OR journal:Cell"
