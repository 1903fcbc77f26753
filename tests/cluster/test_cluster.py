import json
from math import dist

import pytest
from tests.cluster.topics import planted, topic_of

from askback.errors import UsageError
from askback.problems.cluster import sample
from askback.problems.cluster.results import walk
from askback.problems.measures import Fit
from askback.serialise import to_json
from askback_grammar.tree import leaves

DOCUMENTS = planted(4)


@pytest.fixture(scope="module")
def loaded(module_corpus):
    corpus = module_corpus()
    corpus.load(DOCUMENTS)
    return corpus


@pytest.fixture
def topics(loaded):
    yield loaded
    for each in loaded.sets():
        loaded.delete_set(each.name)


def set_names(corpus):
    return {each.name for each in corpus.sets()}


def members(result):
    return [each.ids for each in result.clusters]


def test_topics_are_found_and_each_fit_is_that_of_the_printed_query(topics):
    result = topics.cluster(terms=2, depth=2, save=False)
    assert sorted(sorted({*map(topic_of, ids)}) for ids in members(result)) == [
        ["court"],
        ["farm"],
        ["music"],
        ["sea"],
    ]
    assert sum(each.size for each in result.clusters) == result.documents == len(DOCUMENTS)
    for each in walk(result.clusters):
        fit = Fit.of(topics.search(str(each.query)).ids, dict.fromkeys(each.ids, 1))
        assert (each.precision, each.recall, each.f1) == (fit.precision, fit.recall, fit.f1)
        assert len(list(leaves(each.query))) <= 2
    for each in result.clusters:
        assert each.f1 > 0.8
        assert sorted(id for child in each.children for id in child.ids) == sorted(each.ids)
        assert each.children[0].name == f"{each.name}.1"
    assert result.saved is None and not topics.sets()


def test_the_order_of_loading_does_not_matter(topics, corpus):
    corpus.load(DOCUMENTS[:49:-1])
    corpus.load(DOCUMENTS[49::-1])
    one, other = (each.cluster(k=6, points=30, save=False) for each in (topics, corpus))
    assert len(one.clusters) == 6
    assert to_json(one) == to_json(other)


def test_exact_clusters_are_their_queries_hits_within_the_subset(topics):
    subset = {document["id"] for document in DOCUMENTS[::2]}
    result = topics.cluster(list(subset), exact=True, depth=2, terms=1, save=False)
    assert any(each.children for each in result.clusters)
    for each in walk(result.clusters):
        assert set(each.ids) == subset.intersection(topics.search(str(each.query)).ids)
        assert each.f1 == 1
    assert set(result.unclustered) == subset.difference(*members(result))


@pytest.mark.parametrize("subset", [None, [document["id"] for document in DOCUMENTS[:90]]])
def test_documents_beyond_the_sample_are_assigned(topics, monkeypatch, subset):
    monkeypatch.setattr(sample, "SIZE", 60)
    result = topics.cluster(subset, depth=2, save=False)
    assert [(each.size, len({*map(topic_of, each.ids)})) for each in result.clusters] == [(30, 1)] * (
        3 if subset else 4
    )
    assert all(sum(child.size for child in each.children) == 30 for each in result.clusters if each.children)


def test_points_lie_in_the_discs_of_their_clusters(topics):
    result = topics.cluster(depth=2, points=50, save=False)
    named = {each.name: each for each in walk(result.clusters)}
    assert len({point.id for point in result.points}) == len(result.points) == 50
    for point in result.points:
        own = named[point.cluster]
        assert point.id in own.ids and not own.children
        assert dist((point.x, point.y), (own.x, own.y)) <= own.radius
        assert 0 <= point.x <= 1 and 0 <= point.y <= 1


def test_clusters_are_saved_with_their_queries(topics):
    result = topics.cluster()
    edges = topics.cypher(
        f"MATCH (q)-[e:DESCRIBES]->(s:{topics.store.schema.prefix}DocumentSet) "
        "RETURN s.name AS name, q.text AS text, e.recall AS recall ORDER BY name"
    )
    assert edges == [{"name": c.name, "text": str(c.query), "recall": c.recall} for c in result.clusters]
    assert set(topics.search("@cluster-2").ids) == set(result.clusters[1].ids)


def test_a_second_run_destroys_nothing_unless_told_to(topics):
    assert [topics.cluster(k=k).saved for k in (3, 3, 2)] == ["cluster", "cluster", "cluster2"]
    with pytest.raises(UsageError, match="--replace"):
        topics.cluster(k=2, save="cluster")
    topics.rename_set("cluster-1", "kept")
    assert topics.cluster(k=2, replace=True).saved == "cluster"
    assert set_names(topics) == {"kept", "cluster-1", "cluster-2", "cluster2-1", "cluster2-2"}
    assert topics.cypher(f"MATCH (q:{topics.store.schema.prefix}Query) RETURN count(q) AS n") == [{"n": 5}]


def test_a_users_own_set_is_overwritten_only_by_name(topics):
    topics.save_set("cluster-1", ["sea1"])
    topics.save_set("cluster-9", ["sea2"])
    assert topics.cluster(k=2, replace=True).saved == "cluster2"
    assert topics.search("@cluster-1").ids == ["sea1"]
    topics.cluster(k=2, save="cluster", replace=True)
    assert topics.search("@cluster-1").count > 1
    assert topics.search("@cluster-9").ids == ["sea2"]


def test_few_copied_and_empty_documents(corpus):
    texts = {
        "a": "red apples",
        "b": "fast trains",
        "c": "red apples",
        "d": "red apples",
        "e": "and the",
        "f": "?",
    }
    corpus.load({"id": id, "text": text} for id, text in texts.items())

    def run(ids, k=None):
        return corpus.cluster(list(ids), k, points=9, depth=2, save=False)

    assert members(run("a")) == [["a"]]
    assert [(each.ids, each.f1) for each in run("ab").clusters] == [(["a"], 1), (["b"], 1)]
    assert [(each.ids, each.f1) for each in run("acd").clusters] == [(["a", "c", "d"], 1)]
    mixed = run("abcdef", k=4)
    assert (members(mixed), mixed.unclustered) == ([["a", "c", "d"], ["b"]], ["e", "f"])
    assert "differ too little" in mixed.notes[0]
    with pytest.raises(UsageError, match="no words"):
        run("ef")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"k": 0}, "k cannot be 0"),
        ({"k": 2.5}, "whole number"),
        ({"k": 121}, "120 documents cannot make"),
        ({"depth": 0}, "depth cannot"),
        ({"points": -1}, "points cannot"),
        ({"save": "@x"}, "cannot name a set"),
        ({"subset": "absent"}, "no documents to cluster"),
    ],
)
def test_refusals(topics, options, message):
    with pytest.raises(UsageError, match=message):
        topics.cluster(**options)


def test_the_command(topics, cli):
    status, out, _ = cli(topics, "cluster", "--no-save", "--json")
    assert status == 0 and len(json.loads(out)["clusters"]) == 4 and not topics.sets()
    topics.save_set("mine", [document["id"] for document in DOCUMENTS[:60]])
    status, out, _ = cli(topics, "cluster", "@mine")
    assert status == 0 and "@mine-2" in out
    assert set_names(topics) == {"mine", "mine-1", "mine-2"}
