import json
import random

import pytest

import askback
from askback.problems.classify.options import METHODS


def ids(documents):
    return [document["id"] for document in documents]


def truth(documents):
    return {document["id"]: document["labels"] for document in documents}


@pytest.fixture(scope="module")
def parts(stories):
    parts = {
        "train": stories(240, 1, "a"),
        "test": stories(30, 2, "b"),
        "several": stories(150, 3, "c", topics=2),
        "blank": [{"id": "e1", "text": "of the"}, {"id": "e2", "text": "zebra quagga"}],
    }
    chance = random.Random(0)
    for document in parts["train"] + parts["test"]:
        own = document["labels"][0]
        other = chance.choice([name for name in ("fruit", "boats", "music") if name != own])
        document["noisy"] = other if chance.random() < 0.2 else own
        document["misleading"] = own if document["id"][0] == "a" else other
        document["sweet"] = own == "fruit"
        document["cased"] = own.upper() if chance.random() < 0.2 else own
    return {name: [each | {"part": name} for each in documents] for name, documents in parts.items()}


@pytest.fixture(scope="module")
def loaded(module_corpus, parts):
    corpus = module_corpus()
    corpus.load([document for documents in parts.values() for document in documents])
    return corpus


@pytest.mark.parametrize("method", METHODS)
def test_one_class_each(loaded, parts, method):
    before = loaded.store.state()["revision"]
    result = loaded.classify("part:test", learn="part:train", method=method, evaluate=True)
    assert result.labels == truth(parts["test"])
    assert (result.many, result.score.micro_f1, result.suspects) == (False, 1, [])
    assert all(
        0.7 < max(each.values()) < 1 and sum(each.values()) < 1.001 for each in result.confidences.values()
    )
    assert loaded.store.state()["revision"] == before


@pytest.mark.parametrize("method", METHODS)
def test_index_terms(loaded, parts, method):
    train, test = parts["several"][:120], parts["several"][120:]
    result = loaded.classify(ids(test), learn=ids(train), method=method, evaluate=True)
    assert result.many and result.score.micro_f1 > 0.95
    one = loaded.classify(ids(test), learn=ids(train), method=method, many=False)
    assert all(len(given) == 1 and given[0] in truth(test)[id] for id, given in one.labels.items())


def test_labels_of_the_subset_are_not_read(loaded):
    honest = loaded.classify("part:test", learn="part:train")
    for learn in ("part:train", "part:train OR part:test", None):
        misled = loaded.classify("part:test", learn=learn, by="misleading")
        assert misled.confidences == honest.confidences


def test_documents_that_teach_too_are_classified_by_the_others(loaded, parts):
    result = loaded.classify("part:train", learn="part:train", by="noisy")
    wrong = [each for each in parts["train"] if each["labels"] != [each["noisy"]]]
    assert list(result.labels) == ids(parts["train"])
    assert sum(result.labels[each["id"]] == each["labels"] for each in wrong) > 0.9 * len(wrong)
    assert "5 parts" in " ".join(result.notes)


def test_wrong_labels_are_pointed_out(loaded, parts):
    result = loaded.classify("part:test", learn="part:train", by="noisy")
    wrong = {each["id"]: each["labels"] for each in parts["train"] if each["labels"] != [each["noisy"]]}
    found = {suspect.id: suspect.suggested for suspect in result.suspects}
    assert found.items() <= wrong.items() and len(found) > 0.8 * len(wrong)
    assert result.labels == truth(parts["test"])


def test_documents_without_evidence_are_for_review(loaded):
    result = loaded.classify("part:blank OR id:b1", learn="part:train")
    assert result.review == ["e1", "e2"] and result.labels["e1"] == []
    assert loaded.classify([], learn="part:train").labels == {}


