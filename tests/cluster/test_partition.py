import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tests.cluster.topics import planted, topic_of

from askback.language.term_counts import TermCounts
from askback.problems.cluster.layout import discs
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
