"""However a corpus came about, it answers like a fresh load of its documents."""

import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tests.load.graphs import clear, counts, graph, jsonl, revision, ris

import askback
from askback.store import Store

VOCABULARIES = [
    "id,name,synonyms,parent\nA,animal,,\nM,mouse,house mouse,A\nR,rat,,A\n",
    "id,name,synonyms,parent\nA,animal,,\nM,mouse,,\nI,insulin,rat,\n",
]
QUERIES = 'mouse|rat AND NOT insulin|"house mouse"|title:insulin|ins*|tag:animal|tag:red|entity:animal|entity:insulin|year:2001..|size:big'.split(
    "|"
)

words = st.lists(st.sampled_from(["mouse", "mice", "house", "rats", "insulin"]), min_size=1, max_size=4).map(
    " ".join
)
ids = st.integers(0, 9)
documents = st.fixed_dictionaries(
    {"text": words},
    optional={
        "title": words,
        "year": st.integers(2000, 2002),
        "size": st.sampled_from(["big", "small"]),
        "labels": st.lists(st.sampled_from(["mouse", "rat", "red"]), min_size=1, unique=True),
    },
)
steps = st.one_of(
    st.dictionaries(ids, documents, min_size=1), st.sets(ids, min_size=2), st.sampled_from(VOCABULARIES)
)


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr("askback.problems.load.writer.BLOCK_DOCUMENTS", 3)


def answers(corpus):
    def hits(query):
        try:
            return corpus.search(query).ids
        except askback.QueryError as error:
            return error.cause

    return corpus.documents(), {query: hits(query) for query in QUERIES}, graph(corpus)


def rows_of(model):
    return [{"id": id, **document} for id, document in model.items()]


@settings(max_examples=15)
@given(
    first=st.dictionaries(ids, documents, min_size=4),
    rest=st.lists(steps, min_size=3, max_size=7),
    early=st.booleans(),
)
def test_any_sequence_answers_like_a_fresh_load(reused, tmp_path, first, rest, early):
    grown, fresh = map(clear, reused)
    terms = tmp_path / "terms.csv"
    terms.unlink(missing_ok=True)
    model = {}
    for step in [first, *rest]:
        if isinstance(step, dict):
            grown.load(jsonl(tmp_path / "documents.jsonl", *rows_of(step)))
            model |= step
        elif isinstance(step, set):
            assert grown.remove(step & model.keys()) == len(step & model.keys())
            model = {id: document for id, document in model.items() if id not in step}
        else:
            terms.write_text(step)
            grown.vocabulary(terms)
    if terms.exists() and early:
        fresh.vocabulary(terms)
    fresh.load(rows_of(model))
    if terms.exists() and not early:
        fresh.vocabulary(terms)
    if model:
        assert answers(grown) == answers(fresh)
    else:
        assert graph(grown)["words"] == graph(grown)["state"]["fields"] == []


papers = st.fixed_dictionaries(
    {"TI": st.sampled_from(["Editorial", "On the diet of mice", "On the diet of rats"])},
    optional={
        "PM": st.integers(1, 3),
        "DO": st.sampled_from(["10.1000/a", "10.1000/b"]),
        "PY": st.sampled_from(["", 2021]),
        "AU": st.sampled_from(["Smith, A", "Jones, B"]),
        "AB": st.sampled_from(["One.", "One. Two.", "Three."]),
        "N1": st.sampled_from(["read", "lent"]),
    },
)


@settings(max_examples=25)
@given(exports=st.lists(st.lists(papers, min_size=1, max_size=5), min_size=2, max_size=4))
def test_overlapping_exports_load_once_and_for_all(reused, tmp_path, exports):
    corpus = clear(reused[0])
    files = [ris(tmp_path / f"{n}.ris", *export) for n, export in enumerate(exports)]
    for file in files:
        assert "skipped" not in counts(corpus.load(file))
    pmids = [one.fields["pmid"] for one in corpus.documents() if "pmid" in one.fields]
    assert sorted(pmids) == sorted(
        {str(paper["PM"]) for export in exports for paper in export if "PM" in paper}
    )
    before = revision(corpus)
    corpus.load(files[0])
    corpus.load(files[::-1])
    assert revision(corpus) == before


def _load(corpus, folder):
    rows = [{"id": n, "text": f"rats {n}", "labels": ["new"]} for n in range(3, 10)]
    bridge = ris(folder / "bridge.ris", {"DO": "10.1000/x", "N1": "first"}, {"PM": 55, "DO": "10.1000/x"})
    corpus.load([jsonl(folder / "rows.jsonl", *rows), bridge], set="loaded")


def _remove(corpus, _):
    corpus.remove([0, 1, 2, 3, 4, 5])


def _vocabulary(corpus, folder):
    (folder / "terms.csv").write_text(VOCABULARIES[0])
    corpus.vocabulary(folder / "terms.csv")


@pytest.mark.parametrize("work", [_load, _remove, _vocabulary])
def test_work_cut_after_any_transaction_ends_the_same(reused, tmp_path, monkeypatch, work):
    corpus, write = reused[0], Store.write

    def prepare():
        rows = [{"id": n, "text": "mouse", "labels": [f"l{n}"], f"field{n}": 1} for n in range(6)]
        papers = ris(tmp_path / "papers.ris", {"DO": "10.1000/x", "TI": "Titel"}, {"PM": 55})
        clear(corpus).load([jsonl(tmp_path / "rows.jsonl", *rows), papers], set="all")

    prepare()
    work(corpus, tmp_path)
    expected = graph(corpus)
    for allowed in count(1):
        prepare()
        done = count()

        def failing(*writes, allowed=allowed, done=done, **state):
            if next(done) >= allowed:
                raise InterruptedError
            write(*writes, **state)

        try:
            with monkeypatch.context() as patch:
                patch.setattr(Store, "write", failing)
                work(corpus, tmp_path)
            break
        except InterruptedError:
            work(corpus, tmp_path)
            assert graph(corpus) == expected, allowed
    assert allowed > 3


def test_two_first_loads_at_once(corpus, other, database):
    both_reading = threading.Barrier(2)

    def rows(start):
        return ({"id": n, "text": f"word{n}", "labels": [f"l{n % 3}"]} for n in range(start, start + 20))

    def load(start):
        def waiting():
            yield from rows(start)
            both_reading.wait(60)

        with askback.open(database, namespace=corpus.store.namespace) as own:
            return own.load(waiting())

    with ThreadPoolExecutor(2) as pool:
        results = list(pool.map(load, [0, 10]))
    assert sorted((result.new, result.unchanged) for result in results) == [(10, 10), (20, 0)]
    other.load([*rows(0), *rows(10)])
    assert graph(corpus) == graph(other)


def test_descriptions_follow_their_documents(empty):
    empty.load(
        [{"id": n, "text": text, "labels": ["a"]} for n, text in enumerate(["mouse", "mouse", "rat"])],
        set="all",
    )
    prefix = empty.store.schema.prefix
    empty.store.write(
        (
            "sets.add_description",
            {"name": "all", "text": "mouse", "within": None, "precision": 1, "recall": 0.67},
        )
    )
    empty.cypher(
        f"MATCH (e:{prefix}Entity) CREATE (:{prefix}Term {{text: 'rat'}})-[:SUBSET_OF {{set: 'all'}}]->(e)",
        write=True,
    )
    empty.remove("rat")
    assert empty.cypher(f"MATCH (:{prefix}Query)-[r]->() RETURN r.recall AS recall") == [{"recall": 1.0}]
    assert empty.cypher(f"MATCH (term:{prefix}Term) RETURN term") == []
