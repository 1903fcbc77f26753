"""A reader beside a writer. Every state that a writer commits obeys the rules asked here."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count

import pytest

import askback
from askback.problems import steady
from askback.problems.load import writer
from askback.store import Store

BLOCK, BLOCKS = 40, 8
NOT_YET = ("nothing has been loaded", "cannot be searched yet", "no tag", "no documents", "is empty")


def rows(swapped=False):
    for number in range(BLOCK * BLOCKS):
        side = ["red", "blue"][(number + swapped) % 2]
        yield {"id": number, "text": f"thing {side} w{number % 11}", "labels": [side]}


def by_search(corpus):
    for contradiction in ("NOT red AND NOT blue", "tag:red AND NOT red", "red AND NOT tag:red"):
        assert corpus.search(contradiction).ids == []
    assert corpus.search("thing", limit=0).count % BLOCK == 0


def by_rank(corpus):
    hits = corpus.rank("red", limit=1000, model="bm25").hits
    assert len(hits) % (BLOCK // 2) == 0
    assert all("red" in hit.snippet for hit in hits)


def by_describe(corpus):
    found = corpus.describe("tag:red", terms=1)
    assert (str(found.query) in ("red", "NOT blue"), found.f1) == (True, 1.0)


def by_info(corpus):
    info = corpus.info()
    assert (info.documents % BLOCK, info.words) == (0, 3 * info.documents)


def test_no_answer_is_wrong(corpus, database, monkeypatch, seed):
    monkeypatch.setattr(writer, "BLOCK_DOCUMENTS", BLOCK)
    chance, done, write = random.Random(seed), threading.Event(), Store.write
    asked = threading.Semaphore(0)

    def in_step(*arguments, **state):
        """Reads come between the writes and during them, however busy the machine is."""
        while not asked.acquire(timeout=0.1) and not done.is_set():
            pass
        write(*arguments, **state)

    def change():
        try:
            corpus.load(rows())
            corpus.load(rows(swapped=True))
            corpus.remove(list(range(BLOCK * 3)))
        finally:
            done.set()

    monkeypatch.setattr(Store, "write", in_step)
    answered = 0
    with (
        askback.open(database, namespace=corpus.store.namespace) as reader,
        ThreadPoolExecutor(1) as pool,
        ExitStack() as stack,
    ):
        stack.callback(done.set)
        changing = pool.submit(change)
        while not done.is_set():
            asked.acquire(blocking=False)
            asked.release()
            try:
                chance.choice([by_search, by_search, by_rank, by_describe, by_info])(reader)
                answered += 1
            except askback.Error as error:
                assert any(words in error.cause for words in NOT_YET), error
        changing.result()
        assert answered > BLOCKS
        assert (
            len(reader.rank("red", limit=1000, model="bm25").ids)
            == reader.search("red").count
            == BLOCK * 5 // 2
        )


def test_a_read_that_a_write_overtakes_starts_again(corpus, database, tmp_path, monkeypatch):
    corpus.load([{"id": number, "text": "mouse"} for number in range(3)])
    read, calls = Store.read, count()

    def overtaken(store, statement, **parameters):
        if statement == "documents.fetch" and store is corpus.store and not next(calls):
            with askback.open(database, namespace=store.namespace) as other:
                other.remove(["1"])
        return read(store, statement, **parameters)

    monkeypatch.setattr(Store, "read", overtaken)
    assert corpus.export("mouse", tmp_path / "out.csv").count == 2
    assert [path.name for path in tmp_path.iterdir()] == ["out.csv"]
    assert len((tmp_path / "out.csv").read_text().splitlines()) == 3


def test_an_unfinished_load_is_owned_up_to(corpus, monkeypatch):
    def failing(*_):
        raise InterruptedError

    with monkeypatch.context() as patch, pytest.raises(InterruptedError):
        patch.setattr(Store, "ensure_word_index", failing)
        corpus.load([{"id": 1, "text": "mouse", "labels": ["a"]}])
    for ask in (corpus.search, corpus.explain):
        with pytest.raises(askback.StoreError, match="cannot be searched yet"):
            ask("NOT mouse")
    assert corpus.search("tag:a").notes == [steady.UNFINISHED]
    assert {finding.kind for finding in corpus.check().findings} == {"unfinished", "indexes"}
    assert (corpus.search("mouse").ids, corpus.search("mouse").notes) == (["1"], [])
