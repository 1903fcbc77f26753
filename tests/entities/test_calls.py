import json

import pytest

import askback
from askback.problems.relations import edges

DOCUMENTS = [
    {"id": "a", "title": "Aspirin and renal", "text": "Failure is rare. Aspirin causes asthma in rats."},
    {"id": "b", "text": "Asthma was caused by aspirin. Heparin does not prevent headaches."},
    {"id": "c", "title": "A report on rats.", "text": "We blame vexomicin for the kidney trouble."},
    {"id": "d", "title": "Heparin activates the B and T cells."},
]


def loaded(corpus, files):
    corpus.load(DOCUMENTS)
    corpus.vocabulary(files / "terms.csv")
    return corpus


@pytest.fixture(scope="module")
def reports(module_corpus, files):
    """No test may write to it."""
    corpus = loaded(module_corpus(), files)
    revision = corpus.store.state()["revision"]
    yield corpus
    assert corpus.store.state()["revision"] == revision


def named(result):
    return [(mention.text, mention.kind) for mention in result.mentions]


def stated(result):
    return {(r.subject_name, r.predicate, r.object_name, r.negated) for r in result.relations}


def test_offsets_count_over_title_space_and_text(reports):
    result = reports.entities()
    texts = {row["id"]: " ".join(filter(None, (row.get("title"), row.get("text")))) for row in DOCUMENTS}
    assert all(texts[m.document][m.start : m.end] == m.text for m in result.mentions)
    assert [m.text for m in result.mentions if m.document == "a"] == ["Aspirin", "Aspirin", "asthma", "rats"]
    assert (result.entities[0].name, result.entities[0].documents, result.entities[0].mentions) == (
        "Aspirin",
        2,
        3,
    )
    assert named(reports.entities("heparin", kind="Disease")) == [
        ("Asthma", "disease"),
        ("headaches", "disease"),
    ]
    assert "B Cells" in [m.name for m in reports.entities(["d"], ellipses=True).mentions]


def test_learning_lasts_for_one_call(reports, files):
    taught = reports.entities(["c"], learn=files / "train.pubtator")
    assert named(taught) == [("vexomicin", "Drug"), ("kidney trouble", "Illness")]
    assert taught.learned.synonyms["kidney trouble"] == "D3" and taught.learned.blocked == ["water"]
    assert named(reports.entities(["c"])) == [("rats", "organism")]


def test_scores(reports, files):
    train, dev = files / "train.pubtator", files / "dev.pubtator"
    before, after = reports.entities(evaluate=dev), reports.entities(learn=train, evaluate=dev)
    assert [(s.name, s.gold, s.f1) for s in after.scores[:2]] == [("Drug", 40, 1.0), ("Illness", 40, 1.0)]
    assert 0.3 < before.scores[2].f1 < 0.8 and not after.notes
    assert "flatters" in reports.entities(learn=dev, evaluate=dev).notes[0]
    scores = {score.measure: score for score in reports.relations(learn=train, evaluate=dev).scores}
    assert scores["learned"].f1 == 1.0
    assert (scores["in one document"].precision, scores["in one sentence"].precision) == (0.25, 0.5)


def test_relations_gather_their_evidence(reports):
    result = reports.relations()
    assert ("Heparin", "prevent", "Headache", True) in stated(result)
    first = result.relations[0]
    assert (first.subject, first.predicate, first.object) == ("C1", "cause", "D1")
    assert {e.document: e.sentences for e in first.evidence} == {
        "a": ["Aspirin causes asthma in rats."],
        "b": ["Asthma was caused by aspirin."],
    }
    assert reports.relations(predicate="causes").relations == [first]
    assert reports.relations(entity="acetylsalicylic acid").relations == [first]
    assert reports.relations(confidence=0.9).relations == [first]
    assert "try 'cause'" in reports.relations(predicate="cuase").notes[-1]


def test_saved_lessons_serve_analyze_and_later_calls(corpus, files, monkeypatch):
    loaded(corpus, files).relations([], learn=files / "train.pubtator", save=True)
    assert named(corpus.entities(["c"])) == [("vexomicin", "Drug"), ("kidney trouble", "Illness")]
    assert ("rats", "organism") in named(corpus.entities(["c"], all_kinds=True))
    for call in (corpus.entities, corpus.relations):
        with pytest.raises(askback.Error, match="--replace"):
            call(learn=files / "train.pubtator", save=True)
    in_memory = corpus.relations()
    assert ("vexomicin", "harms", "Renal Failure", False) in stated(in_memory)

    monkeypatch.setattr(edges, "MOST_DOCUMENTS", 1)
    with pytest.raises(askback.Error, match="askback analyze"):
        corpus.relations()
    corpus.analyze()
    assert corpus.relations().relations == in_memory.relations
    assert corpus.search('entity:"Renal Failure" AND entity:rats').ids == ["c"]

    assert "analyze again" in corpus.relations([], forget=True).notes[0]
    assert named(corpus.entities(["c"], forget=True)) == [("rats", "organism")]
    assert not corpus.relations(["c"]).relations
    assert corpus.analyze().analysed == len(DOCUMENTS)


def test_without_a_vocabulary(corpus):
    text = (
        "Barack Obama flew to Paris. The central bank had raised the gross interest rate (GIR). "
        "Obama blamed the central bank for the GIR."
    )
    corpus.load([{"id": "1", "title": "News", "text": text}])
    mentions = corpus.entities().mentions
    assert all(f"News {text}"[m.start : m.end] == m.text for m in mentions)
    assert {(m.text, m.name, m.kind) for m in mentions} >= {
        ("Obama", "Barack Obama", "person"),
        ("Paris", "Paris", "place"),
        ("central bank", "central bank", "phrase"),
        ("GIR", "gross interest rate", "phrase"),
    }
    assert ("Barack Obama", "blame", "central bank", False) in stated(corpus.relations())


def test_commands(reports, cli, files):
    assert cli(reports, "entities")[1].splitlines()[1].split() == ["Aspirin", "chemical", "C1", "2", "3"]
    assert "12-16" in cli(reports, "entities", "blame", "--mentions")[1]
    assert "Heparin -NOT prevent-> Headache" in cli(reports, "relations")[1]
    assert "Illness  span" in cli(reports, "entities", "--evaluate", files / "dev.pubtator")[1]
    [mention] = json.loads(cli(reports, "entities", "blame", "--json")[1])["mentions"]
    assert mention.keys() >= {"document", "start", "end", "text", "kind", "entity", "confidence"}
    assert json.loads(cli(reports, "relations", "--json")[1])["relations"][0]["evidence"][0]["sentences"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("entities --save", "nothing to save"),
        ("relations --save", "nothing to save"),
        ("entities --kind desease", "try 'disease'"),
        ("entities --learn absent.pubtator", "absent.pubtator"),
        ("entities --learn {}/terms.csv", "neither PubTator nor BioC"),
        ("entities rats --evaluate {}/dev.pubtator", "leave out the subset"),
        ("entities --forget --learn {}/dev.pubtator", "does not go with"),
    ],
)
def test_refusals(reports, cli, files, arguments, message):
    status, _, error = cli(reports, *(word.format(files) for word in arguments.split()))
    assert status == 1 and message in error


def test_gold_that_cannot_teach_relations(reports, files, tmp_path):
    lines = (files / "dev.pubtator").read_text().splitlines(keepends=True)
    for content, message in ((lines[:7], "too few examples"), (lines[:6], "no relations")):
        (tmp_path / "few.pubtator").write_text("".join(content))
        with pytest.raises(askback.Error, match=message):
            reports.relations(learn=tmp_path / "few.pubtator")
