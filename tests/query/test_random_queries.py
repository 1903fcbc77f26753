"""Compiled Cypher against the oracle's loop. ASKBACK_TEST_ROUNDS multiplies the number of queries."""

import os
from random import Random

import pytest
from tests.query.oracle import negation, random_query

from askback.problems.search import in_order

ROUNDS = int(os.environ.get("ASKBACK_TEST_ROUNDS", 1))


@pytest.fixture(scope="module", params=[1, 2])
def sample(request, random_corpus):
    return (*random_corpus(request.param, 60), request.param)


def cases(seed, sizes):
    random = Random(seed)
    return [random_query(random, terms) for terms in sizes * ROUNDS]


def test_cypher_agrees_with_the_loop(sample):
    corpus, papers, seed = sample
    for case in cases(seed, [1] * 45 + [2, 3, 4, 6, 9] * 4 + [25, 60] * 2):
        assert in_order(corpus.search(case.text).ids) == case.ids(papers), case.text


def test_a_query_and_its_negation_split_the_corpus(sample):
    corpus, papers, seed = sample
    for case in cases(seed + 10, [1, 1, 1, 2, 3, 5, 30]):
        both = corpus.search(case.text).ids + corpus.search(negation(case).text).ids
        assert sorted(both, key=int) == [paper.id for paper in papers], case.text


def test_the_printed_cypher_and_query_find_the_same(sample):
    corpus, papers, seed = sample
    for case in cases(seed + 20, [1, 1, 1, 2, 4, 7, 30]):
        found = corpus.search(case.text, limit=5)
        assert (found.count, found.ids) == (len(case.ids(papers)), corpus.search(case.text).ids[:5]), (
            case.text
        )
        assert sorted((row["id"] for row in corpus.cypher(found.cypher)), key=int) == case.ids(papers), (
            case.text
        )
        assert corpus.search(str(found.query), limit=5).count == found.count, case.text


def test_explain_counts_every_clause_as_search_does(sample):
    corpus, papers, seed = sample
    for case in cases(seed + 30, [1, 3, 5]):
        explained = corpus.explain(case.text, against="@odd")
        assert explained.known.found == [id for id in case.ids(papers) if int(id) % 2], case.text
        for clause in explained.tree.walk():
            assert clause.hits == corpus.search(clause.text, limit=0).count, clause.text


def test_rewriting_keeps_the_hits(sample):
    corpus, papers, seed = sample
    for case in cases(seed + 40, [3]):
        for form in (None, "cnf", "dnf"):
            rewritten = corpus.simplify(f"{case.text} OR ({case.text} AND rat)", form).query
            assert in_order(corpus.search(rewritten).ids) == case.ids(papers), case.text


def test_what_logic_proves_holds_in_the_corpus(sample):
    corpus, _, seed = sample
    random = Random(seed)
    terms = [
        "rat",
        "=rat",
        "rats",
        "ra*",
        "rat*",
        "rat?",
        "title:rat",
        '"rat a"',
        '"a rat*"',
        "a",
        "rat NEAR/1 a",
        "a BEFORE/0 rat",
    ]
    for _ in range(25 * ROUNDS):
        compared = corpus.compare(*random.sample(terms, 2))
        assert compared.in_logic == "different" or compared.in_corpus in (compared.in_logic, "equal")
