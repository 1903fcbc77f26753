"""Analyses chunks of documents on every core, and gives them back in order."""

import gc
import os
import pickle
import shutil
import signal
import sys
import tempfile
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import psutil

from askback.errors import Error
from askback.language.model_download import MODEL
from askback.language.parsing import load_model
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


def usable_cores() -> int:
    import loky

    return max(1, min(int(loky.cpu_count()), psutil.virtual_memory().available // _WORKER_MEMORY))


def analysed_rows(
    model: str, prepare: Callable[[], Analyser], chunks: Iterable[list[Source]], workers: int
) -> Generator[Rows, None, None]:
    """With no `workers`, this process does the work."""
    if not workers:
        analyser = prepare()
        yield from (_rows(analyser, chunk) for chunk in chunks)
        return
    # loky's workers do not run the caller's script again, so that needs no `if __name__` guard.
    import loky

    with tempfile.TemporaryDirectory(prefix="askback-") as folder:
        file = Path(folder, "analyser")
        start = (model, file, os.getpid())
        pool = loky.ProcessPoolExecutor(workers, initializer=_start, initargs=start, env=_ONE_THREAD)
        underway: deque[Future[Rows]] = deque()
        try:
            # The first task starts the workers, which load the model while the analyser is prepared.
            pool.submit(int)
            file.write_bytes(pickle.dumps(prepare()))
            for chunk in chunks:
                underway.append(pool.submit(_work, file, chunk))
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


def _start(model: str, file: Path, parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent stops its workers
    threading.Thread(target=_end_with, args=(parent, file.parent), daemon=True).start()
    # The model and the vocabulary are millions of objects, which the collector would walk again and again.
    gc.set_threshold(200_000, 20, 20)
    if model == MODEL:
        sys.modules["torch"] = None  # type: ignore[assignment]  # spaCy would spend seconds on importing it
    with suppress(Error):  # the first chunk meets it again, and can report it
        load_model(model)


def _end_with(parent: int, folder: Path) -> None:
    """A parent that is killed can neither stop its workers nor tidy up."""
    with suppress(psutil.Error):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(1)
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(1)


@cache
def _analyser(file: Path) -> Analyser:
    analyser: Analyser = pickle.loads(file.read_bytes())
    return analyser


def _work(file: Path, chunk: list[Source]) -> Rows:
    return _rows(_analyser(file), chunk)