def test_classes_from_any_field(loaded, parts):
    sweet = loaded.classify("part:test", learn="part:train", by="Sweet").labels
    assert sweet == {each["id"]: [str(each["sweet"]).lower()] for each in parts["test"]}
    assert loaded.classify("part:test", learn="part:train", by="cased").labels == truth(parts["test"])


def test_one_example_for_each_class(corpus):
    texts = {
        "1": "apple pear",
        "2": "sail mast",
        "3": "violin drum",
        "4": "a drum",
        "5": "a pear",
        "6": "a mast",
    }
    corpus.load([{"id": id, "text": text, "label": id if id < "4" else None} for id, text in texts.items()])
    for method in METHODS:
        result = corpus.classify(method=method)
        assert result.labels == {"4": ["3"], "5": ["1"], "6": ["2"]}
        assert "rough guesses" in " ".join(result.notes)


def test_a_thousand_classes(corpus):
    corpus.load([{"id": n, "text": f"w{n % 1000} x{n % 7}", "kind": f"k{n % 1000}"} for n in range(2050)])
    result = corpus.classify(list(range(2000, 2050)), by="kind", evaluate=True)
    assert (len(result.classes), result.score.accuracy) == (1000, 1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"learn": "labels:fruit AND part:train"}, "nothing to tell apart"),
        ({"learn": "part:blank"}, "have no labels"),
        ({"learn": []}, "no documents to learn from"),
        ({"by": "lables"}, "no field is named"),
        ({"by": "@none"}, "no set is named"),
        ({"method": "forest"}, "no method"),
        ({"using": "letters"}, "cannot use"),
        ({"using": "frames", "learn": "NOT part:test"}, "askback analyze"),
        ({"sure": 70}, "from 0 to 1"),
        ({"tag": "title"}, "cannot name a field"),
        ({"profile": "none"}, "no profile is named"),
        ({"profile": "none", "learn": "part:train"}, "learned already"),
    ],
)
def test_refusals(loaded, options, message):
    with pytest.raises(askback.Error, match=message):
        loaded.classify("part:test", **options)


def test_sets_as_classes_and_as_a_filter(loaded, parts):
    for name in ("fruit", "boats"):
        loaded.save_set(name, f"labels:{name} AND part:train")
    wanted = {id: own for id, own in truth(parts["test"]).items() if own != ["music"]}
    assert loaded.classify(list(wanted), by="@fruit,@boats").labels == wanted
    filtered = loaded.classify("part:test", learn="part:train", by="@fruit")
    assert filtered.labels == {id: own * (own == ["fruit"]) for id, own in truth(parts["test"]).items()}


def test_saved_profile(loaded, cli):
    learned = loaded.classify("part:test", learn="part:several", save="topics")
    assert loaded.classify("part:test", profile="topics").confidences == learned.confidences
    assert [(each.name, each.classes, each.many) for each in loaded.profiles()] == [("topics", 3, True)]
    boats = next(each for each in loaded.profile("topics", 3) if each.name == "boats")
    assert {term.text for term in boats.terms} < set("sail harbour anchor mast keel rudder tide deck".split())
    label = loaded.store.schema.label("ProfileClass")
    [row] = loaded.cypher(f"MATCH (c:{label} {{name: 'boats'}}) RETURN c.terms[0] AS t, c.weights[0] AS w")
    assert (row["t"], row["w"]) == (boats.terms[0].text, boats.terms[0].weight)
    assert boats.terms[0].text in cli(loaded, "profiles", "show", "topics")[1]
    with pytest.raises(askback.Error, match="exists already"):
        loaded.classify(learn="part:train", save="topics")
    assert cli(loaded, "profiles", "delete", "topics")[0] == 0
    assert loaded.profiles() == loaded.cypher(f"MATCH (c:{label}) RETURN c") == []


