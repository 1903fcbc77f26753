"""The texts that entities and relations are read from, and their parses."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple

from askback.language.languages import language_of
from askback.language.words import tokenize
from askback.problems.analyze.passages import Passage, passages
from askback.problems.batches import batched
from askback.problems.documents import entries
from askback.problems.subsets import select_or_all
from askback.records import Annotated
from askback.store import Store

if TYPE_CHECKING:
    from spacy.tokens import Doc


_BATCH = 8


class Piece(NamedTuple):
    start: int
    text: str
    doc: Doc


def chosen_ids(store: Store, subset: Any, notes: list[str]) -> list[str]:
    if isinstance(subset, list) and not subset:
        return []
    chosen = select_or_all(store, subset)
    notes += chosen.notes
    return chosen.ids


def texts(store: Store, ids: Iterable[str]) -> Iterator[Annotated]:
    """The title, one space and the text; or whichever of the two a document has."""
    for entry in entries(store, ids):
        yield Annotated(entry.id, " ".join(filter(None, (entry.title, entry.text))), len(entry.title))


def parses(
    documents: Iterable[Annotated],
    model: str | None,
    with_names: bool = False,
    languages: Mapping[str, str] | None = None,
) -> Iterator[tuple[Annotated, list[Piece]]]:
    """Parsed as `analyze` does it: the title is a sentence, and a long text comes in pieces."""
    from askback.language.parsing import model_for

    runs = groupby(documents, lambda d: (languages or {}).get(d.id) or language_of(tokenize(d.text)))
    for code, batch in ((code, batch) for code, run in runs for batch in batched(run, _BATCH)):
        language = model_for(code, model)
        cut = [_passages(document) for document in batch]
        tokenized = (passage.tokenized(language) for pieces in cut for _, passage in pieces)
        docs = language.pipe(tokenized, batch_size=_BATCH, disable=[] if with_names else ["ner"])
        for document, pieces in zip(batch, cut, strict=True):
            yield document, [Piece(start, passage.text, next(docs)) for start, passage in pieces]


def _passages(document: Annotated) -> list[tuple[int, Passage]]:
    body = document.title_end + 1 if document.title_end else 0
    cut = passages(document.text[: document.title_end], document.text[body:])
    return [(p.offset if p.body or p.field == "title" else body + p.offset, p) for p in cut]
