"""Classification from title and text, with the defaults unless a line says otherwise.

python benchmarks/classify.py PART... --db FOLDER [--dev]

quality     reuters90, r8 and bbc beside TF-IDF and LinearSVC, with calibration
speed       the time to learn and classify, on the same three, interleaved with that peer
methods     the four methods
frames      words, frames and both, on a sample of ohsumed, which is analysed first
hierarchy   MeSH headings as one class and as index terms, flat and with the hierarchy
noise       a fifth of the learning documents gets a wrong class
languages   learned on English sib200; the word lists, and embeddings where the neural extra is installed

Settings were chosen with --dev, which holds out a third of the training documents and never reads the test split.
Each collection is loaded into a namespace of its own, which stays for the next run.
"""

import random
import statistics
import time
import zlib
from collections import Counter

from common import DATA, parser_for, rows

import askback
from askback.language.neural import has_extra
from askback.problems.classify.options import METHODS
from askback.problems.classify.scoring import figures

COLLECTIONS = ["reuters90", "r8", "bbc"]
MESH = DATA / "vocab" / "mesh-2024" / "descriptors.jsonl.gz"


def is_third(key, which):
    return zlib.crc32(f"{which}{key}".encode()) % 3 == 0


class Bench:
    def __init__(self, arguments):
        self.db, self.dev, self.opened = arguments.db, arguments.dev, {}

    def corpus(self, name, documents, vocabularies=()):
        if name not in self.opened:
            corpus = self.opened[name] = askback.open(self.db, namespace=f"Classify{name.title()}")
            for vocabulary in vocabularies:
                corpus.vocabulary(vocabulary)
            corpus.load(documents)
        return self.opened[name]

    def split(self, documents, key=lambda document: document["id"]):
        train = [document for document in documents if document["split"] == "train"]
        if not self.dev:
            return train, [document for document in documents if document["split"] == "test"]
        return [d for d in train if not is_third(key(d), "dev")], [
            d for d in train if is_third(key(d), "dev")
        ]

    def collection(self, name):
        documents = rows(f"classes/{name}/docs")
        return self.corpus(name, documents), *self.split(documents)


def ids(documents):
    return [document["id"] for document in documents]


def report(name, score, more=""):
    print(f"{name:<44} micro {score.micro_f1:.3f}  macro {score.macro_f1:.3f}  {more}", flush=True)


def run(name, corpus, train, test, **options):
    result = corpus.classify(ids(test), learn=ids(train), evaluate=True, **options)
    report(name, result.score, f"calibration error {result.score.calibration_error:.3f}")
    return result


def baseline(train, test, field="labels"):
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.multiclass import OneVsRestClassifier
    from sklearn.preprocessing import MultiLabelBinarizer
    from sklearn.svm import LinearSVC

    words = TfidfVectorizer(sublinear_tf=True, stop_words="english")
    known = words.fit_transform(f"{d['title']} {d['text']}" for d in train)
    new = words.transform(f"{d['title']} {d['text']}" for d in test)
    if all(len(d[field]) == 1 for d in train):
        given = [[name] for name in LinearSVC().fit(known, [d[field][0] for d in train]).predict(new)]
    else:
        classes = MultiLabelBinarizer()
        model = OneVsRestClassifier(LinearSVC()).fit(known, classes.fit_transform(d[field] for d in train))
        given = classes.inverse_transform(model.predict(new))
    return [dict.fromkeys(names, 1.0) for names in given]


def quality(bench):
    for name in COLLECTIONS:
        corpus, train, test = bench.collection(name)
        report(f"{name}, LinearSVC", figures(baseline(train, test), [d["labels"] for d in test]))
        result = run(name, corpus, train, test)
        wrong = {d["id"] for d in test if set(d["labels"]) != set(result.labels[d["id"]])}
        caught = len(wrong.intersection(result.review))
        print(
            f"  review holds {len(result.review) / len(test):.1%} of the documents and {caught / len(wrong):.0%} of the wrong ones"
        )


def speed(bench):
    for name in COLLECTIONS:
        corpus, train, test = bench.collection(name)

        def anew(corpus=corpus, train=train, test=test):
            with askback.open(bench.db, namespace=corpus.store.namespace) as fresh:
                fresh.classify(ids(test), learn=ids(train))

        sides = {
            "LinearSVC, texts in memory": lambda train=train, test=test: baseline(train, test),
            "askback, read from the store": anew,
            "askback, once more": lambda c=corpus, train=train, test=test: c.classify(
                ids(test), learn=ids(train)
            ),
        }
        times = {side: [] for side in sides}
        for _ in range(6):
            for side, work in sides.items():
                start = time.perf_counter(), time.process_time()
                work()
                times[side].append((time.perf_counter() - start[0], time.process_time() - start[1]))
        for side, (_, *warm) in times.items():
            wall, own = map(statistics.median, zip(*warm, strict=True))
            print(f"{name}, {side:<32} {wall:.2f} s, {own:.2f} s of the client's CPU", flush=True)


