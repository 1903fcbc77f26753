"""The workers of a Dask cluster. They are sent all that they need, and never the database's password."""

from __future__ import annotations

import pickle
import time
import uuid
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from askback.errors import ClusterError, Error, UsageError
from askback.problems.executors import on_worker
from askback.problems.executors.base import Executor, Item, Job, Result

if TYPE_CHECKING:
    from distributed import Client, Future

# An address, or a `distributed.Client`.
Scheduler = Any

CONNECT_SECONDS = 5.0
FIRST_WORKER_SECONDS = 5.0
# Once the work has begun, it is worth waiting for workers to be replaced.
NEXT_WORKER_SECONDS = 120.0
_ITEMS_AHEAD = 2
_ATTEMPTS = 10
_AGAIN = "run the command again: what was written until then is kept"


class _Call:
    """Unpickles as the result of a call. So only workers need askback, and Dask leaves the arguments alone."""

    def __init__(self, function: Callable[..., object], *arguments: object) -> None:
        self._call = function, arguments

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        return self._call


class Cluster(Executor):
    def __init__(self, scheduler: Scheduler) -> None:
        """Fails at once where the cluster cannot do the work. A client that is passed in stays open."""
        self._functions: dict[str, bytes] = {}
        self._underway: set[Future] = set()
        self._workers = 0
        with ExitStack() as stack:
            self._client = _client_of(scheduler, stack)
            self.address: str = self._client.scheduler.address
            with self._explained():
                self._await_workers(FIRST_WORKER_SECONDS)
                self._lacking("")
            self._owned = stack.pop_all()

    def __exit__(self, *_: object) -> None:
        with self._owned, suppress(ClusterError), self._explained():
            for future in self._underway:
                future.release()
            if self._functions:
                self._ask(on_worker.forget, list(self._functions))

    @property
    def capacity(self) -> int:
        return _ITEMS_AHEAD * max(1, self._workers)

    def job(self, function: Callable[[Item], Result]) -> Job[Item, Result]:
        key = uuid.uuid4().hex
        self._functions[key] = pickle.dumps(function)
        with self._explained():
            self._supply(key)

        def start(item: Item) -> Callable[[], Result]:
            call = pickle.dumps(_Call(on_worker.work, key, item))
            return partial(self._result, key, call, self._submit(call))

        return start

    def _submit(self, call: bytes) -> Future:
        with self._explained(), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            future: Future = self._client.submit(pickle.loads, call, key=f"askback-{uuid.uuid4().hex}")
        self._underway.add(future)
        return future

    def _result(self, key: str, call: bytes, future: Future) -> Any:
        for _ in range(_ATTEMPTS):
            with self._explained():
                if (answer := self._answer(future)) is not None:
                    break
                self._supply(key)  # a worker has joined, or was started anew
            future = self._submit(call)
        else:
            raise ClusterError(f"the workers of {self.address} keep starting anew", _AGAIN)
        result = pickle.loads(answer)
        if isinstance(result, Error):
            result.cause = f"on a worker of {self.address}: {result.cause}"
            raise result
        return result

    def _answer(self, future: Future) -> bytes | None:
        """Dask gives the work of a dead worker to another, and waits for ever where there is none."""
        while True:
            try:
                failure = future.exception(timeout=1)
                if isinstance(failure, ImportError):
                    self._lacking("")
                answer: bytes | None = future.result(timeout=1)
            except TimeoutError:
                self._await_workers(NEXT_WORKER_SECONDS)
            else:
                self._underway.discard(future)
                future.release()
                return answer

    def _await_workers(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while not self._client.nthreads():
            if time.monotonic() > deadline:
                raise ClusterError(
                    f"the Dask scheduler at {self.address} has no workers",
                    f"start some with `dask worker {self.address}`, and run the command again",
                )
            time.sleep(0.1)

    def _supply(self, key: str) -> None:
        if lacking := self._lacking(key):
            self._ask(on_worker.keep, key, self._functions[key], workers=lacking)

    def _lacking(self, key: str) -> list[str]:
        """The workers that do not have a function. Any that would compute another graph is an error."""
        answers, ours = self._ask(on_worker.survey, key), on_worker.build()
        lacking = []
        for worker, answer in answers.items():
            if isinstance(answer, OSError | KeyError):
                continue  # it has just left
            if isinstance(answer, Exception) or answer[0] != ours:
                raise ClusterError(
                    f"the Dask worker {worker} {_unlike(answer)}, and this is askback {ours}",
                    "install the same askback for every worker, and start them anew",
                )
            if not answer[1]:
                lacking.append(worker)
        self._workers = len(answers)
        return lacking

    def _ask(self, *call: Any, workers: list[str] | None = None) -> dict[str, Any]:
        answers: dict[str, Any] = self._client.run(
            pickle.loads, pickle.dumps(_Call(*call)), workers=workers, on_error="return"
        )
        return answers

    @contextmanager
    def _explained(self) -> Iterator[None]:
        from distributed import KilledWorker

        lost = ClusterError(f"lost the Dask scheduler at {self.address}", _AGAIN)
        try:
            yield
        except KilledWorker:
            raise ClusterError(
                f"several workers of {self.address} died over the same documents, perhaps for lack of memory",
                f"give them more with --memory-limit, and {_AGAIN}",
            ) from None
        except Error:
            raise
        except Exception as error:
            # Dask reports a closed client in many ways.
            if isinstance(error, OSError | CancelledError) or self._client.status != "running":
                raise lost from None
            raise


def cluster_at(scheduler: Scheduler) -> AbstractContextManager[Cluster | None]:
    return nullcontext() if scheduler is None else Cluster(scheduler)


def _unlike(answer: Any) -> str:
    if isinstance(answer, ModuleNotFoundError) and answer.name == "askback":
        return "has no askback"
    if isinstance(answer, Exception):
        return f"has another askback, or a broken one ({answer})"
    return f"has askback {answer[0]}"


def _client_of(scheduler: Scheduler, stack: ExitStack) -> Client:
    try:
        from distributed import Client
    except ImportError:
        raise UsageError(
            "a scheduler needs Dask, which is not installed", "run: pip install distributed"
        ) from None
    if isinstance(scheduler, Client):
        if scheduler.status != "running" or scheduler.asynchronous:
            raise UsageError(
                "the Dask client is closed or asynchronous", "pass Client(ADDRESS), or the address"
            )
        return scheduler
    if not isinstance(scheduler, str) or not scheduler.strip():
        raise UsageError(
            f"{scheduler!r:.60} is not a Dask scheduler",
            "give an address such as tcp://HOST:8786, or a Client",
        )
    try:
        client = Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False, name="askback")
    except (OSError, ValueError, RuntimeError, TypeError) as error:
        reason = "it does not answer" if isinstance(error, OSError) else str(error).partition("\n")[0]
        raise ClusterError(
            f"no connection to a Dask scheduler at {scheduler}: {reason}",
            "give the address that `dask scheduler` prints, such as tcp://HOST:8786",
        ) from None
    stack.callback(client.close)
    return client
