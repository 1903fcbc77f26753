"""Long and deep queries, and the plans of ordinary ones."""

from random import Random

import pytest
from tests.query.oracle import Case, joined, negation, random_query

from askback import QueryError
from askback.problems.search import in_order

TERMS = 2000
KINDS = {
    "words": ("w{}", "rat"),
    "exact": ("=w{}", "=rats"),
    "wildcards": ("w{}*", "organ*"),
    "inner wildcards": ("w#{}?", "r#t?"),
    "phrases": ('"rat w{}"', '"rat a"'),
    "wildcard phrases": ('"w{} ra*"', '"a ra*"'),
    "texts": ("text:w{}", "text:mice"),
    "proximities": ("w{} NEAR/2 rat", "a NEAR/2 rat"),
    "values": ("journal:w{}", "journal:Gut"),
    "ranges": ("year:1{0:04}..2{0:04}", "year:2002..2003"),
    "ids": ("id:w{}", "id:7"),
    "tags": ('tag:"Kind {}"', "tag:Rodents"),
    "qualified tags": ('tag:"Animals"/q{}', 'tag:"Animals"/genetics'),
    "entities": ('entity:"Kind {}"', "entity:Pets"),
    "pairs": ('(w{0} AND tag:"Kind {0}")', "(rat AND tag:Pets)"),
}


@pytest.fixture(scope="module")
def sample(random_corpus):
    return random_corpus(3, 40)


@pytest.fixture(scope="module")
def wide(random_corpus, add_vocabulary):
    """With 2,000 concepts below one, and enough documents that the planner shuns a scan where it can."""
    corpus, _ = random_corpus(4, 60)
    add_vocabulary(corpus, {"Kinds": [], **{f"Kind {number}": ["Kinds"] for number in range(TERMS)}})
    corpus.load(
        [{"id": f"k{number}", "text": "filler", "labels": [f"Kind {number}"]} for number in range(1100)]
    )
    return corpus


def test_a_tag_with_more_than_1024_narrower_ones(wide):
    assert wide.search("tag:Kinds").count == wide.search("filler AND tag:Kinds").count == 1100
    assert wide.search("tag:=Kinds").count == 0


@pytest.mark.parametrize("kind", KINDS)
def test_2000_terms_of_one_kind(wide, kind):
    idle, telling = KINDS[kind]
    terms = [*(idle.format(number) for number in range(TERMS - 1)), telling]
    expected = in_order(wide.search(telling).ids)
    assert expected
    assert in_order(wide.search(f"({' OR '.join(terms)}) AND NOT filler").ids) == expected


def test_2000_terms_joined_by_and(wide):
    unwanted = " ".join(f'NOT w{number} NOT "w{number} ra*"' for number in range(TERMS // 2))
    assert set(wide.search(f"rat {unwanted}").ids) == set(wide.search("rat").ids)
    found = wide.search(" AND ".join(f"(rat OR w{number})" for number in range(TERMS // 2)))
    assert set(found.ids) == set(wide.search("rat").ids)


def test_a_proximity_with_2000_words(wide):
    words = " OR ".join(f"w{number}" for number in range(TERMS // 2))
    found = wide.search(f"({words} OR a) NEAR/1 ({words} OR rat)")
    assert set(found.ids) == set(wide.search("a NEAR/1 rat").ids)


def test_2000_terms_of_mixed_kinds(sample):
    corpus, papers = sample
    random = Random(0)
    groups = [joined("AND", [random_query(random, 1) for _ in range(8)]) for _ in range(TERMS // 8)]
    case = joined("OR", groups)
    assert 0 < len(case.ids(papers)) < len(papers)
    assert in_order(corpus.search(case.text).ids) == case.ids(papers)


@pytest.mark.parametrize("words_only", [True, False])
def test_50_levels_of_brackets(sample, words_only):
    corpus, papers = sample
    random = Random(1)

    def term():
        word = random.choice(["a", "6", "organic"])
        while not words_only and "(" in (case := random_query(random, 1)).text:
            pass
        return Case(word, lambda paper: word in paper.title + paper.text) if words_only else case

    case = term()
    for level in range(50):
        case = joined(["AND", "OR"][level % 2], [term(), negation(case) if level % 5 == 4 else case])
    assert in_order(corpus.search(case.text).ids) == case.ids(papers)
    with pytest.raises(QueryError, match="more than 50 levels"):
        corpus.search(f"rat AND (a OR (rat AND {case.text}))")


def operators(plan):
    yield plan["operatorType"].partition("@")[0], plan["args"].get("Details", "")
    for child in plan.get("children", ()):
        yield from operators(child)


def scans_documents(corpus, query):
    statement = corpus.search(query, limit=0).cypher
    with corpus.store.connection._session("READ") as session:
        plan = session.run(f"EXPLAIN {statement}").consume().plan
    return any(
        "Scan" in name and "Entity" not in details and "DocumentSet" not in details
        for name, details in operators(plan)
    )


@pytest.mark.parametrize(
    "query",
    [
        "rat AND NOT mice",
        "rat AND year:2001..2003",
        '"a ra*" OR text:mice OR rat NEAR/2 organ',
        "tag:Rodents AND NOT rat",
        'major:="Pets"/genetics OR entity:Animals OR @few OR id:3',
        "@few AND NOT tag:Pets AND journal:Gut",
        "(rat OR year:2001) AND tag:Pets",
        "NOT (NOT tag:Pets OR NOT @odd)",
        " OR ".join(
            f'(w{number} AND tag:"Kind {number}" AND NOT year:2001 AND @odd AND "a w*")'
            for number in range(20)
        ),
    ],
)
def test_a_positive_word_tag_or_set_spares_the_scan(wide, query):
    assert not scans_documents(wide, query)


def test_the_check_sees_a_scan(wide):
    assert scans_documents(wide, "NOT tag:Pets")
