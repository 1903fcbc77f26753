"""Score `corpus.ellipses` beside a rule of thumb, on documents that its weights were not trained on.

python benchmarks/ellipses.py [FOLDER] [--sets genia,craft] [--part held-out|training] [--db PATH]
"""

import argparse
import gzip
import hashlib
import json
import re
import tempfile
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import askback
from askback.cli.output import echo, table
from askback.language.ellipses import Coordination, find_coordinations
from askback.language.parsing import load_model
from askback.problems.ellipses import phrase_table
from askback.server import PrivateServer

Row = dict[str, Any]

DEFAULT_FOLDER = Path(__file__).parents[2] / "shared/data/ellipsis"
SETS = ("genia", "craft", "craft-treebank", "bc5cdr")
TIMED_DOCUMENTS = 150


def is_held_out(document: str) -> bool:
    """A quarter of the documents. The first byte made the published split."""
    return hashlib.sha256(document.encode()).digest()[1] % 4 == 0


def read(folder: Path, name: str, file: str) -> list[Row]:
    with gzip.open(folder / name / f"{file}.jsonl.gz") as lines:
        return list(map(json.loads, lines))


def normal(phrases: Iterable[str]) -> set[str]:
    return {" ".join(phrase.casefold().split()) for phrase in phrases}


def baseline(phrase: str) -> list[str]:
    """The last conjunct lends the others what follows as many words as the first has, or its hyphen."""
    separator = r",?\s+(?:and/or|but not|as well as|and|or|nor|versus)\s+|,\s+"
    *others, last = re.split(separator, phrase)
    if not others:
        return [phrase]
    if others[0].endswith("-") and "-" in last:
        tail = last.rpartition("-")[2]
        return [*(other + tail if other.endswith("-") else other for other in others), last]
    words = last.split()[len(others[0].split()) :]
    return [*(" ".join([other, *words]) for other in others), last]


def measures(rows: Sequence[Row], answers: Sequence[Iterable[str]]) -> list[float]:
    """Accuracy, precision, recall, F1, and the share of negatives wrongly expanded, in percent."""
    exact = right = given = wanted = positives = expanded = 0
    for row, answer in zip(rows, map(normal, answers), strict=True):
        if row["elliptical"]:
            gold = normal(row["expansions"])
            positives, exact, right = positives + 1, exact + (answer == gold), right + len(answer & gold)
            given, wanted = given + len(answer), wanted + len(gold)
        else:
            (phrase,) = normal([row["phrase"]])
            expanded += any(expansion not in phrase for expansion in answer)
    shares = [exact / positives, right / max(given, 1), right / wanted, 2 * right / (given + wanted)]
    return [100 * share for share in (*shares, expanded / (len(rows) - positives))]


def expansions_at(row: Row, found: Iterable[Coordination]) -> list[str]:
    """Those of every coordination that overlaps the row's phrase."""
    near = (each for each in found if each.start < row["end"] and row["start"] < each.end)
    return [expansion for each in near for expansion in each.expansions]


def answers(corpus: askback.Corpus, rows: Sequence[Row], span_given: bool) -> list[list[str]]:
    return [
        expansions_at(
            row, corpus.ellipses(row["sentence"], (row["start"], row["end"]) if span_given else None)
        )
        for row in rows
    ]


def cost(corpus: askback.Corpus, documents: Sequence[Row]) -> float:
    """The CPU time of finding ellipses, as a share of that of parsing."""
    phrases, model = phrase_table(corpus.store), load_model()
    began = time.process_time()
    parsed = list(model.pipe(document["text"] for document in documents))
    between = time.process_time()
    for doc in parsed:
        find_coordinations(doc, phrases)
    return (time.process_time() - between) / (between - began)


def report(name: str, folder: Path, held_out: bool, corpus: askback.Corpus, empty: askback.Corpus) -> None:
    rows = [row for row in read(folder, name, "phrases") if is_held_out(row["doc"]) == held_out]
    documents = [{key: row[key] for key in ("id", "title", "text")} for row in read(folder, name, "docs")]
    corpus.load(documents)
    systems = {
        "baseline, span given": [baseline(row["phrase"]) for row in rows],
        "askback, span given": answers(corpus, rows, span_given=True),
        "askback, span given, no corpus": answers(empty, rows, span_given=True),
        "askback, bare sentence": answers(corpus, rows, span_given=False),
    }
    positives = sum(row["elliptical"] for row in rows)
    print(f"\n{name}: {positives} elliptical phrases, {len(rows) - positives} negatives")
    lines = [[system, *(f"{m:.1f}" for m in measures(rows, given))] for system, given in systems.items()]
    echo(table(lines, "<>>>>>", ["", "accuracy", "P", "R", "F1", "negatives expanded"]))
    if name == "genia":
        print(
            f"finding ellipses takes {cost(corpus, documents[:TIMED_DOCUMENTS]):.1%} of the time of parsing"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=DEFAULT_FOLDER)
    parser.add_argument("--sets", default=",".join(SETS))
    parser.add_argument("--part", choices=["held-out", "training"], default="held-out")
    parser.add_argument("--db", help="keep the documents in this database, in namespaces named Ellipses…")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        own, empty = Path(scratch, "askback.db"), askback.open(Path(scratch, "none"))
        try:
            for name in options.sets.split(","):
                namespace = "Ellipses" + name.title().replace("-", "")
                with askback.open(options.db or own, namespace=namespace) as corpus:
                    report(name, options.folder, options.part == "held-out", corpus, empty)
        finally:
            if own.exists():
                PrivateServer(own).stop()


if __name__ == "__main__":
    main()
