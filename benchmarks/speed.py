"""Loading, describing and searching, each beside its peer: python -m benchmarks.speed DATA"""

import gzip
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import neo4j
import numpy as np
from benchmarks.describe.peers import Features, fit_ripper
from benchmarks.describe.tasks import Data, tasks_parser, topic_tasks

import askback
from askback.problems.batches import batched
from askback.server import PrivateServer

PARTS = ("load", "search", "describe", "growth", "label")
QUERY = "coli AND (mice OR rat) AND NOT aureus"
BARE_SCRIPT = """
import sys, neo4j
uri, user, password, cypher = sys.stdin.read().split("\\n", 3)
with neo4j.GraphDatabase.driver(uri, auth=(user, password)) as driver:
    print(len(driver.execute_query(cypher, database_="neo4j").records))
"""


def seconds(work: Callable, *arguments, **options) -> float:
    start = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - start


@contextmanager
def new_server() -> Iterator[PrivateServer]:
    with tempfile.TemporaryDirectory() as folder:
        server = PrivateServer(Path(folder) / "askback.db")
        server.connect()
        try:
            yield server
        finally:
            server.stop()


def stock_load(server: PrivateServer, file: Path) -> None:
    """UNWIND and MERGE of title and text, with Neo4j's own English full-text index."""
    address = server.connect()
    with (
        neo4j.GraphDatabase.driver(address.uri, auth=(address.user, address.password)) as driver,
        gzip.open(file) as lines,
    ):
        driver.execute_query("CREATE CONSTRAINT FOR (d:Document) REQUIRE d.id IS UNIQUE")
        driver.execute_query(
            "CREATE FULLTEXT INDEX words FOR (d:Document) ON EACH [d.title, d.text] "
            "OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}}"
        )
        driver.execute_query("CALL db.awaitIndexes()")
        for records in batched(map(json.loads, lines), 2000):
            driver.execute_query(
                "UNWIND $rows AS row MERGE (d:Document {id: row[0]}) SET d.title = row[1], d.text = row[2]",
                rows=[[record["id"], record["title"], record["abstract"]] for record in records],
            )


def our_load(server: PrivateServer, file: Path) -> None:
    with askback.open(server.folder) as corpus:
        corpus.load(file)


def load(data: Data, rounds: int) -> None:
    times: dict[Callable, list[float]] = {stock_load: [], our_load: []}
    for _ in range(rounds):
        for side, own in times.items():
            with new_server() as server:
                own.append(seconds(side, server, data.path))
    stock, ours = map(statistics.median, times.values())
    print(f"load: {ours:.1f} s; stock load {stock:.1f} s; ratio {ours / stock:.2f}")


def search(data: Data) -> None:
    corpus = data.opened("whole", np.ones(len(data.ids), bool))
    address = corpus.store.connection.server.connect()
    given = "\n".join([address.uri, address.user, address.password, corpus.search(QUERY).cypher]).encode()
    commands = [
        [sys.executable, "-m", "askback", "--db", data.db, "--namespace", "whole", "search", QUERY],
        [sys.executable, "-c", BARE_SCRIPT],
    ]
    runs = [
        [
            seconds(subprocess.run, command, input=given, capture_output=True, check=True)
            for command in commands
        ]
        for _ in range(11)
    ]
    ours, bare = np.median(runs, axis=0)
    print(f"askback search: {ours:.2f} s; bare script {bare:.2f} s; difference {ours - bare:+.2f} s")


def describe(data: Data, subsets: list[np.ndarray]) -> None:
    features = Features(data)
    data.seen.search("coli")  # loads it
    first = seconds(data.describe, subsets[0])
    runs = []
    for members in subsets:
        frame, _ = features.frames(members[data.learning], 200)
        runs.append((seconds(data.describe, members), seconds(fit_ripper, frame, members[data.learning])))
    ours, ripper = np.median(runs, axis=0)
    print(
        f"describe: median {ours:.3f} s (the first, with indexing, {first:.1f} s); RIPPER's fit {ripper:.2f} s; {ripper / ours:.1f} times as fast"
    )


def growth(data: Data, subsets: list[np.ndarray]) -> None:
    for share in (10, 2, 1):
        rows = np.arange(len(data.ids)) % share == 0
        corpus = data.opened("whole" if share == 1 else f"part{share}", rows)
        times = [
            seconds(corpus.describe, data.ids[members & rows].tolist())
            for members in subsets
            if (members & rows).sum() > 1
        ]
        print(
            f"describe on {rows.sum():,} documents: median {statistics.median(times[1:]):.3f} s; the first {times[0]:.1f} s"
        )


def label(data: Data) -> None:
    from sklearn.cluster import MiniBatchKMeans
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.preprocessing import normalize

    texts = data.texts[:50_000]
    vectors = TruncatedSVD(50, random_state=0).fit_transform(
        TfidfVectorizer(stop_words="english", min_df=20).fit_transform(texts)
    )
    clusters = MiniBatchKMeans(100, random_state=0).fit_predict(normalize(vectors))
    start = time.perf_counter()
    table = askback.label(texts, clusters)
    print(
        f"label, 50,000 texts in 100 clusters: {time.perf_counter() - start:.1f} s; mean expected F1 {table.expected_f1.mean():.2f}"
    )


def main() -> None:
    parser = tasks_parser(__doc__, PARTS)
    parser.add_argument("--rounds", type=int, default=3, help="of each load, on a new server each time")
    options = parser.parse_args()
    [(data, subsets)] = topic_tasks(options.data, options.db, only="pubmed-bacteria")
    parts = {
        "load": lambda: load(data, options.rounds),
        "search": lambda: search(data),
        "describe": lambda: describe(data, list(subsets.values())),
        "growth": lambda: growth(data, list(subsets.values())),
        "label": lambda: label(data),
    }
    for name in options.only:
        parts[name]()


if __name__ == "__main__":
    main()
