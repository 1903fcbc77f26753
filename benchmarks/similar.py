"""Screening with `similar`, beside ASReview's default model: work saved at 95% recall, and time.

python -m venv ASREVIEW && ASREVIEW/bin/pip install asreview      apart, as it needs an older pandas
python benchmarks/similar.py --peer ASREVIEW/bin/python [--db FOLDER] [--seeds N] [--batch N] [--review NAME]...

Both start from the same relevant and irrelevant record, read the best `batch` records, learn, and go on.
Records with neither title nor abstract, which askback does not load, are left out for both.
Both times include making features. Our CPU time is the client's, without the server's.
Settings were chosen on CHOSEN_ON, and on topics of other corpora.
"""

import argparse
import json
import math
import random
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from common import DATA, loaded, parser_for, rows

import askback
from askback.cli.output import echo, table
from askback.problems.evaluate.orders import work_saved

REVIEWS = DATA / "bio" / "screening"
CHOSEN_ON = ("ACEInhibitors", "CalciumChannelBlockers", "OralHypoglycemics")
RECALL = 0.95


def screened(
    corpus: askback.Corpus, wanted: Sequence[bool], priors: list[int], batch: int, enough: int
) -> dict:
    marks: dict[bool, list[str]] = {True: [], False: []}
    order, new = [], priors
    corpus.store.write()  # empties the caches, so that each run makes its features
    began, used = time.perf_counter(), time.process_time()
    while True:
        order += new
        for row in new:
            marks[wanted[row]].append(str(row))
        if len(marks[True]) >= enough:
            return {"order": order, "seconds": time.perf_counter() - began, "cpu": time.process_time() - used}
        new = list(map(int, corpus.similar(marks[True], limit=batch, no=marks[False]).ids))


def compared(name: str, peer: subprocess.Popen[str], options: argparse.Namespace) -> list[float]:
    """Means over the seeds: work saved, seconds and CPU seconds, each ours and then the peer's."""
    assert peer.stdin and peer.stdout
    records = rows(REVIEWS / f"{name}.jsonl.gz")
    records = [record for record in records if record["title"] or record["abstract"]]
    random.Random(0).shuffle(records)  # ties must not be settled by a file that lists the included first
    wanted = [bool(record["included"]) for record in records]
    relevant = {row for row, included in enumerate(wanted) if included}
    enough = math.ceil(RECALL * len(relevant))
    documents = [{"id": row, "title": r["title"], "text": r["abstract"]} for row, r in enumerate(records)]
    runs = []
    with loaded(options.db, documents) as corpus:
        assert corpus.info().documents == len(records)
        for seed in range(options.seeds):
            draw = random.Random(seed).choice
            priors = [
                draw([row for row, each in enumerate(wanted) if each == side]) for side in (True, False)
            ]
            task = {"records": records, "priors": priors, "batch": options.batch, "enough": enough}
            print(json.dumps(task), file=peer.stdin, flush=True)
            theirs = json.loads(peer.stdout.readline())
            sides = screened(corpus, wanted, priors, options.batch, enough), theirs
            saved = [work_saved(side["order"], relevant, len(records), RECALL) for side in sides]
            runs.append([*saved, *(side[clock] for clock in ("seconds", "cpu") for side in sides)])
    return list(map(fmean, zip(*runs, strict=True)))


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("--peer", required=True, help="a Python that has asreview")
    parser.add_argument("--db")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--batch", type=int, default=1)
    parser.add_argument("--review", action="append")
    options = parser.parse_args()
    names = options.review or sorted(file.name.partition(".")[0] for file in REVIEWS.glob("*.jsonl.gz"))
    command = [options.peer, str(Path(__file__).with_name("similar_asreview.py"))]
    results = {}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peer:
        for name in names:
            results[name] = compared(name, peer, options)
            print(name, *(f"{figure:.3f}" for figure in results[name]), file=sys.stderr, flush=True)
    for part, members in {"held out": set(names) - set(CHOSEN_ON), "all": names}.items():
        if members:
            results[f"mean, {part}"] = list(map(fmean, zip(*map(results.get, members), strict=True)))
    lines = [
        [
            name,
            f"{ours:.3f}",
            f"{theirs:.3f}",
            f"{seconds:.1f}",
            f"{slower:.1f}",
            f"{slower / seconds:.1f}",
            f"{their_cpu / cpu:.1f}",
        ]
        for name, (ours, theirs, seconds, slower, cpu, their_cpu) in results.items()
    ]
    echo(
        table(
            lines,
            "<>>>>>>",
            ["review", "WSS@95", "ASReview", "seconds", "ASReview", "times as fast", "by CPU"],
        )
    )
    ours, theirs, *_ = results["mean, all"]
    return int(ours < theirs)


if __name__ == "__main__":
    sys.exit(main())
