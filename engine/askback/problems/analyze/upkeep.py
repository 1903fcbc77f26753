"""Keeps the analysis true to the documents and vocabularies that it came from."""

from collections.abc import Sequence

from askback.language.word_block import document_tokens
from askback.problems.analyze.status import is_begun
from askback.problems.batches import batched
from askback.problems.load.entry import Entry
from askback.store import Store, Write

_BATCH = 512
_SYNTAX_ONLY = "syntax"  # the stamp of sentences whose mentions are gone


def dropping(ids: Sequence[str]) -> list[Write]:
    """Takes out all that was read from these documents. Tidying then drops entities that nothing names."""
    if not ids:
        return []
    return [("analysis.drop_relations", {"ids": list(ids)}), ("analysis.drop_sentences", {"ids": list(ids)})]


def before_removal(store: Store, ids: Sequence[str]) -> list[Write]:
    return dropping(ids) if is_begun(store.state()) else []


def around_update(store: Store, entries: Sequence[Entry]) -> tuple[list[Write], list[Write]]:
    """What to write before and after documents are replaced by `entries`.

    One that changes only in its fields or tags keeps its analysis, unless a field changes its language.
    """
    if not is_begun(store.state()):
        return [], []
    documents = [(e.id, e.title, e.text, e.language(document_tokens(e.title, e.text))) for e in entries]
    rows = store.read("analysis.same_text", documents=documents)
    kept = [[row["id"], row["stamp"]] for row in rows if row["same"]]
    after: list[Write] = [("analysis.keep", {"documents": kept})] if kept else []
    return dropping([row["id"] for row in rows if not row["same"]]), after


def outdated(store: Store, entries: Sequence[Entry], stamp: str) -> list[Write]:
    """What to write after documents are stored anew, for their analysis to stay and yet be due again."""
    documents = [(entry.id, entry.title, entry.text, None) for entry in entries]
    rows = store.read("analysis.same_text", documents=documents)
    kept = [[row["id"], _SYNTAX_ONLY if row["stamp"] == _SYNTAX_ONLY else stamp] for row in rows]
    return [("analysis.keep", {"documents": kept})] if kept else []


def forget_entities(store: Store) -> None:
    """Before a vocabulary changes. Sentences, frames and ellipses owe it nothing, and stay."""
    if not is_begun(store.state()):
        return
    while store.value("analysis.any_relations"):
        store.write(("analysis.drop_some_relations", {}))
    for ids in batched(store.value("analysis.with_mentions"), _BATCH):
        store.write(("analysis.drop_mentions", {"ids": ids}))


def name_entities(store: Store) -> None:
    while is_begun(store.state()) and store.value("analysis.any_unnamed"):
        store.write(("analysis.name_entities", {}))
