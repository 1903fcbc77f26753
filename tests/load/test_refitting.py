"""A small change keeps the figures of saved descriptions true, without a search of the whole corpus."""

import random

import pytest

from askback.problems.load import refitting
from askback.problems.measures import Fit
from askback.problems.resolve import resolver
from askback.problems.routing import sifting

WORDS = "apple pear plum sail mast keel drum flute".split()


@pytest.fixture(autouse=True)
def as_if_large(monkeypatch):
    monkeypatch.setattr(sifting, "_INDEXED_SHARE", 2)


def test_figures_follow_new_changed_and_removed_documents(corpus, monkeypatch):
    chance = random.Random(0)

    def documents(ids):
        return [{"id": f"d{id}", "text": " ".join(chance.sample(WORDS, 3))} for id in ids]

    corpus.load(documents(range(40)))
    weights = {f"d{id}": chance.choice([0.25, 0.5, 1.0]) for id in range(0, 40, 2)}
    scope = [f"d{id}" for id in range(30)]
    described = {"a": ("apple OR (sail AND NOT drum)", None), "b": ("NOT keel", scope), "c": ("plum", None)}

    def fit(name):
        query, within = described[name]
        hits = [id for id in corpus.search(query).ids if within is None or id in within]
        return Fit.of(hits, refitting.sets.members(corpus.store, name))

    for name, (query, within) in described.items():
        corpus.save_set(name, weights)
        own = {"text": query, "within": within, "precision": fit(name).precision, "recall": fit(name).recall}
        with corpus.store.writing():
            corpus.store.write(("sets.add_description", {"name": name, **own}))
    corpus.add_route("fruit", "pear", into="c")
    monkeypatch.setattr(refitting, "search", None)
    for change in (
        lambda: corpus.load(documents(range(40, 50))),
        lambda: corpus.load(documents([1, 2, 3, 4, 44, 50, 51])),
        lambda: corpus.remove(["d5", "d6", "d8", "d45"]),
    ):
        change()
        rows = corpus.store.read("sets.fits")
        assert len(rows) == 3
        for row in rows:
            due = fit(row["name"])
            assert (row["precision"], row["recall"]) == pytest.approx((due.precision, due.recall), abs=1e-9)


def test_a_route_reads_a_field_of_the_whole_corpus_once(corpus, monkeypatch):
    def routed(id, shelf):
        return [match.ids for match in corpus.load([{"id": id, "text": "apple", "shelf": shelf}]).matches]

    routed("a", "top left")
    corpus.add_route("high", "shelf:top")
    assert routed("b", "top right") == [["b"]]
    with monkeypatch.context() as patch:
        patch.setattr(resolver, "field_values", None)
        assert routed("c", "top middle") == [["c"]]
        assert routed("d", "Top") == [["d"]]
        assert routed("e", "top right") == []  # as in a search, now that there is the whole value
    corpus.remove(["d"])
    assert routed("f", "top right") == [["f"]]
