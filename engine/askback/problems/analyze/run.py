"""Analyses what is not yet analysed. A chunk of documents is one transaction, so a kill loses no more."""

from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field
from itertools import chain, islice
from operator import itemgetter
from typing import Any

from askback.errors import UsageError
from askback.problems.analyze.analyser import Analyser
from askback.problems.analyze.results import Source
from askback.problems.analyze.status import model_of, stamp, status
from askback.problems.analyze.unparsable import Unparsable
from askback.problems.analyze.upkeep import dropping
from askback.problems.analyze.workers import ChunkAnalyser, Rows, local_executor, model_files, usable_cores
from askback.problems.batches import batched_by_size
from askback.problems.executors import Cluster, Scheduler, cluster_at
from askback.problems.load.tidying import changing
from askback.problems.resolve.resolver import check_links_complete
from askback.problems.search import in_order
from askback.problems.subsets import select
from askback.problems.wording import counted
from askback.progress import progress
from askback.store import Store

CHUNK_DOCUMENTS = 200
CHUNK_CHARACTERS = 48_000
# A worker is started for each so many chunks: starting it takes as long as reading two.
_CHUNKS_FOR_A_WORKER = 4


@dataclass
class AnalyzeResult:
    """Of the `documents` asked for, this run `analysed` those that needed it. The other counts are theirs."""

    documents: int
    analysed: int
    model: str
    sentences: int = 0
    mentions: int = 0
    frames: int = 0
    ellipses: int = 0
    relations: int = 0
    notes: list[str] = field(default_factory=list)


def analyze(
    store: Store,
    subset: Any = None,
    model: str | None = None,
    workers: int | None = None,
    trees: bool = False,
    scheduler: Scheduler = None,
) -> AnalyzeResult:
    """With `trees`, each sentence keeps its dependency tree."""
    if workers is not None and workers < 1:
        raise UsageError(f"there cannot be {workers} workers", "ask for 1 or more")
    if workers is not None and scheduler is not None:
        raise UsageError("a scheduler has its own workers", "leave out --workers or --scheduler")
    store.schema  # noqa: B018 - an empty database is an error, and not a corpus to make
    chosen = None if subset is None else select(store, subset)
    with cluster_at(scheduler) as cluster, store.writing() as state:
        check_links_complete(state)
        model, current = model_of(state, model), stamp(state, model)
        asked = store.value("documents.ids") if chosen is None else chosen.ids
        due = set(store.value("analysis.pending_among", stamp=current, ids=asked))
        if trees:
            due.update(store.value("analysis.without_trees", ids=asked))
        unparsable = Unparsable(store, due, model)
        notes = list(chosen.notes) if chosen else []
        due.intersection_update(unparsable.left_out_of(asked, notes))
        result = AnalyzeResult(len(asked) - len(unparsable.ids), len(due), model, notes=notes)
        with changing(store, False):
            if due:
                _Run(store, result, current, trees).write(in_order(list(due)), workers, cluster)
    counts = status(store)
    if rest := counts.documents - counts.analysed - len(unparsable.ids):
        result.notes.append(f"still to analyse, outside this subset: {counted(rest, 'document')}")
    return result


class _Run:
    def __init__(self, store: Store, result: AnalyzeResult, stamp: str, trees: bool) -> None:
        self.store, self.result, self.stamp, self.trees = store, result, stamp, trees
        self.outdated: set[str] = set()

    def write(self, ids: list[str], workers: int | None, cluster: Cluster | None) -> None:
        store, model = self.store, self.result.model
        chunks = list(_chunks(store.value("analysis.sizes", ids=ids)))
        workers = min(workers or min(usable_cores(), len(chunks) // _CHUNKS_FOR_A_WORKER), len(chunks))
        with (
            nullcontext(cluster) if cluster else local_executor(model, workers) as executor,
            progress("Analysing", len(ids)) as advance,
        ):
            analyser = ChunkAnalyser(
                Analyser.of(store, model, "relations"), model_files(model) if cluster else None
            )
            analysed = executor.map(analyser, map(self._sources, chunks))
            # Nothing is written before the model has shown that it works.
            first = list(islice(analysed, 1))
            self._begin(ids)
            for rows in chain(first, analysed):
                self._put(rows)
                advance(len(rows["documents"]))

    def _sources(self, ids: list[str]) -> list[Source]:
        rows = self.store.read("analysis.texts", ids=ids)
        self.outdated.update(row["id"] for row in rows if row["was_analysed"])
        return [
            Source(row["id"], row["title"], row["text"], self.trees or row["with_trees"], row["language"])
            for row in rows
        ]

    def _begin(self, ids: list[str]) -> None:
        store = self.store
        rules = ("constrain_frames", "index_stamps", "index_expansions")
        store.ensure(*(f"analysis.{rule}" for rule in rules))
        names = store.value("sets.holding", ids=ids)
        store.write(
            *([("analysis.drop_subset_edges", {"names": names})] if names else []),
            analysis_model=self.result.model,
            untidy=True,
        )

    def _put(self, rows: Rows) -> None:
        ids = [document["id"] for document in rows["documents"]]
        self.store.write(
            *dropping([id for id in ids if id in self.outdated]),
            ("analysis.unmention", {"ids": ids}),
            ("analysis.put", {**rows, "stamp": self.stamp}),
        )
        result = self.result
        for document in rows["documents"]:
            result.relations += len(document["relations"])
            for properties, frames, mentions in document["sentences"]:
                result.sentences += 1
                result.frames += len(frames)
                result.mentions += len(mentions)
                result.ellipses += len(properties.get("ellipses", ()))


def _chunks(sizes: list[tuple[str, int]]) -> Iterator[list[str]]:
    """A run that resumes makes the same chunks, so the parser does the same arithmetic on them."""
    for chunk in batched_by_size(sizes, CHUNK_DOCUMENTS, itemgetter(1), CHUNK_CHARACTERS):
        yield [id for id, _ in chunk]
