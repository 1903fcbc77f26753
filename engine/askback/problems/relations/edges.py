"""The relations of stored documents: from the graph where they are analysed, and otherwise from their text."""

from collections.abc import Iterator

from askback.errors import UsageError
from askback.problems.analyze.analyser import Analyser
from askback.problems.analyze.in_memory import analysed_by
from askback.problems.batches import batched
from askback.problems.relations.results import Edge
from askback.problems.wording import counted
from askback.store import Store

# A minute or two of one core.
MOST_DOCUMENTS = 2000
MOST_CHARACTERS = 4_000_000


def stored_edges(store: Store, ids: list[str]) -> Iterator[Edge]:
    for batch in batched(ids, 5000):
        yield from (Edge(*row) for row in store.value("recognition.relations", ids=batch))


def check_few(store: Store, ids: list[str], fix: str) -> None:
    sizes = store.value("analysis.sizes", ids=ids[:MOST_DOCUMENTS]) if ids else ()
    if len(ids) > MOST_DOCUMENTS or sum(size for _, size in sizes) > MOST_CHARACTERS:
        raise UsageError(
            f"this would analyse {counted(len(ids), 'document')} in memory, and the limit is "
            f"{MOST_DOCUMENTS:,} documents or {MOST_CHARACTERS:,} characters",
            f"name a smaller subset, or {fix}",
        )


def read_edges(store: Store, ids: list[str], analyser: Analyser) -> Iterator[Edge]:
    for analysis in analysed_by(analyser, store, ids):
        names = analysis.entity_names()
        for subject, predicate, object, negated, confidence, evidence in analysis.relations:
            yield Edge(
                analysis.id,
                subject,
                names[subject],
                predicate,
                object,
                names[object],
                negated,
                confidence,
                evidence,
            )
