import json

import pytest
from tests.faults.graphs import ask, content, edit, graph

import askback
import askback.problems.check.run  # before the size of a block is patched
from askback.problems.load import writer

ROWS = {
    "1": {"title": "Mice", "text": "Mice eat cheese.", "labels": ["rodents"], "year": 2020},
    "2": {"title": "Rats", "text": "Rats and mice avoid cats.", "labels": ["rodents", "pests"]},
    "3": {"title": "Katzen", "text": "Die Katzen und die Hunde sind nicht in dem Haus.", "labels": ["pets"]},
    "4": {"title": "", "text": "Cheese ripens.", "grade": "a"},
    "5": {"title": "Dogs", "text": "Dogs chase cats."},
}
TERMS = "id,name,synonyms,broader\nanimal,animal,,\nmouse,mouse,mice,animal\ncat,cat,,animal\n"
ORIGINS = ("_origin",)


def rows(changes=None):
    """`ROWS` with `changes`, in which None takes out a document or a field."""
    merged = {id: new and ROWS.get(id, {}) | new for id, new in (changes or {}).items()}
    return [{"id": id, **row} for id, row in (ROWS | merged).items() if row]


@pytest.fixture(scope="module")
def terms(tmp_path_factory):
    path = tmp_path_factory.mktemp("terms") / "terms.csv"
    path.write_text(TERMS)
    return path


@pytest.fixture(scope="module")
def pair(module_corpus, terms):
    corpora = module_corpus(), module_corpus()
    for corpus in corpora:
        corpus.vocabulary(terms)
    return corpora


def fill(corpus, documents):
    edit(corpus, "MATCH (n:@Document|@WordBlock|@DocumentSet|@Query) DETACH DELETE n")
    corpus.store.write(untidy=True)
    corpus.load(documents)
    return corpus


@pytest.fixture
def edited(pair, monkeypatch):
    monkeypatch.setattr(writer, "BLOCK_DOCUMENTS", 2)
    return fill(pair[0], rows())


def kinds(checked):
    return {finding.kind for finding in checked.findings}


D = "MATCH (d:@Document {id: '%s'})"


@pytest.mark.parametrize(
    ("statements", "changes", "found"),
    [
        (
            [D % 1 + " SET d.text = 'Cats sleep.', d.shelf = 7", D % 2 + " REMOVE d.title"],
            {"1": {"text": "Cats sleep.", "shelf": 7}, "2": {"title": ""}},
            "words blocks mentions fields",
        ),
        (
            [D % 3 + " DETACH DELETE d", D % 4 + " DETACH DELETE d", D % 5 + " SET d.id = 55"],
            {"3": None, "4": None, "5": None, "55": ROWS["5"]},
            "ids blocks fields",
        ),
        (
            ["CREATE (:@Document {id: 'new', text: 'A mouse sat.'})", D % 1 + " REMOVE d._words, d._block"],
            {"new": {"text": "A mouse sat."}},
            "words blocks mentions",
        ),
        (
            [
                "MATCH (b:@WordBlock {number: 0}) DELETE b",
                "MATCH (b:@WordBlock {number: 1}) SET b.words = 'x' CREATE (:@WordBlock {number: 1}), (:@WordBlock)",
                "MATCH (e:@Entity {name: 'pests'}) DETACH DELETE e",
                "MATCH (:@Document)-[r:MENTIONS]->({id: 'cat'}) DELETE r",
                "MATCH (:@Document)-[r:MENTIONS]->() SET r.count = 9",
                "MATCH (c:@AskbackCorpus) REMOVE c.fields",
            ],
            {},
            "blocks tags mentions fields leftovers",
        ),
        (
            [
                "DROP INDEX @askback_words",
                "CREATE FULLTEXT INDEX @askback_words FOR (d:@Document) ON EACH [d.text]",
                "DROP CONSTRAINT @askback_document_id",
                "DROP INDEX @askback_alias",
                "MATCH (lock:@AskbackLock) DELETE lock",
            ],
            {},
            "indexes marker",
        ),
    ],
)
def test_a_repair_gives_what_a_load_would_have(edited, pair, statements, changes, found):
    edit(edited, *statements)
    before = graph(edited, ignoring=())
    seen = edited.check(repair=False)
    assert not seen.ok and graph(edited, ignoring=()) == before
    checked = edited.check()
    assert (checked.ok, kinds(checked)) == (True, set(found.split()))
    assert kinds(checked) <= kinds(seen)
    assert content(edited, ORIGINS) == content(fill(pair[1], rows(changes)), ORIGINS)
    after = edited.store.state()
    assert edited.check().findings == [] and edited.store.state() == after


