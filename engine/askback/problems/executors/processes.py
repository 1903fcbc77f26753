"""Worker processes on this machine, which end with the one that started them."""

import gc
import os
import pickle
import shutil
import signal
import tempfile
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from askback.errors import Error
from askback.problems.executors.base import Executor, Item, Job, Result

_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
# Enough to keep a worker busy while the server commits.
_ITEMS_AHEAD = 6


class Processes(Executor):
    def __init__(self, count: int, warm_up: Callable[[], object] = int) -> None:
        """Each worker runs `warm_up` at once, while the caller prepares the work."""
        # loky's workers do not run the caller's script again, so that needs no `if __name__` guard.
        import loky

        self._count = count
        self._folder = Path(tempfile.mkdtemp(prefix="askback-"))
        start = (warm_up, self._folder, os.getpid())
        self._pool = loky.ProcessPoolExecutor(count, initializer=_start, initargs=start, env=_ONE_THREAD)
        self._pool.submit(int)  # the first task starts the workers

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown(kill_workers=True)
        shutil.rmtree(self._folder, ignore_errors=True)

    @property
    def capacity(self) -> int:
        return _ITEMS_AHEAD * self._count

    def job(self, function: Callable[[Item], Result]) -> Job[Item, Result]:
        file = self._folder / uuid.uuid4().hex
        file.write_bytes(pickle.dumps(function))

        def start(item: Item) -> Callable[[], Result]:
            with _explained():
                return _explained()(self._pool.submit(_work, file, item).result)

        return start


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor:
        raise Error(
            "a worker process was ended, perhaps for lack of memory; what was done until then is kept",
            "run the command again, with fewer --workers",
        ) from None


def _start(warm_up: Callable[[], object], folder: Path, parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent stops its workers
    threading.Thread(target=_end_with, args=(parent, folder), daemon=True).start()
    # A model and a vocabulary are millions of objects, which the collector would walk again and again.
    gc.set_threshold(200_000, 20, 20)
    with suppress(Error):  # the first item meets it again, and can report it
        warm_up()


def _end_with(parent: int, folder: Path) -> None:
    """A parent that is killed can neither stop its workers nor tidy up."""
    import psutil

    with suppress(psutil.Error):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(1)
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(1)


@cache
def _function(file: Path) -> Any:
    return pickle.loads(file.read_bytes())


def _work(file: Path, item: object) -> Any:
    return _function(file)(item)
