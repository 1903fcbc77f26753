import json
import random

import numpy as np
import pytest
from tests.describe.support import WORDS, having, random_documents

import askback
from askback.problems.describe.fit import beam, validation
from askback_grammar.parser import parse
from askback_grammar.tree import And, Not, Or, children


def nodes(query):
    yield query
    for child in children(query):
        yield from nodes(child)


@pytest.mark.parametrize(
    "hidden",
    [
        "apple",
        "apple AND NOT tiger",
        "apple AND (river OR lemon)",
        "apple OR (river AND NOT lemon)",
        "(apple OR tiger) AND (river OR lemon) AND NOT zebra",
        "(apple AND tiger) OR (river AND lemon) OR (ocean AND violin AND NOT kitten)",
        "apple AND NOT (river AND lemon) AND NOT zebra",
    ],
)
def test_a_hidden_query_is_recovered_with_no_more_terms(words, hidden):
    ids = words.search(hidden).ids
    best = words.describe(ids)
    assert sorted(best.terms) == sorted(word for word in WORDS if word in hidden)
    assert (best.f1, best.pairwise_error, best.missed, best.extra) == (1, 0, [], [])
    assert set(words.search(str(best.query)).ids) == set(ids)
    assert best.expected.f1 > 0.9


def noisy(documents, seed=0):
    rng = random.Random(seed)
    return having(
        documents, lambda has: rng.random() < (0.8 if {"apple", "river"} & has and "tiger" in has else 0.02)
    )


def test_the_figures_are_those_of_the_printed_cypher(words, documents):
    ids = noisy(documents)
    best = words.describe(ids)
    hits = {row["id"] for row in words.cypher(best.cypher)}
    assert best.precision == len(hits & set(ids)) / len(hits)
    assert best.recall == len(hits & set(ids)) / len(ids)
    assert (set(best.missed), set(best.extra)) == (set(ids) - hits, hits - set(ids))
    assert parse(str(best.query)) == best.query
    assert sorted(best.terms) == ["apple", "river", "tiger"]


def test_pairwise_error_counts_the_papers_pairs(words, documents):
    ids = set(noisy(documents))
    best = words.describe(ids)
    hits, everyone = set(words.search(best.query).ids), [document["id"] for document in documents]
    pairs = [(a, b) for a in everyone for b in everyone if a < b and (a in ids or b in ids)]
    errors = sum(((a in hits) == (b in hits)) != (a in ids and b in ids) for a, b in pairs)
    assert best.pairwise_error == pytest.approx(errors / len(pairs))


def test_alternatives_trade_length_for_fit(words, documents):
    ids = noisy(documents)
    best = words.describe(ids)
    assert [len(other.terms) for other in best.alternatives][:3] == [1, 2, 3]
    assert [other.f1 for other in best.alternatives] == sorted(other.f1 for other in best.alternatives)
    for other in best.alternatives:
        hits = set(words.search(str(other.query)).ids)
        assert other.f1 == pytest.approx(2 * len(hits & set(ids)) / (len(hits) + len(ids)))
    assert len(words.describe(ids, terms=2).terms) == 2


def test_a_contribution_is_what_the_query_loses_without_the_term(words):
    best = words.describe("apple OR (tiger AND river)")
    added = {term.term: (term.found, term.extra) for term in best.contributions}
    assert added["apple"] == (words.search("apple AND NOT (tiger AND river)").count, 0)
    assert added["tiger"] == (0, -words.search("river AND NOT tiger AND NOT apple").count)


def test_expected_figures_see_through_a_random_subset(words, documents):
    best = words.describe([document["id"] for document in random.Random(3).sample(documents, 30)])
    low, high = best.expected.f1_interval
    assert low <= best.expected.f1 <= high
    assert best.expected.f1 < 0.15 < best.f1


def test_near_duplicates_share_a_fold(corpus):
    rng = random.Random(5)
    texts = [[f"w{rng.randrange(9000)}x" for _ in range(80)] for _ in range(150)]
    copies = [[*text[:40], f"edit{copy}x", *text[41:]] for text in texts for copy in range(4)]
    corpus.load({"id": row, "text": " ".join(text)} for row, text in enumerate(copies))
    best = corpus.describe(list(range(24)))
    assert best.f1 > 0.9
    assert best.expected.recall < 0.2  # with its copies in other folds, each document would be found


def test_the_same_documents_give_the_same_query_in_any_order(words, documents, new_corpus):
    other = new_corpus()
    other.load(documents[300:][::-1])
    other.load(documents[:300])
    for options in ({}, {"goal": "search"}):
        one, two = (corpus.describe(noisy(documents, 7), **options) for corpus in (words, other))
        assert (str(one.query), one.expected) == (str(two.query), two.expected)


def test_keep_ban_and_no_not(words):
    subset = "apple AND NOT tiger"
    assert "zebra" in words.describe(subset, keep="zebra").terms
    assert {"zebra", "ocean"} <= set(words.describe(subset, keep=["zebra", "ocean"], goal="search").terms)
    assert "apple" not in words.describe(subset, ban=["Apples"]).terms
    assert "apple" not in words.describe(subset, ban="appl*").terms
    assert not any(isinstance(node, Not) for node in nodes(words.describe(subset, no_not=True).query))


def test_within_narrows_what_the_subset_is_told_from(words):
    best = words.describe("apple AND river", within="river")
    assert (str(best.query), best.f1, best.documents) == ("apple", 1, words.search("river").count)
    assert "in the whole corpus" in best.notes[-1]
    partly = words.describe("apple", within="river")
    assert partly.size == best.size
    assert "left out" in partly.notes[0]


