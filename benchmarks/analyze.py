"""`askback analyze`, with its writes, beside bare spaCy on the same cores. Start-up counts on both sides.

python benchmarks/analyze.py DOCUMENTS.jsonl.gz [--documents 3000] [--rounds 3] [--vocabulary FILE]
"""

import gzip
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from itertools import islice
from pathlib import Path

import orjson
import psutil
from common import parser_for

import askback
from askback.language.parsing import model_source
from askback.problems.analyze.workers import usable_cores
from askback.server import PrivateServer

# Each process parses its own share and throws the results away, which is faster than spaCy's n_process.
BARE = """
import json, sys
sys.modules["torch"] = None  # as in our workers: importing it, where installed, would only slow spaCy
import spacy, thinc.api
model, file, batch, blis, share, shares = sys.argv[1:]
with thinc.api.use_ops("numpy", use_blis=blis == "True"):
    language = spacy.load(model)
texts = [f"{row['title']} {row['text']}" for row in map(json.loads, open(file))]
for _ in language.pipe(texts[int(share) :: int(shares)], batch_size=int(batch)):
    pass
"""
# The batch size, and whether spaCy multiplies with its own BLIS.
PEERS = {
    "spaCy as it comes": (256, True),
    "spaCy, best batch size": (16, True),
    "spaCy, and NumPy's BLAS": (16, False),
}


def timed(commands: list[list[str]], server: psutil.Process) -> tuple[float, float]:
    """Seconds on the clock, and seconds of CPU with those of the server."""

    def cpu() -> float:
        return sum(os.times()[2:4]) + sum(server.cpu_times()[:2])

    one_thread = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"} if len(commands) > 1 else {}
    started, used = time.perf_counter(), cpu()
    running = [
        subprocess.Popen(each, env=os.environ | one_thread, stdout=subprocess.DEVNULL) for each in commands
    ]
    if any([process.wait() for process in running]):  # noqa: C419 - waits for all
        sys.exit("a command failed")
    return time.perf_counter() - started, cpu() - used


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("file")
    parser.add_argument("--documents", type=int, default=3000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--vocabulary")
    options = parser.parse_args()
    with gzip.open(options.file) as lines:
        abstracts = (row for row in map(orjson.loads, lines) if row.get("abstract"))
        rows = [
            {"id": str(number), "title": row["title"], "text": row["abstract"]}
            for number, row in enumerate(islice(abstracts, options.documents))
        ]
    cores, times = usable_cores(), defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        file, database = Path(folder, "texts.jsonl"), Path(folder, "askback.db")
        file.write_bytes(b"\n".join(map(orjson.dumps, rows)))
        try:
            for round in range(options.rounds):
                with askback.open(database, namespace=f"R{round}") as corpus:
                    if options.vocabulary:
                        corpus.vocabulary(options.vocabulary)
                    corpus.load(rows)
                server = psutil.Process(PrivateServer(database).status().pid)
                for name, settings in PEERS.items():
                    bare = [sys.executable, "-c", BARE, model_source(None), str(file), *map(str, settings)]
                    times[name].append(
                        timed([[*bare, str(share), str(cores)] for share in range(cores)], server)
                    )
                ours = [
                    sys.executable,
                    "-m",
                    "askback",
                    "--db",
                    str(database),
                    "--namespace",
                    f"R{round}",
                    "analyze",
                ]
                times["askback analyze"].append(timed([ours], server))
        finally:
            PrivateServer(database).stop()
    medians = {
        name: [statistics.median(column) for column in zip(*runs, strict=True)]
        for name, runs in times.items()
    }
    our_clock, our_cpu = medians["askback analyze"]
    print(f"{len(rows):,} abstracts, {cores} cores, medians of {options.rounds}")
    print(f"{'':26}{'seconds':>9}{'CPU':>8}{'a second':>10}{'analyze keeps':>15}{'by CPU':>8}")
    for name, (clock, cpu) in medians.items():
        kept = f"{clock / our_clock:15.0%}{cpu / our_cpu:8.0%}"
        print(f"{name:26}{clock:9.1f}{cpu:8.1f}{len(rows) / clock:10.1f}{kept}")


if __name__ == "__main__":
    main()
