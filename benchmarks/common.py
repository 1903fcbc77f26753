"""What the benchmarks share: the public data, corpora that go afterwards, timing, and the command line."""

from __future__ import annotations

import argparse
import gzip
import io
import json
import statistics
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Any

import askback

if TYPE_CHECKING:
    from askback.shell.interpreter import Interpreter

DATA = Path(__file__).parents[2] / "shared/data"


def rows(name: str | Path) -> list[dict]:
    """Of a file of JSON lines, or of the one in DATA that `name` names without its ending."""
    with gzip.open(name if isinstance(name, Path) else DATA / f"{name}.jsonl.gz") as lines:
        return list(map(json.loads, lines))


@contextmanager
def loaded(db: str | None, source: str | list[dict]) -> Iterator[askback.Corpus]:
    """A corpus in a namespace of its own, which goes afterwards."""
    with askback.open(db, namespace=f"A{uuid.uuid4().hex[:10]}") as corpus:
        corpus.load(DATA / source / "docs.jsonl.gz" if isinstance(source, str) else source)
        try:
            yield corpus
        finally:
            schema = corpus.store.schema
            some = (
                f"MATCH (n:{schema.label('Document')}) WITH n LIMIT 5000 DETACH DELETE n RETURN count(*) AS n"
            )
            while corpus.cypher(some, write=True)[0]["n"]:  # one transaction cannot hold a large corpus
                pass
            corpus.cypher(f"MATCH (n:{'|'.join(schema.labels)}) DETACH DELETE n", write=True)
            for kind, plural in (("CONSTRAINT", "CONSTRAINTS"), ("INDEX", "INDEXES")):
                for row in corpus.cypher(
                    f"SHOW {plural} YIELD name WHERE name STARTS WITH '{schema.prefix}'"
                ):
                    corpus.store.connection.run_users(f"DROP {kind} {row['name']}", {}, write=True)


def interval(values: Sequence[float]) -> str:
    error = 1.96 * statistics.pstdev(values) / len(values) ** 0.5
    return f"{statistics.fmean(values):.3f} ± {error:.3f} (n = {len(values)})"


def timed(
    work: Callable, *arguments: object, clock: Callable[[], float] = time.perf_counter
) -> tuple[float, Any]:
    """The seconds that it took, and its result."""
    start = clock()
    result = work(*arguments)
    return clock() - start, result


def in_turns(
    rounds: int, sides: dict[Any, Callable[[], Any]]
) -> tuple[dict[Any, list[float]], dict[Any, Any]]:
    """For each side, the seconds of each round, and its last result."""
    seconds, results = {name: [] for name in sides}, {}
    for _ in range(rounds):
        for name, side in sides.items():
            taken, results[name] = timed(side)
            seconds[name].append(taken)
    return seconds, results


def interleaved(rounds: int, *sides: Callable[[], object]) -> list[float]:
    """Each side's median in milliseconds, after a fifth as many rounds to warm up."""
    seconds, _ = in_turns(rounds + rounds // 5, dict(enumerate(sides)))
    return [1000 * statistics.median(taken[-rounds:]) for taken in seconds.values()]


def typed(shell: Interpreter, line: str) -> str:
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()):
        assert shell.run_lines([line]) == 0
    return out.getvalue()


def parser_for(doc: str | None) -> argparse.ArgumentParser:
    return argparse.ArgumentParser(description=doc, formatter_class=argparse.RawDescriptionHelpFormatter)
