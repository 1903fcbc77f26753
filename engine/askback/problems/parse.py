"""`parse`: the dependency trees of a text, or of documents."""

from dataclasses import dataclass, field
from typing import Any

from askback.errors import UsageError
from askback.problems.analyze.analyser import Analyser
from askback.problems.analyze.in_memory import MOST_DOCUMENTS, is_few, sources, typed_text
from askback.problems.analyze.results import Source, Word
from askback.problems.analyze.status import model_of
from askback.problems.subsets import select
from askback.store import Store


@dataclass
class ParsedSentence:
    """Offsets count characters of `field`. A text that was typed has no `document`."""

    document: str | None
    field: str
    start: int
    end: int
    text: str
    words: list[Word]


@dataclass
class Parse:
    """`saved` is the number of documents whose trees are now in the graph."""

    sentences: list[ParsedSentence]
    saved: int = 0
    notes: list[str] = field(default_factory=list)


def parse(store: Store, text: str | None, subset: Any, save: bool, model: str | None) -> Parse:
    if (text is None) == (subset is None):
        raise UsageError("parse takes a text, or else documents", "give one of TEXT, --document and --subset")
    if text is not None:
        if save:
            raise UsageError(
                "only the trees of documents can be stored", "load the text, and name it with --document"
            )
        return Parse(_sentences([typed_text(text)], model))
    chosen = select(store, subset)
    result = Parse([], notes=list(chosen.notes))
    shown = is_few(store, chosen.ids)
    if not shown and not save:
        raise UsageError(
            f"these {len(chosen.ids):,} documents are too much to show",
            f"name up to {MOST_DOCUMENTS} abstracts, or store the trees with --save",
        )
    if save:
        from askback.problems.analyze.run import analyze

        result.saved = analyze(store, chosen, model, trees=True).documents
    if shown:
        result.sentences = _sentences(
            sources(store, chosen.ids, with_trees=True), model_of(store.state(), model)
        )
    else:
        result.notes.append("the trees are stored, but are too many to show")
    return result


def _sentences(texts: list[Source], model: str | None) -> list[ParsedSentence]:
    return [
        ParsedSentence(analysis.id or None, each.field, each.start, each.end, each.text, each.words)
        for analysis in Analyser(model).analyse(texts)
        for each in analysis.sentences
    ]
