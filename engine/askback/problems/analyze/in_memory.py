"""Analyses a few documents for a command that reads, and writes nothing."""

from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from askback.errors import UsageError
from askback.language.languages import language_of
from askback.language.words import tokenize
from askback.problems.analyze.results import Analysis, Source
from askback.problems.analyze.status import model_of
from askback.problems.analyze.unparsable import Unparsable
from askback.problems.batches import batched
from askback.progress import progress
from askback.store import Store

if TYPE_CHECKING:
    from askback.problems.analyze.analyser import Analyser, Depth

# A few seconds of one core.
MOST_DOCUMENTS = 300
MOST_CHARACTERS = 500_000


def is_few(store: Store, ids: Collection[str]) -> bool:
    if len(ids) > MOST_DOCUMENTS:
        return False
    return not ids or sum(size for _, size in store.value("analysis.sizes", ids=list(ids))) <= MOST_CHARACTERS


def typed_text(text: str) -> Source:
    if not text.strip():
        raise UsageError("the text is empty", "give a sentence or a phrase")
    if len(text) > MOST_CHARACTERS:
        raise UsageError(
            f"the text has more than {MOST_CHARACTERS:,} characters", "load it, and run askback analyze"
        )
    # Bytes of a command line that are not UTF-8 come as surrogates, which spaCy cannot take.
    text = text.encode(errors="replace").decode()
    return Source("", "", text, with_trees=True, language=language_of(tokenize(text)))


def sources(store: Store, ids: list[str], with_trees: bool = False) -> list[Source]:
    return [Source(**row, with_trees=with_trees) for row in store.read("documents.texts", ids=ids)]


def analysed_by(analyser: "Analyser", store: Store, ids: list[str]) -> Iterator[Analysis]:
    with progress("Analysing in memory", len(ids)) as advance:
        for batch in batched(ids, 32):
            yield from analyser.analyse(sources(store, batch))
            advance(len(batch))


def analyses(store: Store, ids: Collection[str], depth: "Depth") -> list[Analysis]:
    """They are kept until the corpus changes. That of a document which no model can parse is empty."""
    model = model_of(store.state())
    known: dict[str, Analysis] = store.cached(("analyses", depth), dict)
    known.update((id, Analysis(id)) for id in Unparsable(store, set(ids) - known.keys()).ids)
    if missing := sorted(set(ids) - known.keys()):
        from askback.problems.analyze.analyser import Analyser

        analyser = store.cached(("analyser", depth), lambda: Analyser.of(store, model, depth))
        known.update((each.id, each) for each in analysed_by(analyser, store, missing))
    return [known[id] for id in sorted(ids) if id in known]
