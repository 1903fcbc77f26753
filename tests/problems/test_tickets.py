"""The problems on a small help desk's table, as a new user would call them."""

import pandas as pd
import pytest

import askback
from askback.language.courtesies import without_courtesies
from askback.problems import notation, samples
from askback.problems.measures import ClassFits

MATTERS = {
    "billing": ["The invoice shows a wrong amount.", "My credit card was charged twice."],
    "login": ["The password reset fails.", "My account is locked."],
}


@pytest.fixture(scope="module")
def table():
    rows = []
    for id in range(1, 25):
        category = "billing" if id % 3 else "login"
        text = f"Hello team, {MATTERS[category][id % 2]} Thanks in advance."
        rows.append({"id": id, "text": text, "category": category if id <= 21 else None})
    return pd.DataFrame([*rows, {"id": 25, "text": "Zebras gallop.", "category": None}])


@pytest.fixture(scope="module")
def tickets(module_corpus, table):
    corpus = module_corpus()
    corpus.load(table)
    return corpus


def test_a_column_of_categories_is_found(tickets):
    result = tickets.classify([22, 24, 25], learn=range(1, 22), method="naive Bayes")
    assert result.labels == {"22": ["billing"], "24": ["login"], "25": ["billing"]}
    assert "field category" in result.notes[0]
    assert result.confidences["25"] == pytest.approx({"billing": 14 / 21, "login": 7 / 21}, abs=1e-3)


def test_the_only_example_of_a_class_is_not_classified_by_its_own_label(tickets):
    result = tickets.classify([1, 2, 3, 4], learn=[1, 2, 3, 4])
    assert result.labels["3"] == ["billing"]
    assert "3" in result.review


def test_predictions_that_will_teach_get_a_note(corpus, table):
    corpus.load(table)
    assert "will teach" in corpus.classify(tag="category").notes[-1]


def test_greetings_are_neither_keywords_nor_summaries(tickets):
    words = {word for keyword in tickets.keywords(None) for word in keyword.text.lower().split()}
    assert "invoice" in words
    assert not words & {"hello", "team", "thanks", "advance"}
    assert [each.text for each in tickets.summarize([1])] == ["Hello team, My credit card was charged twice."]
    for kept in (
        "Thanks to rain, crops grew.",
        "The Hi virus, or HI, spread.",
        "Dear oil hurts growth in Asia, too.",
    ):
        assert without_courtesies(kept) == kept


def test_a_large_corpus_is_not_listed_for_keywords(tickets, monkeypatch):
    monkeypatch.setattr(samples, "is_large", lambda store: True)
    value = tickets.store.value
    monkeypatch.setattr(
        tickets.store,
        "value",
        lambda name, **given: None if name == "documents.ids" else value(name, **given),
    )
    drawn = samples.drawn_outside(tickets.store, set(map(str, range(1, 16))), 4)
    assert len(drawn) == 4
    assert min(map(int, drawn)) > 15
    assert "credit card" in [keyword.text for keyword in tickets.keywords(None)]
    assert len(tickets.summarize(None)) == 3


def test_a_series_must_be_indexed_by_id(tickets, table):
    result = tickets.classify([1, 2, 3])
    assert tickets.evaluate(result, table.set_index("id")["category"]).scores["accuracy"] == 1
    with pytest.raises(askback.Error, match="numbers its rows"):
        tickets.evaluate(result, table["category"])


def test_scoring_writes_nothing(tickets):
    before = tickets.store.state()["revision"]
    assert askback.Problem(tickets, None, "C_4", "purity", "category").evaluate().scores == {"purity": 1}
    assert askback.Problem(tickets, [1], "D", "R@100", "category:billing").evaluate().scores == {"R@100": 1}
    assert tickets.store.state()["revision"] == before


def test_one_cluster_is_scored_as_hits(tickets):
    cluster = tickets.cluster([1, 3, 5, 7], k=2, save=False).clusters[0]
    assert tickets.evaluate(cluster, [1, 5, 7]).scores["f1"] == 1


@pytest.mark.parametrize(
    "written",
    [
        "(D, {1, 2}, K_2, sim, ∅)",
        r"$\mathbb{D} \{1,2\} \mathbf{K}_2 sim \varnothing$",
        r"p_1 = \mathbb{D} \mid {1,2} \mid f: \mathbb{D} \to K_2 \mid e: E → [0,1] \mid ∅",
    ],
)
def test_spellings_of_the_paper(tickets, written):
    assert list(tickets.solve(written)) == list(tickets.keywords([1, 2], limit=2))


def test_braces_with_words_stay_a_query():
    assert notation.listed_ids("{B, T cells}") == notation.listed_ids("{CD4 and CD8 cells}") == []
    assert notation.row_of(r"C = \{1, \dots, 3\}")[1] == {"k": 3}


def test_micro_and_macro_f1():
    fits = ClassFits.of([["a"], ["a", "c"], []], [["a"], ["a"], ["b"]])
    assert (fits.micro.f1, fits.macro_f1, fits.accuracy) == pytest.approx((2 / 3, 1 / 3, 1 / 3))
