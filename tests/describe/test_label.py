import numpy as np
import pandas
import pytest
from tests.describe.support import random_documents

import askback

TEXTS = [document["text"] for document in random_documents(300, seed=8)]
CLUSTERS = [0 if "apple" in text else 1 if "tiger" in text else -1 for text in TEXTS]


def test_each_cluster_gets_a_row_and_nothing_is_left_on_disk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = askback.label(TEXTS, CLUSTERS)
    assert table[["cluster", "size", "query", "expected_f1"]].values.tolist() == [
        [0, CLUSTERS.count(0), "apple", 1],
        [1, CLUSTERS.count(1), "tiger AND NOT apple", 1],
    ]
    assert not list(tmp_path.iterdir())


def test_arrays_and_series_go_by_position_and_nan_is_background():
    clusters = pandas.Series(
        [np.nan if cluster < 0 else cluster for cluster in CLUSTERS], index=range(300, 0, -1)
    )
    expected = askback.label(TEXTS, CLUSTERS)
    pandas.testing.assert_frame_equal(
        askback.label(pandas.Series(TEXTS, index=[7] * 300), clusters), expected
    )
    pandas.testing.assert_frame_equal(askback.label(np.array(TEXTS), np.array(CLUSTERS)), expected)


def test_duplicate_rows_count_and_an_empty_cluster_has_no_query():
    table = askback.label(
        ["red fox", "red fox", "blue whale", None, "of the"], ["fox", "fox", "whale", "blank", "blank"]
    )
    assert table.cluster.tolist() == ["blank", "fox", "whale"]
    assert table["size"].tolist() == [2, 2, 1]
    assert table["query"].isna().tolist() == [True, False, False]


@pytest.mark.parametrize(
    ("texts", "clusters", "message"),
    [
        (TEXTS, CLUSTERS[1:], "300 texts and 299 clusters"),
        (TEXTS, [3] * 300, "one cluster"),
        (CLUSTERS, TEXTS, "texts first"),
        ([["a"], ["b"]], [0, 1], "not tokens"),
        (np.zeros((2, 2)), [0, 1], "flat array"),
    ],
)
def test_mistakes_are_named(texts, clusters, message):
    with pytest.raises(askback.Error, match=message):
        askback.label(texts, clusters)
