import json
import random

import pytest

import askback
from askback.problems.resolve import resolve
from askback.problems.routing.sifting import read_each


def found(result):
    return {(match.route, match.label): match.ids for match in result.matches}


def test_saved_queries_and_profiles_report(corpus, stories, cli, tmp_path):
    assert corpus.load(stories(120)).matches == []
    held = corpus.search("apple OR pear", save="pomes").ids
    corpus.save_set("listed", ["d1"])
    corpus.classify(save="topics")
    new = [
        {"id": "n1", "text": "A ripe apple from the orchard"},
        {"id": "n2", "text": "The mast and the keel"},
    ]
    assert found(corpus.load(new)) == {
        ("@pomes", None): ["n1"],
        ("topics", "fruit"): ["n1"],
        ("topics", "boats"): ["n2"],
    }
    assert set(corpus.search("@pomes").ids) == set(held)
    assert corpus.load([new[0] | {"text": "Another apple"}]).matches == []
    assert found(corpus.try_routes(["n2"])) == {("topics", "boats"): ["n2"]}

    corpus.add_route("sea", profile="topics", label="BOATS", confidence=0.8, into="sea")
    corpus.add_route("more", "@pomes", into="pomes")
    (tmp_path / "a.csv").write_text("id,text\nn3,pear juice\nn4,anchor and sail and rudder\n")
    lines = cli(corpus, "load", tmp_path / "a.csv")[1].splitlines()
    assert [line.split() for line in lines[2:]] == [
        "more 1 n3; added to @pomes".split(),
        "sea: boats 1 n4; added to @sea".split(),
    ]
    assert corpus.search("@sea").ids == ["n4"] and set(corpus.search("@pomes").ids) == {*held, "n3"}

    assert cli(corpus, "routes", "remove", "more", "sea", "pomes")[0] == 0
    assert corpus.routes() == [] and corpus.profiles()
    corpus.add_route("sorted", profile="topics", into="in")
    (tmp_path / "b.csv").write_text("id,text\nn5,violin and flute\n")
    [match] = json.loads(cli(corpus, "load", tmp_path / "b.csv", "--json")[1])["matches"]
    assert match == {"route": "sorted", "label": "music", "ids": ["n5"], "unsure": [], "into": "in-music"}
    corpus.delete_profile("topics")
    assert corpus.routes() == []


def test_a_broken_route_fails_no_load(corpus):
    corpus.add_route("early", "year:2020 OR apple")
    corpus.add_route("sound", "apple")
    result = corpus.load([{"id": 1, "text": "apple"}])
    assert result.new == 1 and found(result) == {("sound", None): ["1"]}
    assert "the route early was passed over" in result.notes[0]
    for arguments, message in [
        (("sound", "pear"), "exists already"),
        (("new", "colour:red"), "no field"),
        (("new",), "a query, or else a profile"),
        (("@new", "pear"), "cannot name a route"),
    ]:
        with pytest.raises(askback.Error, match=message):
            corpus.add_route(*arguments)
    with pytest.raises(askback.Error, match="no route is named"):
        corpus.remove_route("none")


def test_routes_agree_with_search(corpus, stories, tmp_path):
    (tmp_path / "v.csv").write_text("name,parent\nfruit,food\napple,food\n")
    corpus.vocabulary(tmp_path / "v.csv")
    chance = random.Random(0)
    documents = [
        each | {"year": 2000 + n % 9, "shelf": "top left"} for n, each in enumerate(stories(40, topics=2))
    ]
    documents[0]["shelf"] = "top"
    corpus.load(documents)
    corpus.save_set("some", "year:2001..2004")
    terms = """apples; =sail; vio*; "the tide"; pear NEAR/4 table; year:2003..; shelf:top; shelf:left; labels:music
        ; tag:food; tag:=food; tag:*; entity:food; @some; id:d30; title:apple""".split(";")

    def query(depth):
        if not depth:
            return chance.choice(terms)
        return f"({query(depth - 1)}) {chance.choice(['AND', 'OR', 'AND NOT'])} ({query(depth - 1)})"

    new = {each["id"] for each in documents[20:]}
    for text in [*terms, *(query(2) for _ in range(12))]:
        sifted = read_each(corpus.store, resolve(corpus.store, text, among=new).tree, new)
        assert sifted == new.intersection(corpus.search(text).ids), text


def test_frames_are_routed_without_analysing_the_corpus(corpus):
    corpus.load([{"id": n, "text": "The air and the pollution"} for n in range(400)])
    corpus.add_route("smog", "[pollution, air]")
    new = [
        {"id": "a", "text": "We studied pollution of the air."},
        {"id": "b", "text": "Air flows; pollution stays."},
    ]
    assert found(corpus.load(new)) == {("smog", None): ["a"]}
