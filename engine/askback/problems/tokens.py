"""The tokens of stored documents: of a few, or of all, which are read once for each process."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from askback.language.token_stream import TokenStream
from askback.language.word_block import WordBlock, document_tokens
from askback.problems.batches import batched
from askback.problems.documents import block_count
from askback.progress import each
from askback.store import Store

if TYPE_CHECKING:
    from askback.language.term_counts import TermCounts

_DOCUMENTS_AT_ONCE = 4096


def token_stream(store: Store) -> TokenStream:
    def read() -> TokenStream:
        rows = store.read("blocks.fetch", numbers=None)
        return TokenStream([WordBlock.from_properties(row["block"]) for row in rows])

    return store.cached("tokens", read, ignores_sets=True)


def stream_of(store: Store, ids: Sequence[str]) -> TokenStream:
    """Those of `ids` that are stored, in their order."""
    return TokenStream(blocks_of(store, ids))


def blocks_of(store: Store, ids: Sequence[str]) -> list[WordBlock]:
    def block(batch: list[str]) -> WordBlock:
        rows = store.read("documents.texts", ids=batch)
        languages = {row["id"]: row["language"] for row in rows}
        documents = ((row["id"], document_tokens(row["title"], row["text"])) for row in rows)
        return WordBlock.of(documents, lambda id, _: languages[id])

    return [
        block(batch) for batch in each("Reading words", list(batched(ids, _DOCUMENTS_AT_ONCE)), "batches")
    ]


def streams_of(store: Store, ids: Sequence[str]) -> Iterator[TokenStream]:
    """Many documents, some thousands at a time. Whole blocks are quicker to read, so others may come along."""
    if not ids or len(ids) * 8 < store.value("documents.count"):
        yield from (stream_of(store, batch) for batch in batched(ids, _DOCUMENTS_AT_ONCE))
        return
    for number in range(0, block_count(store), 16):
        if rows := store.read("blocks.fetch", numbers=list(range(number, number + 16))):
            yield TokenStream([WordBlock.from_properties(row["block"]) for row in rows])


def term_counts(store: Store, ids: Sequence[str] | None = None, pairs: bool = False) -> TermCounts:
    """Without `ids`, of the corpus as it was at the last call of `store.state`."""
    from askback.language.term_counts import TermCounts

    if ids is not None:
        return TermCounts.of(stream_of(store, ids), pairs)
    return store.cached(
        ("term counts", pairs), lambda: TermCounts.of(token_stream(store), pairs), ignores_sets=True
    )
