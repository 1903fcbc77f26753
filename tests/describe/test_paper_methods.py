import random
from functools import cache
from itertools import permutations

import networkx
import pytest
from tests.describe.support import WORDS, random_documents


def tagged_documents(seed):
    rng = random.Random(seed)
    return [
        {
            "id": str(row),
            "text": "words",
            "labels": [tag for rank, tag in enumerate(WORDS) if rng.random() < 0.9 / (rank + 1)],
        }
        for row in range(60)
    ]


def subset_graph(sets):
    """Section III.D, written out: the weight of each pair of distinct sets, one inside the other."""

    @cache
    def between(small, large):
        return max((1 + between(middle, large) for middle in sets if small < middle < large), default=0)

    return {(small, large): between(small, large) for small, large in permutations(sets, 2) if small < large}


@pytest.mark.parametrize("seed", range(4))
def test_the_tree_is_a_minimum_spanning_tree_of_the_subset_graph(corpus, seed):
    documents = tagged_documents(seed)
    corpus.load(documents)
    subset = documents[: 12 + 6 * seed]
    members = {
        tag: frozenset(document["id"] for document in subset if tag in document["labels"]) for tag in WORDS
    }
    expected = subset_graph(set(members.values()) - {frozenset()})

    found = corpus.describe([document["id"] for document in subset], method="tree", using="tags", save="part")
    edges = corpus.cypher(
        f"MATCH (small:{corpus.store.schema.label('Entity')})-[edge:SUBSET_OF {{set: 'part'}}]->(large) "
        "RETURN small.name AS small, large.name AS large, edge.weight AS weight, edge.tree AS tree"
    )
    assert {(members[edge["small"]], members[edge["large"]]): edge["weight"] for edge in edges} == expected
    assert len(edges) == len(expected)
    assert max(expected.values()) > 0

    graph = networkx.Graph((*pair, {"weight": weight}) for pair, weight in expected.items())
    minimum = networkx.minimum_spanning_tree(graph)
    ours = networkx.Graph((edge["small"], edge["large"], edge) for edge in edges if edge["tree"])
    assert networkx.is_forest(ours)
    assert (ours.size("weight"), ours.size()) == (minimum.size("weight"), minimum.size())
    assert found.missed == [document["id"] for document in subset if not document["labels"]]


@pytest.mark.parametrize("seed", range(2))
def test_the_cover_is_greedy_and_finds_all_that_can_be_covered(corpus, seed):
    documents = tagged_documents(seed)
    corpus.load(documents)
    found = corpus.describe([document["id"] for document in documents[:30]], method="cover", using="tags")
    left = [document["labels"] for document in documents[:30] if document["labels"]]
    for tag in (term.removeprefix("tag:") for term in found.terms):
        assert (
            sum(tag in labels for labels in left)
            == max(sum(other in labels for labels in left) for other in WORDS)
            > 0
        )
        left = [labels for labels in left if tag not in labels]
    assert not left
    assert found.missed == [document["id"] for document in documents[:30] if not document["labels"]]


def test_a_node_is_joined_with_its_children_only_where_they_cover_it(corpus):
    labels = [["top", "left"], ["top", "right"], ["other", "part"], ["other"], ["top"], ["left"], ["part"]]
    corpus.load({"id": row, "text": "words", "labels": own} for row, own in enumerate(labels))
    found = corpus.describe([0, 1, 2, 3], method="tree", using="tags")
    assert str(found.query) == "tag:other OR (tag:top AND (tag:right OR tag:left))"
    assert (found.f1, found.expected) == (1, None)


@pytest.mark.parametrize("method", ["cover", "tree"])
def test_without_entities_they_work_on_key_terms(corpus, method):
    documents = [*random_documents(80, seed=6, share=0.15), {"id": "odd", "text": "A solitary apple"}]
    corpus.load(documents)
    subset = [document["id"] for document in documents[72:] if document["text"] != "it"]
    assert corpus.describe(subset, method=method, save="part").recall == 1
    edges = f"MATCH (:{corpus.store.schema.label('Term')})-[edge:SUBSET_OF]->() RETURN count(edge) AS count"
    assert bool(corpus.cypher(edges)[0]["count"]) == (method == "tree")
    corpus.delete_set("part")
    assert corpus.cypher(edges) == [{"count": 0}]


def test_what_each_word_of_a_cover_adds_is_what_a_search_finds(corpus):
    documents = random_documents(80, seed=3)
    corpus.load(documents)
    subset = {document["id"] for document in documents[:25]}
    found = corpus.describe(sorted(subset), method="cover", using="words")
    hits = set(corpus.search(found.query).ids)
    assert len(found.contributions) == len(found.terms) > 1
    for added in found.contributions:
        others = " OR ".join(term for term in found.terms if term != added.term)
        own = hits.difference(corpus.search(others).ids)
        assert (added.found, added.extra) == (len(own & subset), len(own - subset))
