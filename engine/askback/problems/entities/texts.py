"""The texts that entities and relations are read from, and their parses."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from askback.errors import UsageError
from askback.problems.documents import entries
from askback.problems.search import in_order
from askback.problems.subsets import select
from askback.records import Annotated
from askback.store import Store

if TYPE_CHECKING:
    from spacy.tokens import Doc


def chosen_ids(store: Store, subset: Any, notes: list[str]) -> list[str]:
    if subset is None:
        return in_order(store.value("documents.ids"))
    if isinstance(subset, list) and not subset:
        return []
    chosen = select(store, subset)
    notes += chosen.notes
    return chosen.ids


def texts(store: Store, ids: Iterable[str]) -> Iterator[Annotated]:
    """The title, one space and the text; or whichever of the two a document has."""
    for entry in entries(store, ids):
        yield Annotated(entry.id, " ".join(filter(None, (entry.title, entry.text))), len(entry.title))


def parses(
    documents: Iterable[Annotated], model: str | None, disable: Sequence[str] = ()
) -> Iterator[tuple[Doc, Annotated]]:
    from askback.language.parsing import load_model

    language = load_model(model)

    def checked(document: Annotated) -> tuple[str, Annotated]:
        if len(document.text) > language.max_length:
            raise UsageError(
                f"document {document.id} has {len(document.text):,} characters, and the parser takes {language.max_length:,}",
                "leave it out, or load it in parts",
            )
        return document.text, document

    return language.pipe(map(checked, documents), as_tuples=True, batch_size=32, disable=list(disable))
