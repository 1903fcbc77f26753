import io
import json
import random

import numpy as np
import pytest
from sklearn.linear_model import Ridge

import askback
from askback.language.term_counts import TermCounts
from askback.problems.similar import pools, profile
from askback.problems.similar.space import Space

TOPICS = ("apple", "river", "violin")


def documents(count=90):
    """Document n is on topic n % 3: a few of that topic's words, among words that any may have."""
    chance = random.Random(0)
    for n in range(count):
        words = [f"{TOPICS[n % 3]}{chance.randrange(8)}" for _ in range(8)]
        words += [f"plain{chance.randrange(40)}" for _ in range(8)]
        yield {"id": n, "title": words[0], "text": " ".join(words), "topic": TOPICS[n % 3]}


def topics(ids):
    return {int(id) % 3 for id in ids}


def links(corpus):
    document = corpus.store.schema.label("Document")
    rows = corpus.cypher(
        f"MATCH (a:{document})-[link:SIMILAR]->(b) RETURN a.id AS a, b.id AS b, link.score AS score"
    )
    return {(row["a"], row["b"]): row["score"] for row in rows}


@pytest.fixture(scope="module")
def corpus(module_corpus):
    corpus = module_corpus()
    corpus.load(documents())
    return corpus


def test_ranks_the_rest_by_likeness_and_writes_nothing(corpus):
    revision = corpus.store.state()["revision"]
    found = corpus.similar(["0", "3"])
    assert len(found.ids) == 10 and topics(found.ids) == {0}
    assert [hit.score for hit in found.hits] == sorted((hit.score for hit in found.hits), reverse=True)
    assert found.terms[0].word.startswith("apple")
    for hit in found.hits:
        assert hit.marks and {hit.snippet[start:end] for start, end in hit.marks} <= set(hit.keywords)
    whole = corpus.similar("id:0 OR id:3", limit=None)
    assert whole.ids[:10] == found.ids and whole.unmarked == 88
    assert set(whole.ids) == set(map(str, range(90))) - {"0", "3"}
    assert corpus.store.state()["revision"] == revision


def test_marks_steer_the_ranking(corpus):
    assert topics(corpus.similar([0, 1], 40).ids) >= {0, 1}
    steered = corpus.similar([0, 1], 20, yes=[3], no=[1, 4, 7])
    assert topics(steered.ids) == {0} and sorted(steered.yes) == ["0", "3"]
    assert any(term.source == "no" and term.word.startswith("river") for term in steered.terms)
    assert topics(corpus.similar({0: 1.0, 1: 0.02}).ids) == {0}


def test_a_loop_gives_what_fresh_calls_give(corpus):
    yes, no, within = ["0"], ["89"], "id:1* OR id:2* OR id:3*"
    for _ in range(6):
        [best] = corpus.similar(yes, 1, no=no, within=within).hits
        (no if int(best.id) % 2 else yes).append(best.id)
    last = corpus.similar(yes, 5, no=no, within=within)
    with askback.open(str(corpus.store.connection), namespace=corpus.store.namespace) as fresh:
        assert fresh.similar(yes[::-1], 5, no=no[::-1], within=within).hits == last.hits
    assert all(id[0] in "123" for id in last.ids) and last.unmarked == 33 - 6


@pytest.mark.parametrize("seed", range(4))
def test_the_profile_is_a_weighted_ridge_regression(seed):
    space = Space(TermCounts.of_texts((str(d["id"]), d["title"], d["text"]) for d in documents()))
    rows = random.Random(seed).sample(range(90), 12)
    learned = profile.Profile.learn(space, {str(row): 1.0 for row in rows[:4]}, list(map(str, rows[4:])))
    vectors = np.hstack([space.terms.toarray(), space.dense, np.ones((90, 1))])
    unit = 12 / (profile.YES_RATIO + 1)
    weights = [unit * profile.YES_RATIO / 4] * 4 + [unit / 8] * 8 + [1]
    ridge = Ridge(1 / profile.CLOSENESS, fit_intercept=False)
    direction = ridge.fit([*vectors[rows], vectors.mean(axis=0)], [1] * 4 + [-1] * 9, weights).coef_[:-1]
    assert learned.scores() == pytest.approx(
        vectors[:, :-1] @ direction / np.linalg.norm(direction), abs=0.01
    )


