import gzip
import json
import tracemalloc
import uuid
from itertools import count

import pytest
from tests.faults.graphs import ask, edit, graph

import askback
from askback.problems.backup import restoring, saving
from askback.store import Store
from askback_cypher.schema import LABELS

VALUES = """{
  text: 'é "\\u0000 \\n 😀', yes: true, big: -9223372036854775808, whole: 1.0, zero: -0.0, tiny: 5e-324,
  nan: 0.0 / 0.0, floats: [1.5, 0.0 / 0.0, 1.0 / 0.0, -1.0 / 0.0], none: [], texts: ['a', ''], `odd ``key`: 1,
  day: date('0001-01-01'), days: [date('2024-02-29'), date('9999-12-31')],
  clock: localtime('23:59:59.999999999'), zoned: time('10:00:00.000000001-03:30'),
  local: localdatetime('1969-12-31T23:59:59.123456789'), offset: datetime('2024-02-01T10:00:00.000000007+05:45'),
  utc: datetime('2024-02-01T10:00Z'), named: datetime('2024-02-01T10:00[UTC]'),
  twice: [datetime('2023-10-29T02:30:00.000000009+02:00[Europe/Berlin]'), datetime('2023-10-29T02:30+01:00[Europe/Berlin]')],
  took: duration('P14M3DT-4.000000005S'), spans: [duration('PT0.5S')],
  flat: point({x: 1, y: 2}), high: point({longitude: 1, latitude: 2, height: 3}), path: [point({x: 1, y: 2, z: 3})]
}"""


@pytest.fixture(scope="module")
def person(module_corpus):
    """A label of somebody else's."""
    label = f"Person{uuid.uuid4().hex[:8]}"
    yield label
    module_corpus().store.connection.run_users(f"MATCH (p:{label}) DETACH DELETE p", {}, write=True)


def drop_own_rules(corpus):
    names = ask(corpus, "SHOW INDEXES YIELD name, owningConstraint WHERE name STARTS WITH '@_'")
    edit(corpus, *(f"DROP {'CONSTRAINT' if owner else 'INDEX'} {name}" for name, owner in names))


@pytest.fixture(scope="module")
def source(module_corpus, person, tmp_path_factory):
    corpus = module_corpus()
    rows = [{"id": n, "title": f"Title {n}", "text": "mice and rats", "labels": ["a"]} for n in range(20)]
    corpus.load(rows, set="all")
    terms = tmp_path_factory.mktemp("terms") / "terms.csv"
    terms.write_text("name\nmouse\n")
    corpus.vocabulary(terms)
    edit(
        corpus,
        *(f"CREATE (:@{label} {{name: 'any'}})" for label in ("Lesson", "Term", "Frame")),
        f"MATCH (d:@Document {{id: '1'}}) SET d._values = 1, d:`Read ``twice` "
        f"CREATE (d)-[:`SEE <ours>` {VALUES}]->(d), (p:{person} {VALUES})-[:`@READ`]->(d), (p)-[:`@READ`]->(d)",
        f"MATCH (d:@Document {{id: '2'}}) CREATE (d)-[:BY]->(:{person}), (d)-[:BY]->(:{person})",
        f"MATCH (e:@Entity {{name: 'a'}}) SET e += {VALUES}",
        "CREATE FULLTEXT INDEX @_titles FOR (d:@Document|@Entity) ON EACH [d.title] "
        "OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}}",
        "CREATE POINT INDEX @_places FOR (e:@Entity) ON (e.flat)",
        "CREATE VECTOR INDEX @_vectors FOR (e:@Entity) ON (e.vector) "
        "OPTIONS {indexConfig: {`vector.dimensions`: 3, `vector.similarity_function`: 'cosine'}}",
        "CREATE CONSTRAINT @_title FOR (d:@Document) REQUIRE (d.title, d.id) IS UNIQUE",
    )
    yield corpus
    drop_own_rules(corpus)


@pytest.fixture(scope="module")
def saved(source, tmp_path_factory):
    return source.backup(tmp_path_factory.mktemp("backup") / "corpus.backup").file


@pytest.fixture(scope="module")
def small(module_corpus, tmp_path_factory):
    corpus = module_corpus()
    corpus.load([{"id": n, "text": "hamster", "labels": ["b"]} for n in range(3)], set="few")
    return corpus, corpus.backup(tmp_path_factory.mktemp("backup") / "small.gz").file


def as_text(corpus):
    """How the server itself writes the values: the driver might lose the same on both sides."""
    return ask(
        corpus,
        "MATCH (e:@Entity {name: 'a'}) UNWIND keys(e) AS key "
        "RETURN key, valueType(e[key]), toStringList([] + e[key]) ORDER BY key",
    )


def test_all_comes_back_in_another_namespace(source, saved, person, corpus, cli):
    before = source.store.state()["revision"]
    status, out, _ = cli(corpus, "db", "restore", saved, "--json")
    assert (status, json.loads(out)["documents"], json.loads(out)["neighbours"]) == (0, 20, 3)
    try:
        assert graph(corpus) == graph(source)
        assert as_text(corpus) == as_text(source)
        assert corpus.search("rat AND tag:a AND @all").count == 20
        # The other people were there already, and are not doubled.
        assert ask(corpus, f"MATCH (p:{person}) RETURN count(p)")[0][0] == 3
        assert source.store.state()["revision"] == before
        assert corpus.load([{"id": "new", "text": "rat"}]).new == 1
    finally:
        drop_own_rules(corpus)


