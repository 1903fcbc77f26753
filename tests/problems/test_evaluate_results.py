import json
import random

import pandas
import pytest
from sklearn.metrics import f1_score
from tests.problems.conftest import EXAMPLES

import askback
from askback.problems.answer.results import Answer
from askback.problems.evaluate.texts import rouge

TREE = """# text = Dogs can't fly.
1	Dogs	dog	NOUN	_	_	4	nsubj	_	_
2-3	can't	_	_	_	_	_	_	_	_
2	ca	can	AUX	_	_	4	aux	_	_
3	n't	not	PART	_	_	2	neg	_	_
4	fly	fly	VERB	_	_	0	root	_	_
5	.	.	PUNCT	_	_	4	punct:final	_	_
"""


def test_a_search_or_description_against_a_subset(demo):
    scores = demo.evaluate(demo.search("id:1 OR id:2 OR id:40", limit=1), [1, 2, 3, 4])
    assert (scores.scores["precision"], scores.scores["recall"]) == (2 / 3, 0.5)
    assert (scores.missed, scores.extra) == (["3", "4"], ["40"])
    described = demo.describe("picked:true", method="cover")
    assert demo.evaluate(described, "picked").scores["f1"] == described.f1
    assert demo.evaluate([1, 2, 40], "picked:true", within="id:1 OR id:3", measures="RECALL").scores == {
        "recall": 0.5
    }


def test_a_ranking_is_not_blamed_for_its_examples(demo):
    found = demo.similar([1], None, save="near")
    relevant = ["1", found.ids[1], found.ids[3]]
    scores = demo.evaluate(found, relevant).scores
    assert (scores["AP"], scores["RR"], scores["WSS@95"]) == pytest.approx((0.5, 0.5, 0.95 - 4 / 59))
    assert demo.evaluate("@near", relevant[1:], measures="P@2").scores == {"P@2": 0.5}
    assert demo.evaluate({1: 0.2, 2: 0.9}, [1]).scores["RR"] == 0.5
    assert demo.evaluate(range(1, 5), [4], kind="ranking").scores["RR"] == 0.25
    assert "WSS@95" not in demo.evaluate(demo.similar([1], 2), relevant).scores
    assert "<table" in demo.evaluate(found, relevant)._repr_html_()


def test_clusters_against_a_field_a_table_or_values(demo, tmp_path):
    groups = {1: 0, 2: 0, 3: 1, 4: 1, 5: 1}
    (tmp_path / "true.csv").write_text("ID;note;Sort\n1;x;a\n2;x;a\n3;x;b\n4;x;B\n5;x;a\n")
    scores = demo.evaluate(groups, tmp_path / "true.csv", kind="clusters", column="sort").scores
    assert scores == pytest.approx({"NMI": 0.4325, "ARI": 1 / 6, "purity": 0.8}, abs=1e-4)
    series = pandas.Series(list("aabba"), index=range(1, 6))
    assert demo.evaluate(pandas.Series(groups), series, kind="clusters").scores == scores
    found = demo.cluster(k=3, save=False)
    assert demo.evaluate(found, found).scores == pytest.approx({"NMI": 1, "ARI": 1, "purity": 1})
    by_topic = demo.evaluate(found, "topic")
    assert by_topic.size == 57 and "left out 3 documents" in by_topic.notes[0]


@pytest.mark.parametrize("seed", range(5))
def test_classes_score_as_in_scikit_learn(demo, seed):
    chance = random.Random(seed)
    given, true = (
        {id: chance.sample("abcd", chance.randint(least, 2)) for id in range(30)} for least in (0, 1)
    )
    scores = demo.evaluate(given, true).scores
    matrices = [[[name in side[id] for name in "abcd"] for id in range(30)] for side in (true, given)]
    for average in ("micro", "macro"):
        assert scores[f"{average}_f1"] == pytest.approx(f1_score(*matrices, average=average))


def test_keywords_match_by_stem_and_by_document(demo):
    scores = demo.evaluate(["Neural networks", "cats"], "neural-network; dogs; mice", kind="keywords")
    assert (scores.scores["f1"], scores.missed, scores.extra) == (0.4, ["dogs", "mice"], ["cats"])
    found = demo.keywords([1, 2], 2, each=True)
    first = next(keyword.text for keyword in found if keyword.document == "1")
    assert demo.evaluate(found, {1: [first], 2: [first]}).scores["recall"] == 0.5


