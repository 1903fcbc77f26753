"""Each model against its formula, written as a plain loop."""

from collections import Counter
from math import exp, log, sqrt
from random import Random

import numpy as np
import pytest

from askback.errors import UsageError
from askback.problems.rank.index import Index
from askback.problems.rank.method import MODELS, method_named
from askback.problems.rank.pool import Pool
from askback.problems.rank.scoring import score

WORDS = "ant bee cat dog eel fox gnu hen".split()
QUERY = ["cat", "hen", "hen"]


def random_texts(seed, number=40):
    random = Random(seed)
    return [random.choices(WORDS, range(8, 0, -1), k=random.randint(1, 25)) for _ in range(number)]


def index_of(texts):
    return Index.of_texts((str(id), "", " ".join(text)) for id, text in enumerate(texts))


def ranked(index, model, text, limit=1000, **options):
    scores = score(index, method_named(model), index.weights({text: 1}), limit, **options).scores
    return [index.ids[row] for row in index.best(scores, limit)]


def by_formula(model, text, texts):
    everywhere = Counter(word for each in texts for word in each)
    length, mean = len(text), everywhere.total() / len(texts)
    total = 0
    for word in QUERY:
        count, spread = text.count(word), sum(word in each for each in texts)
        idf, p = log(1 + (len(texts) - spread + 0.5) / (spread + 0.5)), everywhere[word] / everywhere.total()
        total += {
            "tf": count,
            "tfidf": sqrt(count / length) * idf**2,
            "bm25": idf * count / (count + 1.5 * (0.25 + 0.75 * length / mean)),
            "bm25:k1=1,b=0": idf * count / (count + 1),
            "jm:lambda=0.4": log((0.6 * count / length + 0.4 * p) / p),
            "dirichlet:mu=30": log((count + 30 * p) / (length + 30) / p),
            "absolute": log((max(count - 0.7, 0) + 0.7 * len(set(text)) * p) / length / p),
        }[model]
    if not set(QUERY) & set(text):
        return 0
    return total if model.startswith(("tf", "bm25")) else exp(total / len(QUERY))


@pytest.mark.parametrize(
    "model", ["tf", "tfidf", "bm25", "bm25:k1=1,b=0", "jm:lambda=0.4", "dirichlet:mu=30", "absolute"]
)
def test_a_model_follows_its_formula(model):
    texts = random_texts(1)
    index = index_of(texts)
    scores = score(index, method_named(model), index.weights({"The cats, a hen and hens": 1}), 10).scores
    assert scores.tolist() == pytest.approx([by_formula(model, text, texts) for text in texts], rel=1e-4)


def test_the_indicator_follows_its_formula():
    texts = random_texts(2)
    index = index_of(texts)
    learner = method_named("si:terms=4,width=3,power=2").model
    indicator = learner.learn(index, index.weights({"gnu hen": 1}), np.arange(10))
    assert len(indicator.terms) == 4
    assert indicator.weights.max() == 1
    assert indicator.shapes.sum(axis=1) == pytest.approx(1)

    def at(text, position):
        total = 0
        for term, weight, shape in zip(indicator.terms, indicator.weights, indicator.shapes, strict=True):
            distances = [abs(position - other) for other, word in enumerate(text) if word == index.word(term)]
            total += weight * shape[min(distances)] if min(distances, default=4) <= 3 else 0
        return total

    expected = [sum(at(text, position) ** 2 for position in range(len(text))) for text in texts]
    assert indicator.significance(Pool(index, np.arange(len(texts)))).tolist() == pytest.approx(expected)


@pytest.mark.parametrize("model", [*MODELS, "default", "default+proximity", "dirichlet+feedback"])
def test_a_limit_cuts_one_order_and_a_mask_holds(model):
    index = index_of(random_texts(3, 600))
    whole = ranked(index, model, "gnu fox")
    assert len(whole) > 200
    for limit in (1, 7, 150):
        assert ranked(index, model, "gnu fox", limit) == whole[:limit]
    allowed = set(whole[5::3])
    found = set(ranked(index, model, "gnu fox", mask=index.mask(allowed)))
    assert allowed & set(ranked(index, "tf", "gnu fox")) <= found <= allowed


@pytest.mark.parametrize("model", [*MODELS, "default+proximity"])
@pytest.mark.parametrize(
    "texts", [[], [[]], [["the"]], [["cat"]] * 30, [["cat", f"w{n}"] for n in range(30)]]
)
def test_odd_corpora_give_their_matches(model, texts):
    index = index_of(texts)
    assert ranked(index, model, "unicorn") == []
    for word in ("cat", "the"):
        assert set(ranked(index, model, word)) == {str(id) for id, text in enumerate(texts) if word in text}


def test_proximity_prefers_terms_that_stand_together():
    index = index_of([["cat", *["ant"] * 8, "dog"], [*["ant"] * 8, "cat", "dog"]])
    assert ranked(index, "bm25", "cat dog") == ["0", "1"]
    assert ranked(index, "bm25+proximity", "cat dog") == ranked(index, "si:terms=2", "cat dog") == ["1", "0"]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("bm26", "no model 'bm26'"),
        ("bm25+magic", "no step 'magic'"),
        ("bm25:mu=3", "no parameter"),
        ("bm25:b=2", "b cannot be '2'"),
        ("jm:lambda=x", "lambda cannot be 'x'"),
        ("default:b=1", "takes no parameters"),
        ("tf+titles", "cannot take"),
    ],
)
def test_a_wrong_model_is_refused(name, message):
    with pytest.raises(UsageError, match=message):
        method_named(name)