def test_command(loaded, parts, cli):
    status, output, _ = cli(loaded, "classify", "part:test", "--learn", "part:train", "--evaluate")
    assert status == 0 and "Scored: micro F1 1.000" in output and "Classified 30 documents" in output
    printed = json.loads(cli(loaded, "classify", "part:test", "--learn", "part:train", "--json")[1])
    assert printed["labels"] == truth(parts["test"])
    assert "Classified 30 documents" in loaded.classify("part:test", learn="part:train")._repr_html_()


def test_written_classes_outlive_a_reload(corpus, stories, tmp_path):
    new = [{"id": each["id"], "text": each["text"]} for each in stories(9, 2, "b")] + [
        {"id": "e", "text": "zebra"}
    ]
    corpus.load([*stories(60), *new])
    result = corpus.classify(tag="guess", sets="to", review="unsure")
    fruit = {id for id, given in result.labels.items() if given == ["fruit"]}
    corpus.load([each | {"seen": True} for each in new])
    (tmp_path / "v.csv").write_text("name,parent\nfruit,food\n")
    corpus.vocabulary(tmp_path / "v.csv")
    for query in ("guess:fruit", "@to-fruit", "tag:food AND seen:true"):
        assert set(corpus.search(query).ids) == fruit != set()
    assert corpus.search("@unsure").ids == ["e"]
    with pytest.raises(askback.Error, match="has other values"):
        corpus.classify(
            ["d1"], by="labels", tag="labels", many=True, learn="NOT labels:" + stories(60)[1]["labels"][0]
        )


def test_hierarchy(corpus, tmp_path):
    table = "name,parent,synonyms\napples,fruit,\npears,fruit,\nquince,pears,\nsongs,art,ballad\nfruit,all,\nart,all,\n"
    (tmp_path / "v.csv").write_text(table)
    corpus.vocabulary(tmp_path / "v.csv")
    texts = {"apples": "orchard juice", "pears": "orchard juice", "songs": "choir melody"}
    documents = [
        {"id": f"{name}{n}", "text": text, "labels": [name, "all"]}
        for name, text in texts.items()
        for n in range(20)
    ]
    documents[0]["text"] += " quince"
    documents[20]["text"] += " quince"
    corpus.load([*documents, {"id": "x", "text": "orchard juice"}, {"id": "y", "text": "quince"}])
    result = corpus.classify(["x", "y"])
    assert not result.many and sorted(result.classes) == sorted(texts)
    assert "x" in result.review and result.broader["x"] == "fruit"
    assert result.labels["y"] == ["pears"]
    assert corpus.classify(["x"], flat=True).many


def test_frames_tell_what_words_cannot(corpus):
    texts = {"bitten": "The dog chased the {}.", "biting": "The {} chased the dog."}
    others = "cat farmer horse child postman neighbour".split()
    corpus.load(
        [
            {
                "id": f"{name}-{other}",
                "text": text.format(other),
                "role": f"r{len(name) + (name == 'biting')}",
            }
            for name, text in texts.items()
            for other in others
        ]
    )
    asked = ["bitten-cat", "biting-cat"]
    assert corpus.classify(asked, by="role", using="words", evaluate=True).score.accuracy == 0.5
    for using in ("frames", "words,frames"):
        result = corpus.classify(asked, by="role", using=using, evaluate=True, save="roles", replace=True)
        assert result.score.accuracy == 1
    assert "[chase, dog]" in [each.terms[0].text for each in corpus.profile("roles")]


def test_confidences_are_calibrated(corpus):
    """A third of the documents has a word that is right in seven of ten, and the rest one that always is."""
    chance = random.Random(1)
    documents = []
    for number in range(1500):
        side = chance.choice("xy")
        hint = f"sure{side}" if number % 3 else f"maybe{side if chance.random() < 0.7 else 'xy'[side == 'x']}"
        documents.append({"id": number, "text": hint, "side": side})
    corpus.load(documents)
    result = corpus.classify(list(range(600)), by="side", evaluate=True, sure=0.85)
    assert result.score.calibration_error < 0.04
    assert set(result.review) == {str(number) for number in range(0, 600, 3)}