def test_what_is_the_analysts_own_stays(edited, terms, tmp_path):
    edit(
        edited,
        D % 1
        + " SET d.text = ['A cat', 'sleeps'], d.seen = datetime('2024-01-31T10:00Z'), d.nan = 0.0 / 0.0, d:Read",
        D % 1 + " MATCH (d)-[t:TAGGED]->() SET t.checked = true "
        "CREATE (d)-[:TAGGED]->(:@Entity {name: 'Sleepy'}), (d)-[:ABOUT]->(:@Entity {id: 'x', name: 'Idea'})",
        D % 4 + " MATCH (e:@Entity {id: 'cat'}) CREATE (d)-[:MENTIONS {by: 'me'}]->(e)",
        D % 3 + " MATCH (d)-[:TAGGED]->(e) SET e.colour = 'red' DETACH DELETE d",
        "DROP CONSTRAINT @askback_document_id",
        "CREATE (:@Document {id: '5', text: 'A twin'}), (:@Document {text: 'Nameless twin'})",
    )
    assert edited.check().ok and not edited.check().findings
    assert edited.search("sleeps AND entity:animal AND tag:sleepy").ids == ["1"]
    assert edited.search("entity:cat AND cheese").ids == ["4"]
    twins = edited.documents("twin")
    assert sorted(twin.fields.get("original_id", "") for twin in twins) == ["", "5"]
    assert edited.documents(["5"])[0].title == "Dogs"
    assert ask(edited, D % 1 + " MATCH (d:Read)-[:TAGGED {checked: true}]->() RETURN d.original_text")[0][0]
    kept = ask(edited, "MATCH (e:@Entity) WHERE e.colour = 'red' OR (e)<-[:ABOUT]-() RETURN e.name")
    assert sorted(name for (name,) in kept) == ["Idea", "pets"]

    # Later writers keep it too.
    (tmp_path / "more.csv").write_text("name\ncheese\n")
    edited.vocabulary(tmp_path / "more.csv")
    assert edited.search("tag:sleepy").ids == ["1"]
    with pytest.raises(askback.QueryError, match="toString"):
        edited.search("seen:2024..")
    assert edited.describe(["1", "2"], using="words,fields", terms=2).f1 == 1
    assert edited.documents(["1"])[0].fields["seen"].startswith("2024-01-31")
    (tmp_path / "rows.jsonl").write_text(
        json.dumps({"id": 1, "title": "Mice", "text": "A cat\nsleeps", "x": 1})
    )
    edited.load(tmp_path / "rows.jsonl")
    [row] = ask(edited, D % 1 + " RETURN d.x, d.seen = datetime('2024-01-31T10:00Z'), isNaN(d.nan)")
    assert list(row) == [1, True, True]
    edit(edited, "MATCH (e:@Entity) WHERE e._own OR e.name = 'cheese' DETACH DELETE e")


def test_an_unindexed_document_is_read_but_not_rewritten(edited):
    edit(edited, "CREATE (:@Document {id: 'new', title: '', text: 'A rat', seen: date('2024-01-31')})")
    assert edited.documents(["new"])[0].fields == {"seen": "2024-01-31"}
    for change in (lambda: edited.remove(["new"]), lambda: edited.load([{"id": "new", "text": "A cat"}])):
        with pytest.raises(askback.UsageError, match="db check"):
            change()


def test_a_deleted_concept_comes_back_with_its_vocabulary(edited, terms):
    before = content(edited)
    edit(edited, "MATCH (e:@Entity {id: 'animal'}) DETACH DELETE e")
    edited.vocabulary(terms)
    assert content(edited) == before


def test_descriptions_and_the_command(edited, cli):
    edited.describe(["1", "2"], save="rodents")
    assert cli(edited, "db", "check")[:2] == (0, "Checked 5 documents: nothing is wrong.\n")
    edit(edited, D % 2 + " MATCH (d)-[member:IN]->() DELETE member")
    status, out, _ = cli(edited, "db", "check", "--dry-run")
    assert (status, "outdated figures (1): rodents" in out) == (1, True)
    status, out, _ = cli(edited, "db", "check", "--json")
    assert (status, json.loads(out)["findings"][0]["repaired"]) == (0, True)
    assert ask(edited, "MATCH (:@Query)-[r:DESCRIBES]->() RETURN r.precision")[0][0] == 0.5


def test_a_corpus_that_lost_its_own_node(corpus, database):
    corpus.load(rows())
    before = content(corpus)
    edit(corpus, "MATCH (n:@AskbackCorpus|@AskbackLock) DELETE n")
    with askback.open(database, namespace=corpus.store.namespace) as fresh:
        assert not fresh.check(repair=False).ok
        assert fresh.check().ok
    assert content(corpus) == before


def test_an_analysis_follows_its_text(new_corpus, terms):
    corpus, other = new_corpus(), new_corpus()
    texts = {
        "1": "Aspirin reduces fever in mice.  It was sold in Berlin!",
        "2": "Paris hosts B and T cells. Cats purr.",
        "3": "Smoking causes cancer in London.",
        "4": "Rome is old (and warm).\n\n* * *\n\nMice like it.",
        "5": "Oslo has a cat.",
    }
    for each in (corpus, other):
        each.vocabulary(terms)
    corpus.load([{"id": id, "title": "A note", "text": text} for id, text in texts.items()])
    corpus.analyze()
    assert corpus.check().findings == []
    edit(
        corpus,
        D % 1
        + " SET d.text = ' ' + d.text WITH d MATCH (d)-->(s:@Sentence {field: 'title'}) SET s.note = 'mine'",
        D % 2 + " SET d.id = 'two'",
        D % 3 + " DETACH DELETE d",
        D % 5 + " MATCH (d)-->()-->()-[r:DENOTES]->() DELETE r",
    )
    checked = corpus.check()
    assert [sorted(each.examples) for each in checked.findings if each.kind == "analysis"] == [
        ["1", "5", "two"]
    ]
    assert [list(row) for row in ask(corpus, "MATCH (n:@Outdated) RETURN n.note, n.signal")] == [
        ["mine", "A note"]
    ]
    edit(corpus, "MATCH (n:@Outdated) DELETE n", D % 1 + " SET d.text = trim(d.text)")
    assert corpus.analyze().analysed == 3
    texts["two"] = texts.pop("2")
    other.load([{"id": id, "title": "A note", "text": text} for id, text in texts.items() if id != "3"])
    other.analyze()
    assert content(corpus, (*ORIGINS, "confidence")) == content(other, (*ORIGINS, "confidence"))
