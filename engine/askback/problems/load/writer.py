"""Writes documents block by block. A block's documents, links and words share one transaction."""

import gc
import sys
from collections import deque
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property

from askback.language.word_block import WordBlock, document_tokens
from askback.problems.analyze import upkeep
from askback.problems.executors import Executor, InProcess, Job
from askback.problems.load.entry import Entry
from askback.problems.load.indexing import Held, Indexer, Prepared, Task
from askback.problems.load.links import link_writes
from askback.problems.load.odd_values import keep_odd_values
from askback.problems.similar.upkeep import stale_links
from askback.store import Store, Write

BLOCK_DOCUMENTS = 1024
BLOCK_CHARACTERS = 8_000_000
_CHARACTERS_PER_TOKEN = 7


class Writer:
    """Has the next blocks prepared while the server commits the last. They are committed in order."""

    def __init__(
        self, store: Store, advance: Callable[[int], object], executor: Executor | None = None
    ) -> None:
        self.store = store
        self.advance = advance
        self._executor = executor or InProcess()
        self._with_workers: deque[Callable[[], None]] = deque()
        self._thread = ThreadPoolExecutor(1)
        self._underway: deque[Future[None]] = deque()

    def __enter__(self) -> "Writer":
        # Or the sending thread waits 5 ms for the interpreter at each of its many reads from the socket.
        self._usual_interval, self._usual_threshold = sys.getswitchinterval(), gc.get_threshold()
        sys.setswitchinterval(min(self._usual_interval, 0.0002))
        gc.set_threshold(50_000)  # a block's lists of tokens are then gone before a collection walks them
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        try:
            if failure is None:
                self._finish()
        finally:
            sys.setswitchinterval(self._usual_interval)
            gc.set_threshold(*self._usual_threshold)
            self._thread.shutdown(cancel_futures=True)

    @cached_property
    def _indexer(self) -> Indexer:
        return Indexer(self.store.value("entities.vocabulary_names"))

    @cached_property
    def _index(self) -> Job[Task, Prepared]:
        return self._executor.job(self._indexer)

    def add(self, entries: Iterable[Entry]) -> None:
        self._finish()
        last = next(iter(self.store.read("blocks.last")), {"number": 0, "size": 0, "length": 0})
        number = last["number"]
        for batch in into_blocks(entries, last["size"], last["length"] * _CHARACTERS_PER_TOKEN):
            if batch:
                held = self._stored_tokens(number) if number == last["number"] else Held([], {})
                self._put(number, held, batch, "documents.create", [])
            number += 1

    def update(self, number: int, entries: Sequence[Entry]) -> None:
        ids = {"ids": [entry.id for entry in entries]}
        dropped, kept = upkeep.around_update(self.store, entries)
        stale: list[Write] = [
            *dropped,
            *stale_links(self.store, entries),
            ("entities.unlink", ids),
            ("documents.drop_aliases", ids),
            *self._derived(**ids),
        ]
        held = self._stored_tokens(number, but=set(ids["ids"]))
        self._put(number, held, entries, "documents.update", stale, kept)

    def reread(self, number: int, entries: Sequence[Entry], stamp: str) -> None:
        """Index unchanged documents anew. All else stays, and an analysis gets the outdated `stamp`."""
        ids = {"ids": [entry.id for entry in entries]}
        held = self._stored_tokens(number, but=set(ids["ids"]))
        stale: list[Write] = [("entities.unlink", ids), ("documents.drop_aliases", ids)]
        self._put(
            number, held, entries, "documents.update", stale, upkeep.outdated(self.store, entries, stamp)
        )

    def delete(self, number: int, ids: list[str], merges: Mapping[str, str]) -> None:
        self._finish()
        gone = set(ids)
        held = self._stored_tokens(number, but=gone)
        block = WordBlock.of(held.documents, lambda id, _: held.languages[id])
        handed_over = [{"gone": id, "kept": merges[id]} for id in ids if id in merges]
        self._send(
            len(ids),
            *self._derived(ids),
            *upkeep.before_removal(self.store, ids),
            ("documents.hand_over_sets", {"merges": handed_over}),
            ("documents.drop_aliases", {"ids": ids}),
            ("documents.delete", {"ids": ids}),
            ("blocks.put", {"block": block.properties(number)}),
        )

    def relink(self, entries: Sequence[Entry]) -> None:
        self._collect(0)
        tokens = {entry.id: document_tokens(entry.title, entry.text) for entry in entries}
        languages = {entry.id: entry.language(tokens[entry.id]) for entry in entries}
        self._send(
            len(entries),
            ("entities.unlink", {"ids": list(tokens)}),
            *link_writes(entries, tokens, languages, self._indexer.gazetteer),
        )

    def _derived(self, ids: list[str]) -> list[Write]:
        names = self.store.value("sets.holding", ids=ids)
        return [("sets.drop_subset_edges", {"names": names})] if names else []

    def _stored_tokens(self, number: int, but: Container[str] = ()) -> Held:
        stored = self.store.value("blocks.fetch", numbers=[number])
        block = WordBlock.from_properties(stored) if stored else WordBlock.of([])
        documents = [(id, tokens) for id, tokens in block.documents() if id not in but]
        languages = zip(block.ids, block.languages, strict=True)
        return Held(documents, {id: language for id, language in languages if id not in but})

    def _put(
        self,
        number: int,
        held: Held,
        entries: Sequence[Entry],
        statement: str,
        first: list[Write],
        last: Sequence[Write] = (),
    ) -> None:
        prepared = self._index(Task(number, held, entries))

        def send() -> None:
            documents, links, block = prepared()
            if statement == "documents.update":
                keep_odd_values(self.store, documents)
            self._send(len(entries), *first, (statement, {"documents": documents}), *links, *last, *block)

        self._with_workers.append(send)
        self._collect(self._executor.capacity - 1)

    def _collect(self, leaving: int) -> None:
        while len(self._with_workers) > leaving:
            self._with_workers.popleft()()

    def _send(self, documents: int, *writes: Write) -> None:
        self._wait(1)
        previous = self._underway[-1] if self._underway else None
        self._underway.append(self._thread.submit(self._commit, previous, writes))
        self.advance(documents)

    def _commit(self, previous: Future[None] | None, writes: Sequence[Write]) -> None:
        if previous:
            previous.result()  # a block that failed is the last
        self.store.write(*writes)

    def _wait(self, leaving: int) -> None:
        while len(self._underway) > leaving:
            self._underway.popleft().result()

    def _finish(self) -> None:
        self._collect(0)
        self._wait(0)


def into_blocks(entries: Iterable[Entry], documents: int, characters: int) -> Iterator[list[Entry]]:
    """The first batch fills up a block that already holds `documents` and `characters`."""
    batch: list[Entry] = []
    for entry in entries:
        if documents >= BLOCK_DOCUMENTS or characters >= BLOCK_CHARACTERS:
            yield batch
            batch, documents, characters = [], 0, 0
        batch.append(entry)
        documents += 1
        characters += len(entry.title) + len(entry.text)
    yield batch
