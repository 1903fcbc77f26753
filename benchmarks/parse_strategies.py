"""Reads published search strategies with askback and with search-query, side by side.

python benchmarks/parse_strategies.py [FOLDER]    the folder holds pubmed.jsonl and ovid.jsonl
"""

import contextlib
import io
import json
import sys
import time
from collections.abc import Callable
from pathlib import Path

from common import DATA
from search_query.parser import parse as search_query_parse

from askback_grammar.dialects import read

DEFAULT_FOLDER = DATA / "strategies"
ROUNDS = 5

Reader = Callable[[str, str], object]
READERS: dict[str, Reader] = {
    "askback": read,
    "search-query": lambda text, dialect: search_query_parse(text, platform=dialect),
}


def seconds_to_read(reader: Reader, text: str, dialect: str) -> float | None:
    """The best of several rounds, or None where the reader refuses the strategy."""
    times = []
    for _ in range(ROUNDS):
        with contextlib.redirect_stdout(io.StringIO()):  # search-query prints its warnings
            started = time.process_time()
            try:
                reader(text, dialect)
            except Exception:
                return None
            times.append(time.process_time() - started)
    return min(times)


def compare(folder: Path, dialect: str) -> None:
    lines = (folder / f"{dialect}.jsonl").read_text("utf-8").splitlines()
    texts = [json.loads(line)["query"] for line in lines]
    rows = [[seconds_to_read(reader, text, dialect) for reader in READERS.values()] for text in texts]
    for column, name in enumerate(READERS):
        count = sum(row[column] is not None for row in rows)
        print(f"{dialect:<7} {name:<13} parses {count} of {len(rows)} ({count / len(rows):.0%})")
    both = [(ours, theirs) for ours, theirs in rows if ours is not None and theirs is not None]
    if both:
        ours, theirs = map(sum, zip(*both, strict=True))
        print(
            f"{dialect:<7} the {len(both)} that both parse: askback {ours * 1000:.0f} ms, "
            f"search-query {theirs * 1000:.0f} ms, {theirs / ours:.1f} times as fast"
        )


if __name__ == "__main__":
    for each in ("pubmed", "ovid"):
        compare(Path(sys.argv[1]) if len(sys.argv) > 1 else DEFAULT_FOLDER, each)