def test_a_large_corpus_is_shortlisted(corpus, monkeypatch):
    for name, value in {"MOST_READ": 20, "SHORTLIST": 12, "_SAMPLE": 10}.items():
        monkeypatch.setattr(pools, name, value)
    corpus.store.write()
    found = corpus.similar([1], 5, no=[4])
    assert topics(found.ids) == {1} and not {"1", "4"} & set(found.ids)
    assert "--thorough" in found.notes[0] and len(pools.last_pool(corpus.store).space.ids) < 30
    later = corpus.similar([1], 5, within=list(range(50, 90)))
    assert topics(later.ids) == {1} and min(map(int, later.ids)) >= 50
    assert not corpus.similar([1], 5, thorough=True).notes


def test_saves_a_ranked_set(corpus):
    found = corpus.similar([0], None, no=[1], save="ranked")
    assert found.hits[-1].score < 0
    query = f"MATCH (d)-[m:IN]->(:{corpus.store.schema.label('DocumentSet')} {{name: 'ranked'}})"
    ranks = {row["id"]: row["rank"] for row in corpus.cypher(f"{query} RETURN d.id AS id, m.rank AS rank")}
    assert sorted(ranks, key=ranks.get, reverse=True) == found.ids
    assert max(ranks.values()) == 1 and min(ranks.values()) > 0
    with pytest.raises(askback.UsageError, match="exists already"):
        corpus.similar([1], save="ranked")


def test_links_last_until_a_document_changes_or_goes(new_corpus):
    corpus, rows = new_corpus(), list(documents(12))
    corpus.load(rows)
    found = corpus.similar([0], 3, link=True)
    assert links(corpus) == {("0", hit.id): pytest.approx(hit.score, abs=1e-5) for hit in found.hits}
    assert corpus.similar("id:*", 2, link=True).links == len(before := links(corpus)) == 24
    corpus.load([{**rows[0], "topic": "pear"}, {**rows[1], "text": "Something else."}])
    corpus.remove([2])
    assert links(corpus) == {pair: score for pair, score in before.items() if not {"1", "2"} & set(pair)}


def test_a_word_list_leads_into_another_language(new_corpus, tmp_path):
    corpus = new_corpus()
    texts = {
        "en": ["The horse is in the field.", "The cheese is on the table.", "The ship is at sea."],
        "es": ["El caballo está en el campo.", "El queso está en la mesa.", "El barco está en el mar."],
    }
    corpus.load(
        {"id": f"{code}{n}", "text": text, "language": code}
        for code in texts
        for n, text in enumerate(texts[code])
    )
    assert "word list" in corpus.similar(["en1"]).notes[0]
    (tmp_path / "words.csv").write_text("en,es\nhorse,caballo\ncheese,queso\nship,barco\ntable,mesa\n")
    corpus.vocabulary(tmp_path / "words.csv")
    assert [corpus.similar([id], 1).ids for id in ("en1", "es2")] == [["es1"], ["en2"]]


def test_a_review_keeps_each_decision_and_resumes(corpus, cli, monkeypatch):
    def screen(typed, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return json.loads(cli(corpus, "similar", *arguments, "--review", "fruit", "--json")[1])

    state = screen("y\nwhat\nn\nn\nu\ns\n", "id:0", "--within", "id:1* OR id:2*")
    assert state == {"name": "fruit", "yes": 2, "no": 1, "since_yes": 1, "unmarked": 20}
    [rejected] = corpus.search("@fruit-no").ids
    assert screen("n\nq\ny\n") == {**state, "no": 2, "since_yes": 2, "unmarked": 19}
    review = corpus.review("fruit", [rejected])
    assert rejected in corpus.search("@fruit-no").ids
    review.mark(yes=[rejected])
    assert (review.state().yes, review.state().no, review.state().since_yes) == (3, 1, 0)
    while review.undo():
        pass
    assert corpus.search("@fruit-yes OR @fruit-no").ids == ["0"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere"], "has no documents"),
        (["id:0", "--no", "id:0"], "is marked no"),
        (["--yes", "id:0", "--no", "id:0"], "both yes and no"),
        (["--review", "unknown"], "no document marked yes"),
        (["id:0", "--review", "x", "--save", "y"], "leave out"),
    ],
)
def test_refusals_say_why(corpus, cli, arguments, message):
    status, _, errors = cli(corpus, "similar", *arguments)
    assert status and message in errors
