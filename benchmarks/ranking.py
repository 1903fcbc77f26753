"""Ranking: its quality beside bm25s, and its speed beside Neo4j's own full-text search.

python benchmarks/ranking.py quality --db FOLDER [--model NAME]... [--collection NAME]...
python benchmarks/ranking.py speed --db FOLDER      the folder holds pubmed-bacteria, loaded without a namespace

`quality` loads each collection into a namespace of its own. Settings were chosen on the first, third, fifth …
topic of each: the "chosen on" half.
"""

import contextlib
import statistics
import subprocess
import sys
from functools import partial
from pathlib import Path

import ir_measures
import neo4j
import numpy as np
from common import DATA, interleaved, parser_for, rows, typed

import askback
from askback.formats.judgments import read_judgments, read_topics
from askback.language.inflections import lemma
from askback.language.stems import STOP_WORDS
from askback.server import PrivateServer
from askback.shell.interpreter import Interpreter
from askback.shell.session import ShellSession

COLLECTIONS = ["cranfield", "cisi", "med", "scifact"]
MODELS = ["bm25", "default", "default+proximity", "tf", "tfidf", "jm", "dirichlet", "absolute", "si"]
MEASURES = ["AP", "nDCG@10"]
PARTS = {"all topics": slice(None), "chosen on": slice(0, None, 2), "held out": slice(1, None, 2)}

TEXTS = [
    "listeriosis",
    "biofilm formation",
    "treatment of bacterial meningitis in children",
    "how do biofilms resist antibiotics",
    "vancomycin resistant enterococci in hospital outbreaks",
    "escherichia coli infection of the urinary tract",
    "gene expression of staphylococcus aureus during infection of mice",
    "which virulence factors help streptococcus pneumoniae evade the immune response of the host",
]
FULL_TEXT = """CALL db.index.fulltext.queryNodes('askback_words', $words, {limit: 10}) YIELD node, score
RETURN node.id AS id, node.title AS title, node.text AS text, score"""

ByTopic = dict[str, list[float]]


def by_bm25s(folder: Path) -> ByTopic:
    import bm25s
    import Stemmer

    documents = rows(folder / "docs.jsonl.gz")
    topics, judgments = read_topics(folder / "queries.jsonl"), read_judgments(folder / "qrels.txt")
    tokenize = partial(
        bm25s.tokenize, stopwords="en", stemmer=Stemmer.Stemmer("english"), show_progress=False
    )
    peer = bm25s.BM25()
    peer.index(tokenize([f"{each['title']} {each['text']}" for each in documents]), show_progress=False)
    found = peer.retrieve(tokenize(list(topics.values())), k=1000, show_progress=False)
    run = {
        topic: {documents[row]["id"]: float(score) for row, score in zip(best, scores, strict=True)}
        for topic, best, scores in zip(topics, *found, strict=True)
    }
    metrics = ir_measures.iter_calc(map(ir_measures.parse_measure, MEASURES), judgments, run)
    values = {(str(metric.measure), metric.query_id): metric.value for metric in metrics}
    return {measure: [values[measure, topic] for topic in topics] for measure in MEASURES}


def quality(db: Path, models: list[str], collections: list[str]) -> None:
    results: dict[str, list[ByTopic]] = {name: [] for name in ["bm25s", *models]}
    for name in collections:
        folder = DATA / "ranking" / name
        results["bm25s"].append(by_bm25s(folder))
        with askback.open(db, namespace=f"Ranking{name.title()}") as corpus:
            if not corpus.store.exists():
                corpus.load(folder / "docs.jsonl.gz")
            found = corpus.evaluate(
                folder / "queries.jsonl", folder / "qrels.txt", models=models, measures=MEASURES
            )
        for model in found.models:
            results[model.model].append(
                {key: list(values.values()) for key, values in model.by_topic.items()}
            )
    for measure in MEASURES:
        for part, topics in PARTS.items():
            print(f"\n{f'{measure}, {part}':22}", *(f"{name:>9}" for name in [*collections, "mean"]))
            means = {
                model: [np.mean(each[measure][topics]) for each in found] for model, found in results.items()
            }
            for model, row in means.items():
                gain = np.mean(row) / np.mean(means["bm25s"]) - 1
                print(f"{model:22}", *(f"{value:9.4f}" for value in [*row, np.mean(row)]), f"{gain:+7.1%}")


def speed(db: Path, rounds: int) -> None:
    address = PrivateServer(db).connect()
    with (
        contextlib.closing(ShellSession(str(db))) as session,
        neo4j.GraphDatabase.driver(address.uri, auth=(address.user, address.password)) as driver,
        driver.session(database="neo4j") as peer,
    ):
        shell = Interpreter(session)

        def full_text(text: str) -> None:
            """Without the stop words, which would only slow it down."""
            words = " ".join(lemma(word) for word in text.split() if word not in STOP_WORDS)
            assert len(peer.run(FULL_TEXT, words=f"_lemmas:({words})").data()) == 10

        print("ms:  Neo4j  default     bm25")
        medians = []
        for text in TEXTS:
            ours = [partial(typed, shell, f"rank {text}{option}") for option in ("", " --model bm25")]
            medians.append(interleaved(rounds, partial(full_text, text), *ours))
            print(*(f"{time:8.1f}" for time in medians[-1]), f" {text}", sep=" ")
        print(*(f"{statistics.median(column):8.1f}" for column in zip(*medians, strict=True)), " median")
    command = [sys.executable, "-m", "askback", "rank", TEXTS[3], "--db", db]
    [once] = interleaved(5, partial(subprocess.run, command, check=True, capture_output=True))
    print(f"askback rank, as a process of its own: {once:.0f} ms")


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("what", choices=["quality", "speed"])
    parser.add_argument("--db", type=Path, required=True)
    parser.add_argument("--model", action="append")
    parser.add_argument("--collection", action="append", choices=COLLECTIONS)
    parser.add_argument("--rounds", type=int, default=50)
    options = parser.parse_args()
    if options.what == "quality":
        quality(options.db, options.model or MODELS, options.collection or COLLECTIONS)
    else:
        speed(options.db, options.rounds)


if __name__ == "__main__":
    main()