def test_from_makes_the_fewest_edits(words):
    subset = "(apple OR river) AND tiger"
    assert (
        str(words.describe(subset, from_="(river OR apple) AND tiger").query) == "(river OR apple) AND tiger"
    )
    assert str(words.describe(subset, from_="river AND tiger").query) == "(river OR apple) AND tiger"
    assert (
        str(words.describe(subset, from_="(river OR apple) AND tiger AND zebra").query)
        == "(river OR apple) AND tiger"
    )
    swapped = words.describe(subset, from_="(rivers OR lemon) AND tiger")
    assert (swapped.terms, len(swapped.alternatives)) == (["rivers", "apple", "tiger"], 2)


def test_weights_decide_in_a_ranked_subset(words):
    apples, rivers = words.search("apple").ids, words.search("river").ids
    assert str(words.describe(dict.fromkeys(rivers, 0.1) | dict.fromkeys(apples, 1.0)).query) == "apple"
    best = words.describe(dict.fromkeys(apples, 0.1) | dict.fromkeys(rivers, 0.9))
    assert (str(best.query), best.precision) == ("river", pytest.approx(0.9))


def test_a_search_is_or_groups_joined_by_and_and_reaches_its_recall(corpus):
    documents = random_documents(3000, seed=2, share=0.1)
    corpus.load(documents)
    rng = random.Random(0)
    relevant = having(
        documents,
        lambda has: {"apple", "river", "lemon"} & has and {"tiger", "zebra"} & has and rng.random() < 0.8,
    )
    seen = [document["id"] for document in documents[:1500]]
    best = corpus.describe([id for id in relevant if id in seen], within=seen, goal="search")
    assert isinstance(best.query, And)
    assert all(isinstance(group, Or) and not any(map(children, group.parts)) for group in best.query.parts)
    hits = set(corpus.search(best.query).ids)
    assert len(hits & set(relevant)) >= 0.95 * len(relevant)
    assert len(hits) < 2 * len(relevant)


def test_examples_leave_other_documents_unjudged(words):
    examples = sorted(words.search("apple AND tiger").ids, key=lambda id: (len(id), id))[:12]
    best = words.describe(examples, examples=True)
    assert len(set(words.search(best.query).ids) & set(words.search("apple AND tiger").ids)) > 24
    assert any("unjudged" in note for note in best.notes)


@pytest.mark.parametrize(("owner", "step"), [(beam.Beam, "neighbours"), (validation.Fold, "score")])
def test_ctrl_c_returns_the_best_so_far(words, documents, monkeypatch, owner, step):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(owner, step, interrupt)
    best = words.describe(noisy(documents))
    assert best.interrupted
    assert best.expected is None
    assert best.hits == words.search(best.query).count


@pytest.mark.parametrize(
    ("subset", "options", "message"),
    [
        (["d1", "nowhere"], {}, "nowhere"),
        ([], {}, "no documents"),
        ("apple AND NOT apple", {}, "no documents"),
        ("apple OR NOT apple", {}, "whole of the corpus"),
        ("apple", {"within": "apple"}, "whole of apple"),
        ("apple", {"within": "NOT apple"}, "lacks"),
        (np.array([True, False]), {}, "mask"),
        ("apple", {"terms": 0}, "0 terms"),
        ("apple", {"goal": "search", "recall": 95}, "0.95"),
        ("apple", {"using": "words,smells"}, "smells"),
        ("apple", {"keep": "tiger", "ban": "tiger"}, "both kept and banned"),
        ("apple", {"using": "tags"}, "no term"),
        (None, {"by": "colour"}, "colour"),
    ],
)
def test_what_cannot_be_described_is_named(words, subset, options, message):
    with pytest.raises(askback.Error, match=message):
        words.describe(subset, **options)


def test_describing_writes_nothing_unless_it_is_saved(corpus, documents):
    corpus.load(documents)
    revision = corpus.store.state()["revision"]
    for method in ("best", "cover", "tree"):
        corpus.describe("apple AND river", method=method)
    assert corpus.store.state()["revision"] == revision

    corpus.describe("apple AND river", save="fruit")
    saved = f"MATCH (q:{corpus.store.schema.label('Query')})-[e:DESCRIBES]->(s) RETURN s.name AS name, e.precision AS precision"
    assert corpus.cypher(saved) == [{"name": "fruit", "precision": 1}]
    with pytest.raises(askback.Error, match="--replace"):
        corpus.describe("tiger", save="fruit")
    corpus.load([{"id": "late", "text": "apple river"}])
    assert corpus.cypher(saved)[0]["precision"] < 1
    assert "late" in corpus.describe("@fruit").extra


def test_the_command_prints_text_or_json(words, cli, tmp_path):
    ids = tmp_path / "known.txt"
    ids.write_text("\n".join([*words.search("apple AND NOT tiger").ids, "nowhere"]))
    status, output, errors = cli(words, "describe", ids)
    assert (status, output.splitlines()[0]) == (0, "apple AND NOT tiger")
    assert "nowhere" in errors
    assert "queryNodes" in output
    result = json.loads(cli(words, "describe", ids, "--json")[1])
    assert (result["query"], result["expected"]["f1"], result["unknown"]) == (
        "apple AND NOT tiger",
        1,
        ["nowhere"],
    )
