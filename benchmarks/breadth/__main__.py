"""Every feature through every interface, on corpora of three sizes: python -m benchmarks.breadth DATA FOLDER

Prints a Markdown table for each size. FOLDER keeps the corpora for later runs; 700,000 documents take 12 GB.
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
from pathlib import Path

from benchmarks.breadth.corpora import Corpora
from benchmarks.breadth.features import ADD, READING, SET_SIZES, WRITING, Feature
from benchmarks.breadth.interfaces import INTERFACES, CommandLine, Failed

import askback
from askback.server import PrivateServer

SIZES = (1000, 72_000, 700_000)
LONG = 3.0  # seconds; what takes longer is repeated only once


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


def column(kind: str, db: Path, corpora: Corpora, features: Sequence[Feature], rounds: int) -> dict[str, str]:
    interface = INTERFACES[kind](db)
    cells: dict[str, str] = {}

    def note(feature: Feature, seconds: float | None) -> None:
        memory = f", {interface.memory:,.0f} MB" if kind == "command" else ""
        cells[feature.name] = "" if seconds is None else shown(seconds) + memory
        print(kind, feature.name, cells[feature.name], sep=": ", file=sys.stderr)

    for feature in (feature for feature in features if feature not in WRITING):
        try:
            note(feature, repeated(lambda feature=feature: interface.seconds(feature), rounds))
        except Failed as failure:
            cells[feature.name] = "failed"
            print(f"{kind}: {feature.name} failed: {failure}", file=sys.stderr)
    times = defaultdict(list)
    # Each round removes what it added, and the first warms the caches.
    for _ in range(rounds + 1 if ADD in features else 0):
        corpora.addition(f"more-{uuid.uuid4().hex[:8]}").replace(ADD.arguments["source"])
        for feature in WRITING:
            times[feature.name].append(seconds := interface.seconds(feature))
            note(feature, seconds and statistics.median(times[feature.name][-rounds:]))
    peak = interface.close()
    return cells | ({} if kind == "command" else {"peak memory": f"{peak:,.0f} MB"})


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
    features = [feature for feature in READING if feature.command in (options.only or [feature.command])]
    features += WRITING if "load" in (options.only or ["load"]) else ()
    for size in options.sizes:
        print(f"\n## {size:,} documents\n")
        db = loaded(corpora, size, options.anew)
        columns = {kind: column(kind, db, corpora, features, options.rounds) for kind in options.through}
        with askback.open(db) as corpus:
            columns["floor"] = {each.name: floor_of(each, corpus, options.rounds) for each in features}
        print(f"| | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 1)}")
        for name in [*(feature.name for feature in features), "peak memory"]:
            print(f"| {name} | {' | '.join(cells.get(name, '') for cells in columns.values())} |")
        print(
            f"\ndisk: {megabytes(db / 'data' / 'databases'):,.0f} MB, and {megabytes(db / 'data' / 'transactions'):,.0f} MB of logs"
        )


if __name__ == "__main__":
    main()
