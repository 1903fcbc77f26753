"""Score and time `cluster`.

python benchmarks/cluster.py PART... [--db DB] [--tuning]

bbc      NMI and the labels' F1, without being told the number of topics
choice   the number that is chosen for two to four of bbc's topics, and for eight other corpora with known classes
speed    beside TF-IDF, SVD and k-means with a search for k by silhouette, on bbc

Whole corpora are scored. --tuning takes their training splits, where they have any. The settings were chosen on those,
and on samples of the others.
"""

import argparse
import statistics
from collections import defaultdict
from itertools import combinations

from common import in_turns, loaded, parser_for, rows
from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import normalized_mutual_info_score, silhouette_score
from sklearn.preprocessing import normalize

import askback


def documents(name: str, tuning: bool) -> tuple[list[dict], dict[str, str]]:
    """Title and text alone, and the class of each document that has just one."""
    own = [row for row in rows(f"{name}/docs") if len(row["labels"]) == 1]
    own = [row for row in own if row["split"] == "train" or not tuning]
    texts = [
        {"id": str(row["id"]), "title": row["title"], "text": row.get("text") or row["abstract"]}
        for row in own
    ]
    return texts, {str(row["id"]): row["labels"][0] for row in own}


def mixture(parts: dict[str, list[dict]]) -> tuple[list[dict], dict[str, str]]:
    """Each part is a class."""
    classes = {f"{name}-{row['id']}": name for name, own in parts.items() for row in own}
    texts = [
        {
            "id": f"{name}-{row['id']}",
            "title": row.get("title"),
            "text": row.get("text") or row.get("abstract"),
        }
        for name, own in parts.items()
        for row in own
    ]
    return texts, classes


def others(tuning: bool):
    for name in ("classes/r8", "classes/reuters90", "bio/ohsumed"):
        yield name, documents(name, tuning)
    articles, sentences = defaultdict(list), defaultdict(list)
    for row in rows("qa/squad1/docs"):
        articles[row["title"]].append(row | {"title": ""})
    yield "squad1's articles", mixture(articles)
    for row in rows("languages/sib200/docs"):
        if row["language"] == "en" and (row["split"] == "train" or not tuning):
            sentences[row["labels"][0]].append(row)
    yield "sib200 in English", mixture(sentences)
    collections = ["cisi", "cranfield", "med", *["scifact"] * (not tuning)]
    yield "ranking collections", mixture({name: rows(f"ranking/{name}/docs") for name in collections})
    reviews = (
        "ACEInhibitors Antihistamines Kitchenham_2010 NSAIDS OralHypoglycemics UrinaryIncontinence".split()
    )
    yield "six reviews", mixture({name: rows(f"bio/screening/{name}") for name in reviews})
    questions = defaultdict(list)
    for row in () if tuning else rows("qa/trec-question-classes/docs"):
        questions[row["labels"][0]].append(row)
    if questions:
        yield "question classes", mixture(questions)


def nmi(result, classes: dict[str, str]) -> float:
    found = {id: each.name for each in result.clusters for id in each.ids} | dict.fromkeys(
        result.unclustered, ""
    )
    return normalized_mutual_info_score([classes[id] for id in found], list(found.values()))


def figures(result, classes: dict[str, str]) -> str:
    labels = statistics.fmean(each.f1 for each in result.clusters)
    return f"{len(result.clusters)} clusters, NMI {nmi(result, classes):.3f}, labels' F1 {labels:.3f}"


def peer(texts: list[dict], most: int):
    vectorizer = TfidfVectorizer(sublinear_tf=True, stop_words="english", min_df=2)
    vectors = vectorizer.fit_transform(f"{text['title']} {text['text']}" for text in texts)
    reduced = normalize(TruncatedSVD(100, random_state=0).fit_transform(vectors))
    tried = [KMeans(k, n_init=3, random_state=0).fit_predict(reduced) for k in range(2, most + 1)]
    return max(tried, key=lambda labels: silhouette_score(reduced, labels))


def bbc(options: argparse.Namespace) -> None:
    texts, classes = documents("classes/bbc", options.tuning)
    with loaded(options.db, texts) as corpus:
        result = corpus.cluster()
        print(f"bbc: {figures(result, classes)}")
        for each in result.clusters:
            print(f"  {each.size:4} {each.f1:.2f} {each.query}")
        if not options.tuning:
            test = [row["id"] for row in rows("classes/bbc/docs") if row["split"] == "test"]
            print(f"its test split alone: {figures(corpus.cluster(test, save=False), classes)}")


def choice(options: argparse.Namespace) -> None:
    texts, classes = documents("classes/bbc", options.tuning)
    with loaded(options.db, texts) as corpus:
        for count in (2, 3, 4):
            results = [
                corpus.cluster([id for id, own in classes.items() if own in topics], save=False)
                for topics in combinations(sorted(set(classes.values())), count)
            ]
            mean = statistics.fmean(nmi(result, classes) for result in results)
            print(
                f"bbc, each {count} topics: chose {[len(r.clusters) for r in results]}, mean NMI {mean:.3f}"
            )
    for name, (texts, classes) in others(options.tuning):
        with loaded(options.db, texts) as corpus:
            print(f"{name}: {figures(corpus.cluster(save=False), classes)}")
            told = corpus.cluster(k=len(set(classes.values())), save=False)
            print(f"  told the number: {figures(told, classes)}")


def speed(options: argparse.Namespace) -> None:
    """Each of our runs opens the corpus anew, so that it reads and indexes all."""
    texts, classes = documents("classes/bbc", options.tuning)
    with loaded(options.db, texts) as corpus:

        def ours(save: bool):
            with askback.open(options.db, namespace=corpus.store.namespace) as fresh:
                return fresh.cluster(save=save, replace=True)

        sides = {
            "cluster": lambda: ours(False),
            "cluster, saving": lambda: ours(True),
            "peer, k to 10": lambda: peer(texts, 10),
            "peer, k to 20": lambda: peer(texts, 20),
        }
        seconds, results = in_turns(6, sides)
    for name, result in results.items():
        if name.startswith("peer"):
            score = normalized_mutual_info_score(list(classes.values()), result)
            quality = f"{len(set(result))} clusters, NMI {score:.3f}"
        else:
            quality = figures(result, classes)
        print(f"{name}: {statistics.median(seconds[name][1:]):.2f} s, {quality}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (bbc, choice, speed)}
    parser = parser_for(__doc__)
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument("--db")
    parser.add_argument("--tuning", action="store_true")
    arguments = parser.parse_args()
    for part in arguments.parts:
        parts[part](arguments)
