import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tests.cluster.topics import planted, topic_of

from askback.language.term_counts import TermCounts
from askback.problems.cluster.layout import discs
from askback.problems.cluster.neighbours import Neighbours
from askback.problems.cluster.partition import find_centres, nearest
from askback.problems.cluster.vectors import Counts, Space, has_terms


def vectors_of(texts):
    counts = Counts.of(TermCounts.of_texts((str(row), "", text) for row, text in enumerate(texts))).matrix
    vectors = Space.of(counts).vectors(counts)
    return vectors[has_terms(vectors)]


@pytest.mark.parametrize("each", [5, 40])
@pytest.mark.parametrize("topics", [2, 3, 4, 7])
def test_the_planted_number_is_found(topics, each):
    documents = planted(topics, each)
    vectors = vectors_of(document["text"] for document in documents)
    labels = nearest(vectors, find_centres(vectors, None))
    assert len(set(labels)) == topics
    assert len({(topic_of(d["id"]), label) for d, label in zip(documents, labels, strict=True)}) == topics


def test_neighbours_are_the_nearest_by_cosine():
    vectors = vectors_of(document["text"] for document in planted(5, 40, seed=1))
    cosines = (vectors @ vectors.T).toarray()
    np.fill_diagonal(cosines, 0)
    found = Neighbours(vectors)
    own = np.sort(cosines[found.sources, found.targets].reshape(200, 4))
    assert np.allclose(own, np.sort(cosines)[:, -4:], atol=1e-5)
    assert found.modularity(np.arange(200) // 40) == pytest.approx((0.8, 1), abs=0.02)


def test_a_mass_of_routine_documents_hides_no_topics():
    rng = random.Random(0)
    routine = [f"net profit loss shares dividend quarter firm{rng.randrange(40)}" for _ in range(300)]
    documents = planted(6, 40)
    vectors = vectors_of([*(document["text"] for document in documents), *routine])
    labels = nearest(vectors, find_centres(vectors, 7))
    assert len({(topic_of(d["id"]), label) for d, label in zip(documents, labels, strict=False)}) == 6
    assert len(set(labels[:240])) == 6


def test_topics_that_shade_into_each_other_get_an_overview():
    """Each document takes its words from a stretch of a line, so no cut is better than another."""
    rng = random.Random(0)
    middles = [rng.uniform(0, 400) for _ in range(600)]
    vectors = vectors_of(
        " ".join(f"w{round(rng.gauss(middle, 30))}x" for _ in range(12)) for middle in middles
    )
    assert len(find_centres(vectors, None)) >= 4


@settings(max_examples=40)
@given(
    st.lists(st.lists(st.sampled_from("ant bee cow dog elk".split()), min_size=1, max_size=4), min_size=1),
    st.none() | st.integers(1, 6),
)
def test_any_documents_get_centres_and_never_too_many(documents, k):
    vectors = vectors_of(map(" ".join, documents))
    centres = find_centres(vectors, k)
    assert np.allclose(np.linalg.norm(centres, axis=1), 1, atol=1e-4)
    assert 1 <= len(centres) <= min(k or 30, len({tuple(sorted(words)) for words in documents}))


@pytest.mark.parametrize("count", [1, 2, 5, 30])
def test_discs_stay_apart_and_within_their_parent(count):
    rng = np.random.default_rng(count)
    places, radii = discs(rng.random((count, 8)), rng.integers(1, 500, count))
    assert (np.linalg.norm(places, axis=1) + radii <= 1 + 1e-9).all()
    distances = np.linalg.norm(places[:, None] - places, axis=2) + 9 * np.eye(count)
    assert (distances >= radii[:, None] + radii).all()
