"""Every feature through every interface, on corpora of three sizes: python -m benchmarks.breadth DATA FOLDER

Prints a Markdown table for each size. FOLDER keeps the corpora for later runs; 700,000 documents take 8 GB, and 5 more while they load.
"""

import argparse
import os
import random
import shutil
import statistics
import sys
import time
import uuid
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from benchmarks.breadth.corpora import Corpora
from benchmarks.breadth.features import ADD, READING, REMOVE, SET_SIZES, WRITING, Feature
from benchmarks.breadth.interfaces import INTERFACES, CommandLine, Failed

import askback
from askback.server import PrivateServer

SIZES = (1000, 72_000, 700_000)
LONG = 1.0  # seconds; what takes longer is repeated only once


def shown(seconds: float) -> str:
    return (
        f"{seconds * 1000:.0f} ms"
        if seconds < 0.1
        else f"{seconds:.2f} s"
        if seconds < 10
        else f"{seconds:.0f} s"
    )


def megabytes(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / 2**20


def loaded(corpora: Corpora, size: int, anew: bool) -> Path:
    db = corpora.folder / f"{size}.db"
    if anew and db.exists():
        PrivateServer(db).stop()
        shutil.rmtree(db)
    if not db.exists():
        file, command = corpora.file(size), CommandLine(db)
        PrivateServer(db).connect()
        seconds = command.seconds(Feature("load", "load", {"source": file}))
        print(f"load: {shown(seconds)}, {command.memory:,.0f} MB, from {file.stat().st_size / 2**20:,.0f} MB")
    with askback.open(db) as corpus:
        # The first thousand are in every corpus.
        ids = [document["id"] for document in corpora.real[:1000]]
        for name, members in SET_SIZES.items():
            corpus.save_set(name, random.Random(0).sample(ids, members), replace=True)
    return db


def repeated(seconds: Callable[[], float | None], rounds: int) -> float | None:
    """The median, after a first call that warms the caches."""
    if seconds() is None:
        return None
    times = [seconds()]
    return statistics.median(times + [seconds() for _ in range(rounds - 1 if times[0] < LONG else 0)])


def floor_of(feature: Feature, corpus: askback.Corpus, rounds: int) -> str:
    work = feature.floor.prepare(corpus)

    def seconds() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return f"{shown(repeated(seconds, rounds))}: {feature.floor.name}"


def cell(interface, feature: Feature, seconds: float | None) -> str:
    memory = f", {interface.memory:,.0f} MB" if isinstance(interface, CommandLine) else ""
    text = "" if seconds is None else shown(seconds) + memory
    print(type(interface).__name__, feature.name, text, sep=": ", file=sys.stderr)
    return text


def reading(interface, features: Sequence[Feature], rounds: int) -> dict[str, str]:
    cells = {}
    for feature in features:
        try:
            cells[feature.name] = cell(
                interface, feature, repeated(partial(interface.seconds, feature), rounds)
            )
        except Failed as failure:
            cells[feature.name] = "failed"
            print(f"{feature.name} failed: {failure}", file=sys.stderr)
    return cells


def writing(interface, db: Path, corpora: Corpora, rounds: int) -> dict[str, str]:
    """Each round removes what it added. The first warms the caches, and only the last analyses."""
    times, cells, file = defaultdict(list), {}, ADD.arguments["source"]
    for round in range(rounds + 1):
        corpora.addition(f"more-{uuid.uuid4().hex[:8]}").replace(file)
        for feature in WRITING if round == rounds else (ADD, REMOVE):
            times[feature.name].append(seconds := interface.seconds(feature))
            cells[feature.name] = cell(
                interface, feature, seconds and statistics.median(times[feature.name][-rounds:])
            )
        if seconds is None:  # the web removes no documents
            with askback.open(db) as corpus:
                corpus.remove(file)
    return cells


def table(db: Path, corpora: Corpora, options: argparse.Namespace) -> None:
    features = [feature for feature in READING if feature.command in (options.only or [feature.command])]
    interfaces = {kind: INTERFACES[kind](db) for kind in options.through}
    columns = {kind: reading(interface, features, options.rounds) for kind, interface in interfaces.items()}
    writes = WRITING if "load" in (options.only or ["load"]) else ()
    for kind, interface in interfaces.items():
        columns[kind] |= writing(interface, db, corpora, options.rounds) if writes else {}
        if (peak := interface.close()) is not None:
            columns[kind]["peak memory, after all"] = f"{peak:,.0f} MB"
    with askback.open(db) as corpus:
        columns["floor"] = {
            each.name: floor_of(each, corpus, options.rounds) for each in [*features, *writes]
        }
    print(f"| | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 1)}")
    for name in [*columns["floor"], "peak memory, after all"]:
        print(f"| {name} | {' | '.join(cells.get(name, '') for cells in columns.values())} |")
    print(f"\ndisk: {megabytes(db / 'data' / 'databases'):,.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public test data")
    parser.add_argument("folder", type=Path, help="where the corpora are made and kept")
    parser.add_argument("--sizes", nargs="+", type=int, default=SIZES)
    parser.add_argument("--through", nargs="+", choices=INTERFACES, default=list(INTERFACES))
    parser.add_argument("--only", nargs="+", metavar="COMMAND", help="load stands for analyze and remove too")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--anew", action="store_true", help="load the corpora again, to time that")
    options = parser.parse_args()
    corpora = Corpora(options.data.resolve(), options.folder.resolve())
    corpora.folder.mkdir(parents=True, exist_ok=True)
    os.chdir(corpora.folder)
    for size in options.sizes:
        print(f"\n## {size:,} documents\n")
        db = loaded(corpora, size, options.anew)
        table(db, corpora, options)
        PrivateServer(db).stop()


if __name__ == "__main__":
    main()