def test_every_label_is_covered(corpus, new_corpus, tmp_path):
    corpus.load([{"text": "mouse"}])
    edit(corpus, *(f"CREATE (:@{label} {{x: 1}})" for label in LABELS if not label.startswith("Askback")))
    copy = new_corpus()
    copy.restore(corpus.backup(tmp_path / "all").file)
    assert graph(copy) == graph(corpus)


def test_nothing_is_overwritten_unasked(small, corpus, cli):
    original, file = small
    before = file.read_bytes()
    status, _, err = cli(original, "db", "backup", file)
    assert (status, "--replace" in err, file.read_bytes()) == (1, True, before)
    corpus.load([{"id": "own", "text": "mouse", "year": 2000}], set="own")
    untouched = graph(corpus, ignoring=())
    with pytest.raises(askback.UsageError, match="--replace"):
        corpus.restore(file)
    assert graph(corpus, ignoring=()) == untouched
    assert corpus.rank("mouse").ids == ["own"]
    status, out, _ = cli(corpus, "db", "restore", file, "--replace")
    assert (status, out.startswith("Restored 3 documents")) == (0, True)
    assert graph(corpus) == graph(original)
    assert corpus.rank("mouse hamster").ids == ["0", "1", "2"]


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda packed, _: packed[:-1], "cut short"),
        (lambda packed, _: packed[: len(packed) // 2], "cut short"),
        (lambda packed, _: packed[:400] + bytes([packed[400] ^ 1]) + packed[401:], "damaged"),
        (lambda packed, _: packed + packed, "checksum"),
        (lambda _, text: text[: text.index(b'["end"')], "cut short"),
        (lambda _, text: text.replace(b"hamster", b"hamstir", 1), "checksum"),
        (lambda _, text: text.replace(b'"askback_backup":1', b'"askback_backup":99'), "upgrade askback"),
        (lambda _, text: text.replace(b'"store_format":', b'"store_format":9'), "upgrade askback"),
        (lambda _, text: text.replace(b'["Entity"]', b'["Novelty"]'), "upgrade askback"),
        (lambda *_: b"id,text\n1,mouse\n", "not a backup"),
        (lambda *_: b"", "not a backup"),
    ],
)
def test_a_bad_file_is_refused_before_anything_is_touched(small, tmp_path, damage, words):
    corpus, file = small
    before = corpus.store.state()
    (tmp_path / "bad").write_bytes(damage(file.read_bytes(), gzip.decompress(file.read_bytes())))
    with pytest.raises(askback.FileError, match=words):
        corpus.restore(tmp_path / "bad", replace=True)
    assert corpus.store.state() == before
    with pytest.raises(askback.FileError):
        askback.open(tmp_path / "new.db").restore(tmp_path / "bad")
    assert not (tmp_path / "new.db").exists()


def test_a_restore_cut_after_any_transaction_is_refused_and_runs_again(small, corpus, monkeypatch):
    original, file = small
    run, done = Store.run, count()
    corpus.load([{"id": "old", "text": "hamster"}])

    def failing(*arguments, **options):
        if next(done) >= allowed:
            raise InterruptedError
        return run(*arguments, **options)

    monkeypatch.setattr(Store, "run", failing)
    for allowed in count(1):
        done = count()
        try:
            corpus.restore(file, replace=allowed == 1)
            break
        except InterruptedError:
            for call in (corpus.info, lambda: corpus.search("hamster"), lambda: corpus.load([{"text": "x"}])):
                with pytest.raises(askback.StoreError, match=r"restore of small.gz .* has not finished"):
                    call()
    assert allowed > 4
    assert graph(corpus) == graph(original)


def test_a_change_during_a_backup_leaves_the_old_file(small, tmp_path, monkeypatch):
    corpus, _ = small
    (tmp_path / "kept").write_text("old")
    monkeypatch.setattr(saving, "_rules", lambda *_: corpus.store.write() or [])
    with pytest.raises(askback.StoreError, match="changed during the backup"):
        corpus.backup(tmp_path / "kept", replace=True)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("kept", "old")]


def test_a_link_to_another_corpus_never_makes_a_node_of_it(corpus, new_corpus, tmp_path):
    other, copy = new_corpus(), new_corpus()
    corpus.load([{"id": "a", "text": "mouse"}])
    other.load([{"id": id, "text": "rat"} for id in "bc"])
    edit(corpus, f"MATCH (a:@Document), (b:{other.store.schema.prefix}Document) CREATE (a)-[:SAME]->(b)")
    corpus.backup(tmp_path / "linked")
    other.remove(["b"])
    other.load([{"id": "c", "text": "rats"}])
    assert "left out 1 relationship" in copy.restore(tmp_path / "linked").notes[0]
    assert [row[0] for row in ask(copy, "MATCH (:@Document)-[:SAME]->(b) RETURN b.text")] == ["rats"]
    assert len(other.documents()) == 1


def test_memory_does_not_grow_with_the_corpus(small, corpus, tmp_path, monkeypatch):
    corpus.restore(small[1])
    edit(
        corpus,
        "UNWIND range(1, 400) AS n CREATE (:@Lesson {data: reduce(s = '', i IN range(1, 16) | s + s + n % 9)})",
    )
    monkeypatch.setattr(restoring, "BATCH_BYTES", 2**19)
    tracemalloc.start()
    try:
        corpus.restore(corpus.backup(tmp_path / "large").file, replace=True)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    [[stored]] = ask(corpus, "MATCH (n:@Lesson) RETURN sum(size(n.data))")
    assert stored > 25e6 > 3 * peak