def methods(bench):
    for name in COLLECTIONS:
        for method in METHODS:
            run(f"{name}, {method}", *bench.collection(name), method=method)


def frames(bench):
    documents = rows("bio/ohsumed/docs")
    sample = [
        d
        for split, step in (("train", 3), ("test", 8))
        for d in [d for d in documents if d["split"] == split][::step]
    ]
    corpus = bench.corpus("frames", sample)
    corpus.analyze()
    for method in ("svm", "winnow"):
        for using in ("words", "frames", "words,frames"):
            run(
                f"ohsumed sample, {method} on {using}",
                corpus,
                *bench.split(sample),
                method=method,
                using=using,
            )


def hierarchy(bench):
    """The one class is a document's rarest disease heading of those with five documents or more."""
    diseases = {d["name"] for d in rows(MESH) if any(number[0] == "C" for number in d["tree_numbers"])}
    documents = rows("bio/pubmed-mesh/docs")
    uses = Counter(name for document in documents for name in document["mesh"])
    for document in documents:
        own = sorted((uses[name], name) for name in document["mesh"] if name in diseases and uses[name] >= 5)
        document.update({"diseases": [name for _, name in own], "disease": own[0][1]} if own else {})
        document["split"] = "test" if is_third(document["id"], "test") else "train"
    documents = [{k: v for k, v in d.items() if k != "mesh"} for d in documents if "disease" in d]
    corpus = bench.corpus("mesh", documents, [MESH])
    train, test = bench.split(documents)
    for by in ("disease", "diseases"):
        for flat in (True, False):
            result = run(
                f"pubmed-mesh, {by}, {'flat' if flat else 'hierarchy'}", corpus, train, test, by=by, flat=flat
            )
        print(f"  {len(result.classes)} classes, {len(train)} + {len(test)} documents")
        if result.broader:
            below = {
                name: set(
                    corpus.cypher(
                        _BELOW.replace("Entity", corpus.store.schema.label("Entity")), {"name": name}
                    )[0]["names"]
                )
                for name in set(result.broader.values())
            }
            placed = [d for d in test if d["id"] in result.broader]
            exact = statistics.mean(result.labels[d["id"]] == [d[by]] for d in placed)
            within = statistics.mean(d[by] in below[result.broader[d["id"]]] for d in placed)
            print(
                f"  {len(placed)} of {len(result.review)} unsure ones get a broader class: {within:.0%} right, where their class is in {exact:.0%}"
            )


_BELOW = "MATCH (:Entity {name: $name})<-[:BROADER*0..]-(e) RETURN collect(DISTINCT e.name) AS names"


def noise(bench):
    for name in COLLECTIONS:
        documents = rows(f"classes/{name}/docs")
        classes, chance = sorted({label for d in documents for label in d["labels"]}), random.Random(0)
        for d in documents:
            wrong = [chance.choice([label for label in classes if label not in d["labels"]])]
            d["noisy"] = wrong if d["split"] == "train" and chance.random() < 0.2 else d["labels"]
        train, test = bench.split(documents)
        truth = [d["labels"] for d in test]
        result = bench.corpus(f"{name}noisy", documents).classify(ids(test), learn=ids(train), by="noisy")
        given = [{label: result.confidences[id][label] for label in result.labels[id]} for id in ids(test)]
        report(f"{name}, 20% wrong, LinearSVC", figures(baseline(train, test, "noisy"), truth))
        flipped = {d["id"] for d in train if d["noisy"] != d["labels"]}
        found = len(flipped.intersection(suspect.id for suspect in result.suspects))
        score = figures(given, truth)
        more = f"calibration error {score.calibration_error:.3f}; suspects: precision {found / max(len(result.suspects), 1):.2f}, recall {found / len(flipped):.2f}"
        report(f"{name}, 20% wrong", score, more)


def languages(bench):
    documents = rows("languages/sib200/docs")
    train, test = bench.split(documents, key=lambda document: document["id"].partition("-")[2])
    english = [d for d in train if d["language"] == "en"]
    word_lists = sorted((DATA / "languages" / "freedict").glob("en-*"))
    ways = {
        "nothing": (bench.corpus("bare", documents), {"using": "words"}),
        "word lists": (bench.corpus("sib", documents, word_lists), {"using": "words"}),
        **({"the extra": (bench.corpus("bare", documents), {})} if has_extra() else {}),
    }
    for way, (corpus, options) in ways.items():
        for language in ("en", "es", "it", "nl"):
            run(
                f"sib200, en to {language}, with {way}",
                corpus,
                english,
                [d for d in test if d["language"] == language],
                **options,
            )


PARTS = {part.__name__: part for part in (quality, speed, methods, frames, hierarchy, noise, languages)}

if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("parts", nargs="+", choices=PARTS)
    parser.add_argument("--db", required=True)
    parser.add_argument("--dev", action="store_true")
    arguments = parser.parse_args()
    for part in arguments.parts:
        PARTS[part](Bench(arguments))