def test_summaries_by_rouge(demo):
    expected = {"ROUGE-1": 5 / 6, "ROUGE-2": 0.4, "ROUGE-L": 0.5}
    assert rouge("On the mat the cats sat.", ["No.", "The cat sat on a mat"]) == pytest.approx(expected)
    found = demo.summarize([1, 2], 1, each=True)
    assert demo.evaluate(found, {1: ["Wrong.", found[0].text], 2: "Unlike"}).scores["ROUGE-L"] == 0.5
    assert demo.evaluate(found[:1], found[0].text).scores["ROUGE-2"] == 1


def test_entities_and_relations_against_gold(demo):
    gold = EXAMPLES / "dev.pubtator"
    found = demo.entities([11, 12, 13])
    assert demo.evaluate(found, gold).parts == demo.entities(evaluate=gold).scores
    rows = [{"document": 11, "start": 0, "end": 7, "kind": "chemical"}]
    assert demo.evaluate(demo.entities([11]), rows).scores["f1"] == 1
    stated = {
        "subject": "D4",
        "predicate": "cause",
        "object": "C2",
        "negated": False,
        "evidence": [{"document": "11"}],
    }
    scores = demo.evaluate({"documents": 1, "relations": [stated]}, gold).scores
    assert (scores["f1"], scores["pair_f1"]) == (0, 1)
    stated |= {"subject": "C2", "predicate": "CID", "object": "D4"}
    assert demo.evaluate({"documents": 3, "relations": [stated]}, gold).scores["precision"] == 1


def test_a_parse_against_trees(demo, tmp_path):
    (tmp_path / "gold.conllu").write_text(TREE)
    words = [("Dogs", "dobj", 3), ("ca", "aux", 3), ("n't", "neg", 3), ("fly", "ROOT", -1), (".", "punct", 3)]
    sentences = [
        {"document": None, "words": [{"text": t, "pos": "NOUN", "label": a, "head": h} for t, a, h in each]}
        for each in ([("Hello", "ROOT", -1)], words)
    ]
    scores = demo.evaluate({"sentences": sentences, "saved": 0}, tmp_path / "gold.conllu")
    assert (
        scores.scores == {"UAS": 0.8, "LAS": 0.6, "POS": 0.2, "words": 1}
        and "no gold tree" in scores.notes[0]
    )


def test_ellipses_and_answers(demo):
    found = [{"expansions": ["B cells", "T cells"], "elliptical": True}]
    assert demo.evaluate(found, ["b  cells", "NK cells"]).scores["f1"] == 0.5
    answers = [Answer("Who?", "The old Queen"), Answer("Why?"), Answer("When?", "1066")]
    scores = demo.evaluate(answers, {"who?": ["queen", "her"], "Why?": []})
    assert scores.scores == pytest.approx({"exact": 0.5, "f1": (2 / 3 + 1) / 2}) and scores.missed == ["Who?"]
    assert demo.evaluate(answers[2], 1066).scores["exact"] == 1


def test_saved_output_scores_as_the_result_does(demo, cli, tmp_path):
    saved = tmp_path / "result"
    saved.write_text(cli(demo, "similar", "id:1", "--all", "--json")[1], "utf-16")
    status, output, _ = cli(demo, "evaluate", saved, "picked:true", "--json")
    assert (
        status == 0
        and json.loads(output)["scores"] == demo.evaluate(demo.similar([1], None), "picked").scores
    )
    saved.write_text(cli(demo, "similar", "nowhere", "--json")[1])
    assert "holds an error" in cli(demo, "evaluate", saved, "picked")[2]


@pytest.mark.parametrize(
    ("result", "reference", "options", "message"),
    [
        ({1: ["a"]}, "topik", {}, "try 'topic'"),
        ({1: ["a"]}, {2: "a"}, {}, "belong together"),
        ({1: "a"}, "topic", {}, "kind="),
        ([1], "topic", {}, "topic:"),
        ([1], "nowhere", {}, "no documents"),
        ([1], [1], {"measures": "NMI"}, "no measure of hits"),
        ([1], [1], {"models": "bm25"}, "for topics"),
        (["a"], "absent.txt", {"kind": "summary"}, "No such file"),
        ([], [1], {}, "name the kind"),
        ({"clusters": 3, "unclustered": []}, "topic", {}, "not in the form"),
    ],
)
def test_refusals_say_why(demo, result, reference, options, message):
    with pytest.raises(askback.Error, match=message):
        demo.evaluate(result, reference, **options)
