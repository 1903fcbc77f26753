"""However a corpus came to be, its analysis is that of a fresh one."""

import random
import subprocess
import sys
import time

import psutil
import pytest
from tests.analysis.graphs import DOCUMENTS, found, snapshot

from askback.errors import QueryError
from askback.problems.analyze import in_memory, run
from askback.problems.analyze.status import status

IN_SMALL_CHUNKS = """
from askback.cli import main
from askback.problems.analyze import run
run.CHUNK_DOCUMENTS = 3
main()
"""
LATE = {"id": "late", "title": "News", "text": "Microsoft studies the pollution of the air in Paris."}


def test_documents_come_change_and_go(new_corpus, vocabulary, monkeypatch):
    corpus, fresh = new_corpus(), new_corpus()
    corpus.load(DOCUMENTS)
    assert corpus.analyze(["compound", "of"]).notes
    assert corpus.analyze().analysed == len(DOCUMENTS) - 2
    assert found(corpus, "entity:Paris") == {"compound", "passive"}
    with pytest.raises(QueryError, match="no tag"):
        corpus.search("tag:Paris")

    corpus.load([LATE])
    assert found(corpus, "[pollution, air]") == {"compound", "of", "late"}
    assert found(corpus, "entity:Paris") == {"compound", "passive", "late"}
    assert found(corpus, "entity:Microsoft") == {"late"}
    assert "late" not in found(corpus, "NOT entity:Paris")
    with monkeypatch.context() as patch:
        patch.setattr(in_memory, "MOST_DOCUMENTS", 0)
        for query in ("[pollution, air]", "entity:Paris", "{B cells}"):
            assert "askback analyze" in corpus.search(query).notes[0]

    retitled = DOCUMENTS[0] | {"title": "Car doors", "text": "Car doors rust in Berlin."}
    dated = DOCUMENTS[2] | {"year": 2020}
    corpus.load([retitled, dated])
    corpus.remove(["water"])
    assert found(corpus, "[pollution, ?]") == {"of", "late"}
    assert corpus.analyze().analysed == 2  # the late one and the rewritten one
    fresh.load([LATE, retitled, DOCUMENTS[1], dated, *DOCUMENTS[4:]])
    fresh.analyze()
    assert snapshot(corpus) == snapshot(fresh)

    corpus.remove("NOT id:none")
    assert snapshot(corpus) == []


def test_a_vocabulary_replaces_the_entities_and_leaves_the_frames(new_corpus, vocabulary):
    corpus, fresh = new_corpus(), new_corpus()
    corpus.load(DOCUMENTS)
    corpus.analyze()
    [*_, sentence] = corpus.parse(subset=["of"], save=True).sentences
    corpus.vocabulary(vocabulary)
    assert (corpus.info().parsed, corpus.info().analysed) == (len(DOCUMENTS), 0)
    assert not any("name:" in row or "RELATED" in row for row in snapshot(corpus))
    assert found(corpus, 'entity:"B cells"') == {"elided", "literal"}
    corpus.analyze()

    fresh.vocabulary(vocabulary)
    fresh.load(DOCUMENTS)
    fresh.parse(subset=["of"], save=True)
    fresh.analyze()
    assert snapshot(corpus) == snapshot(fresh)
    [stored] = corpus.cypher(
        f"MATCH (s:{corpus.store.schema.prefix}Sentence {{field: 'text'}}) WHERE s.heads IS NOT NULL RETURN s.words AS words, s.heads AS heads"
    )
    assert stored == {
        "words": [word.text for word in sentence.words],
        "heads": [word.head for word in sentence.words],
    }


def test_killed_and_run_again_it_gives_the_same_graph(new_corpus, monkeypatch):
    choose = random.Random(1)
    sentences = [document["text"] for document in DOCUMENTS]
    documents = [{"id": str(id), "text": " ".join(choose.sample(sentences, 2))} for id in range(90)]
    monkeypatch.setattr(run, "CHUNK_DOCUMENTS", 3)
    killed, whole = new_corpus(), new_corpus()
    for corpus in (killed, whole):
        corpus.load(documents)
    where = ["--db", str(killed.store.connection), "--namespace", killed.store.namespace]
    with subprocess.Popen(
        [sys.executable, "-c", IN_SMALL_CHUNKS, *where, "analyze", "--workers", "2"]
    ) as process:
        while "analysis_model" not in killed.store.state() or not status(killed.store).parsed:
            assert process.poll() is None
            time.sleep(0.02)
        workers = psutil.Process(process.pid).children(recursive=True)
        process.kill()
    assert len(workers) >= 2
    assert 0 < killed.analyze(workers=1).analysed < len(documents)
    whole.analyze(workers=1)
    assert snapshot(killed) == snapshot(whole)
    _, alive = psutil.wait_procs(workers, timeout=5)
    assert all(worker.status() == psutil.STATUS_ZOMBIE for worker in alive)
