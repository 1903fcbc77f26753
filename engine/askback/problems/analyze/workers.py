"""Analyses chunks of documents on every core, and gives them back in order."""

import gc
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import BrokenExecutor, Future
from typing import Any

from askback.errors import Error
from askback.problems.analyze.analyser import Analyser
from askback.problems.analyze.results import Source
from askback.problems.analyze.rows import graph_rows

Rows = dict[str, Any]

_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
_WORKER_MEMORY = 600 << 20
# Enough to keep a worker busy while the server commits.
_CHUNKS_AHEAD = 6

_analyser: Analyser  # of a worker process


def usable_cores() -> int:
    import loky
    import psutil

    return max(1, min(int(loky.cpu_count()), psutil.virtual_memory().available // _WORKER_MEMORY))


def analysed_rows(
    analyser: Analyser, chunks: Iterable[list[Source]], workers: int
) -> Generator[Rows, None, None]:
    """With no `workers`, this process does the work."""
    if not workers:
        yield from (_rows(analyser, chunk) for chunk in chunks)
        return
    # loky's workers do not run the caller's script again, so that needs no `if __name__` guard.
    import loky

    pool = loky.ProcessPoolExecutor(
        workers, initializer=_start, initargs=(analyser, os.getpid()), env=_ONE_THREAD
    )
    underway: deque[Future[Rows]] = deque()
    try:
        for chunk in chunks:
            underway.append(pool.submit(_work, chunk))
            if len(underway) >= _CHUNKS_AHEAD * workers:
                yield underway.popleft().result()
        while underway:
            yield underway.popleft().result()
    except BrokenExecutor:
        raise Error(
            "a worker process was ended, perhaps for lack of memory; what was analysed until then is kept",
            "run askback analyze again, with fewer --workers",
        ) from None
    finally:
        pool.shutdown(kill_workers=True)


def _rows(analyser: Analyser, chunk: list[Source]) -> Rows:
    assert analyser.recogniser
    return graph_rows(analyser.analyse(chunk), analyser.recogniser.vocabulary.concepts)


def _start(analyser: Analyser, parent: int) -> None:
    global _analyser
    _analyser = analyser
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent stops its workers
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
    # The model and the vocabulary are millions of objects, which the collector would walk again and again.
    gc.set_threshold(200_000, 20, 20)


def _end_with(parent: int) -> None:
    """A parent that is killed cannot stop its workers."""
    import psutil

    try:
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(1)
    finally:
        os._exit(1)


def _work(chunk: list[Source]) -> Rows:
    return _rows(_analyser, chunk)
