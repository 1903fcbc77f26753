"""Writes documents block by block. A block's documents, links and words share one transaction."""

import gc
import sys
from collections import deque
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property, partial
from itertools import chain
from typing import NamedTuple

from askback.language.gazetteer import Gazetteer
from askback.language.inflections import lemma
from askback.language.languages import ENGLISH
from askback.language.lemmas import lemma_in
from askback.language.word_block import WordBlock, document_tokens
from askback.problems.analyze import upkeep
from askback.problems.load.entry import Entry
from askback.problems.load.links import link_writes, stored_gazetteer
from askback.problems.load.odd_values import keep_odd_values
from askback.problems.similar.upkeep import stale_links
from askback.store import Store, Write
from askback_cypher.schema import BOUNDARY

BLOCK_DOCUMENTS = 1024
BLOCK_CHARACTERS = 8_000_000
_CHARACTERS_PER_TOKEN = 7


class Held(NamedTuple):
    """What stays of a stored block: each id with its tokens, and the language of each."""

    documents: list[tuple[str, list[str]]]
    languages: dict[str, str]


class Indexed(NamedTuple):
    """`tokens` and `languages` are by id. `documents` are the properties of the entries."""

    block: WordBlock
    tokens: dict[str, list[str]]
    languages: dict[str, str]
    documents: list[dict[str, object]]


class Writer:
    """Prepares the next block while the server commits the last."""

    def __init__(self, store: Store, advance: Callable[[int], object]) -> None:
        self.store = store
        self.advance = advance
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
                self._wait(0)
        finally:
            sys.setswitchinterval(self._usual_interval)
            gc.set_threshold(*self._usual_threshold)
            self._thread.shutdown(cancel_futures=True)

    @cached_property
    def gazetteer(self) -> Gazetteer:
        return stored_gazetteer(self.store)

    def add(self, entries: Iterable[Entry]) -> None:
        self._wait(0)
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
        self._wait(0)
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
        tokens = {entry.id: document_tokens(entry.title, entry.text) for entry in entries}
        languages = {entry.id: entry.language(tokens[entry.id]) for entry in entries}
        self._send(
            len(entries),
            ("entities.unlink", {"ids": list(tokens)}),
            *link_writes(entries, tokens, languages, self.gazetteer),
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
        block, tokens, languages, documents = index_block(number, held, entries)
        if statement == "documents.update":
            keep_odd_values(self.store, documents)
        foreign = sorted(set(block.languages) - {ENGLISH})
        aliased = [{"id": entry.id, "aliases": entry.aliases} for entry in entries if entry.aliases]
        self._send(
            len(entries),
            *first,
            (statement, {"documents": documents}),
            *([("documents.add_aliases", {"documents": aliased})] if aliased else []),
            *link_writes(entries, tokens, languages, self.gazetteer),
            *last,
            *([("blocks.note_languages", {"languages": foreign})] if foreign else []),
            ("blocks.put", {"block": block.properties(number)}),
            ("corpus.add_fields", {"fields": sorted({name for entry in entries for name in entry.fields})}),
        )

    def _send(self, documents: int, *writes: Write) -> None:
        self._wait(1)
        self._underway.append(self._thread.submit(self.store.write, *writes))
        self.advance(documents)

    def _wait(self, leaving: int) -> None:
        while len(self._underway) > leaving:
            self._underway.popleft().result()


def index_block(number: int, held: Held, entries: Sequence[Entry]) -> Indexed:
    """All that is stored of the words of a block, once `entries` have joined what it holds."""
    new = {entry.id: entry for entry in entries}
    block = WordBlock.of(
        chain(held.documents, ((entry.id, document_tokens(entry.title, entry.text)) for entry in entries)),
        lambda id, tokens: held.languages.get(id) or new[id].language(tokens),
    )
    languages = dict(zip(block.ids, block.languages, strict=True))
    foreign = sorted(set(block.languages) - {ENGLISH})
    tokens = dict(block.documents())
    lemmas = dict(block.documents([*map(lemma, block.words)])) if ENGLISH in block.languages else {}
    for id in new if foreign else ():
        if languages[id] != ENGLISH:
            lemmas[id] = [*map(partial(lemma_in, languages[id]), tokens[id])]
    documents = [_properties(new[id], number, tokens[id], lemmas[id], languages[id]) for id in new]
    return Indexed(block, tokens, languages, documents)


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


def _properties(
    entry: Entry, block: int, words: list[str], lemmas: list[str], language: str
) -> dict[str, object]:
    title_length = words.index(BOUNDARY)
    return {
        **entry.fields,
        "id": entry.id,
        "title": entry.title,
        "text": entry.text,
        "_block": block,
        **({} if language == ENGLISH else {"_language": language}),
        "_origin": entry.origin(),
        "_words": f" {' '.join(words)} ",
        "_lemmas": f" {' '.join(lemmas)} ",
        "_title_words": " ".join(words[:title_length]),
        "_title_lemmas": " ".join(lemmas[:title_length]),
    }
