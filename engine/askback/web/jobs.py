"""Each call runs in a thread of its own, where it can be watched and cancelled."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass

from starlette.requests import Request
from starlette.responses import Response

from askback.corpus import Corpus
from askback.errors import Error
from askback.progress import Cancelled, Step, Watcher, checkpoint
from askback.web.failures import Stopped
from askback.web.replies import reply

MOST_AT_ONCE = 64


@dataclass
class Job:
    """A job that has ended, or not yet begun, is not `running`."""

    running: bool
    steps: list[Step]


class Jobs:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self._threads = ThreadPoolExecutor(MOST_AT_ONCE, "askback-job")
        self._watchers: dict[str, Watcher] = {}

    async def run(self, request: Request, name: str | None, work: Callable[[], object]) -> Response:
        """The work is cancelled too when its caller hangs up."""
        watcher = Watcher()
        name = name or watcher.name
        self._watchers.setdefault(name, watcher)  # of two with one name, the first is followed
        hanging_up = asyncio.create_task(self._cancel_on_hang_up(request, watcher))
        try:
            return await asyncio.wrap_future(self._threads.submit(_watched, watcher, work))
        finally:
            hanging_up.cancel()
            if self._watchers.get(name) is watcher:
                del self._watchers[name]

    def status(self, name: str) -> Job:
        watcher = self._watchers.get(name)
        return Job(watcher is not None, list(watcher.steps) if watcher else [])

    async def cancel(self, name: str) -> None:
        if watcher := self._watchers.get(name):
            await self._cancel(watcher)

    async def cancel_all(self) -> None:
        await asyncio.gather(*map(self._cancel, self._watchers.values()))

    async def _cancel_on_hang_up(self, request: Request, watcher: Watcher) -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        await self._cancel(watcher)

    async def _cancel(self, watcher: Watcher) -> None:
        watcher.cancel()
        with suppress(Error):  # then the work stops once its statement has ended
            await asyncio.to_thread(self.corpus.store.connection.stop_reading, watcher.name)


def _watched(watcher: Watcher, work: Callable[[], object]) -> Response:
    try:
        with watcher.watching():
            checkpoint()
            return reply(work())
    except Cancelled:
        raise Stopped("the work was cancelled") from None
    except OSError as error:
        raise Error(f"cannot use {error.filename or 'a file'}: {error.strerror}") from None
