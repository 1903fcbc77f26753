"""Describes subsets of a stored corpus. The figures that it reports come from running the query's Cypher."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from askback.errors import UsageError
from askback.problems import sets
from askback.problems.definition import Definition
from askback.problems.describe.dossier import Dossier, Origin
from askback.problems.describe.fit.finding import Finding
from askback.problems.describe.fit.formula import Formula
from askback.problems.describe.fit.task import Task
from askback.problems.describe.index.analysed_terms import check_frames_complete
from askback.problems.describe.index.corpus_index import CorpusIndex
from askback.problems.describe.optimiser import frontier, optimise
from askback.problems.describe.options import Options
from askback.problems.describe.paper import PaperMethods
from askback.problems.describe.report import MOST_CONTRIBUTIONS, Report
from askback.problems.describe.result import Description, Expected
from askback.problems.describe.study import Study, in_whole_corpus
from askback.problems.describe.tasks import Tasks
from askback.problems.drawing import with_details
from askback.problems.measures import Fit
from askback.problems.resolve.resolver import check_links_complete
from askback.problems.scale import document_count, documents_held, is_large
from askback.problems.search import in_order, search
from askback.problems.subsets import Subset
from askback.problems.wording import counted, listed
from askback.store import Store, Write
from askback_grammar.tree import Query, leaves

_QUICKLY_INDEXED = 20_000
_FURTHER_ROUNDS = 3


class _Found(NamedTuple):
    """`fit` is that in the index, and the `description` has that in the store."""

    task: Task
    finding: Finding
    fit: Fit
    report: Report
    description: Description


class Describer:
    """Describes subsets that share their options, their universe and what defined them."""

    def __init__(self, store: Store, options: Options, within: Subset | None, definition: Definition) -> None:
        self.store, self.options, self.within, self.definition = store, options, within, definition
        check_links_complete(store.state())
        if "frames" in options.sources:
            check_frames_complete(store, None if within is None else within.weights)
        if within is not None and not within.weights:
            raise UsageError(
                f"{within.name}, given as --within, has no documents", "check it with askback search"
            )
        self.origin = Origin(store, options, within, document_count(store))
        self.documents = self.origin.documents if within is None else len(within.weights)
        # Of too many documents, each subset gets a `Study`, and `tasks` are those of the last.
        self.is_sampled = self.documents > documents_held(store)
        self._study: Study | None = None
        if not self.is_sampled:
            self.tasks = self._tasks_on(self._whole_index())

    @property
    def index(self) -> CorpusIndex:
        return self.tasks.index

    def describe(self, subset: Subset, save: str | None = None, overwrite: bool = False) -> Description:
        subset = self.confined(subset)
        if save is not None:
            sets.check_free(self.store, save, subset.weights, overwrite)
        task = self.task(subset)
        writes: list[Write] = []
        if self.options.method == "best":
            description = self._best(task, subset)
        else:
            methods = PaperMethods(self.store, self.tasks, task, self.texts)
            found = methods.cover() if self.options.method == "cover" else methods.tree()
            description = self._measured(found.query, subset)
            self._add_contributions(description, task, subset)
            writes = found.saving(save) if save is not None else []
        if save is not None:
            self._save(save, subset, description, writes, overwrite)
        return with_details(description, partial(Dossier, self.origin, subset))

    def measure(self, query: Query, subset: Subset) -> Description:
        """Of a query that was not searched for, so with nothing `expected`."""
        subset = self.confined(subset)
        given = replace(self._measured(query, subset), method="given")
        return with_details(given, partial(Dossier, self.origin, subset))

    def task(self, subset: Subset) -> Task:
        if self.is_sampled:
            self._study = Study(self.store, subset, self.within, self.options)
            if self.options.method == "best":
                self._study.add_lookalikes(self._task(subset, "words"))
        return self._task(subset)

    def fit(self, query: Query, subset: Subset) -> Fit:
        return Fit.of(self._inside(search(self.store, query).ids), subset.weights)

    def _whole_index(self) -> CorpusIndex:
        corpus = self.origin.documents
        is_small_part = corpus > _QUICKLY_INDEXED and self.documents * 10 < corpus
        if self.within and (is_small_part or is_large(self.store)):
            return CorpusIndex.of_part(self.store, frozenset(self.within.weights))
        return CorpusIndex.of(self.store)

    def _tasks_on(self, index: CorpusIndex, options: Options | None = None) -> Tasks:
        universe = np.arange(len(index.ids)) if self.within is None else index.rows(self.within.weights)
        return Tasks(index, options or self.options, universe, self.definition)

    def _task(self, subset: Subset, using: str | None = None) -> Task:
        if self._study:
            self.tasks = self._tasks_on(self._study.index(), Options(using=using) if using else None)
        weights = np.zeros(len(self.index.ids))
        known = {
            self.index.row_of[id]: weight for id, weight in subset.weights.items() if id in self.index.row_of
        }
        weights[list(known)] = list(known.values())
        return self.tasks.task(weights)

    def confined(self, subset: Subset) -> Subset:
        if not subset.weights:
            raise UsageError(
                f"{subset.name} has no documents to describe",
                "; ".join(subset.notes) or "check it with askback search",
            )
        where = self.within.name if self.within else "the corpus"
        if self.within and (outside := [id for id in subset.weights if id not in self.within.weights]):
            lacking = f"{where} lacks {counted(len(outside), 'document')} of {subset.name}: {listed(outside)}"
            if len(outside) == len(subset.weights):
                raise UsageError(lacking, "give a --within that holds the subset")
            weights = {id: weight for id, weight in subset.weights.items() if id in self.within.weights}
            subset = replace(subset, weights=weights, notes=[*subset.notes, f"{lacking}; they are left out"])
        if len(subset.weights) >= self.documents and len(set(subset.weights.values())) == 1:
            raise UsageError(
                f"{subset.name} is the whole of {where}, so there is nothing to tell it from",
                "load other documents as a background, or describe a part",
            )
        return subset

    def _best(self, task: Task, subset: Subset) -> Description:
        study = self._study
        task, finding, fit, report, description = (
            self._studied(study, task, subset) if study else self._found(task, subset)
        )
        assert finding.formula is not None
        description.terms = report.terms(finding.formula)
        description.contributions = report.contributions(finding.formula)
        description.alternatives = [report.alternative(formula) for formula in frontier(task, finding)]
        held_out = finding.held_out
        if study:
            held_out = in_whole_corpus(held_out, fit, self.fit(description.query, subset))
            description.notes.append(
                f"the query was learned from {len(task.universe):,} of the documents, and measured on all"
            )
        description.expected = Expected.of(held_out) if held_out else None
        description.interrupted = finding.interrupted
        if finding.interrupted:
            description.notes.append("stopped early: this is the best query so far")
        elif description.expected is None:
            description.notes.append("one document is too few to tell how the query will do on new ones")
        reached = min(description.recall, description.expected.recall + 0.05 if description.expected else 1)
        if task.recall and reached < task.recall:
            description.notes.append(
                f"a recall of {task.recall:.0%} is not assured; more known documents or --terms would help"
            )
        if self.options.examples:
            description.notes.append("other hits are unjudged, so precision and F1 are lower bounds")
        return description

    def _found(self, task: Task, subset: Subset) -> _Found:
        finding = optimise(task, self.index.duplicate_groups)
        report = self._report(task, frontier(task, finding), subset)
        assert finding.formula is not None
        description = self._measured(report.query(finding.formula), subset)
        return _Found(task, finding, task.fit(finding.formula), report, description)

    def _studied(self, study: Study, task: Task, subset: Subset) -> _Found:
        """A query that is best in the study, and has no mistake outside it, is best in the corpus too."""
        best = last = self._found(task, subset)
        for _ in range(_FURTHER_ROUNDS):
            if last.finding.interrupted or not study.add_mistakes(last.description, last.fit.f1 == 1):
                break
            last = self._found(self._task(subset), subset)
            best = last if task.recall or last.description.f1 >= best.description.f1 else best
        return best

    def _report(self, task: Task, formulas: list[Formula], subset: Subset) -> Report:
        measure = cache(partial(self.fit, subset=subset)) if self.is_sampled else None
        return Report(task, self.index, formulas, self.texts, measure)

    def _inside(self, ids: list[str]) -> list[str]:
        return ids if self.within is None else [id for id in ids if id in self.within.weights]

    def _measured(self, query: Query, subset: Subset) -> Description:
        result = search(self.store, query)
        hits = self._inside(result.ids)
        fit, documents = Fit.of(hits, subset.weights), self.documents
        missed = in_order(list(subset.weights.keys() - hits))
        notes = [*subset.notes, *(self.within.notes if self.within else ())]
        if self.within and len(hits) < result.count:
            notes.append(
                f"the figures count within {self.within.name}; in the whole corpus, the query and its Cypher find {result.count:,}"
            )
        return Description(
            query=query,
            cypher=result.cypher,
            terms=list(dict.fromkeys(map(str, leaves(query)))),
            precision=fit.precision,
            recall=fit.recall,
            f1=fit.f1,
            pairwise_error=fit.pairwise_error(documents),
            hits=len(hits),
            found=len(subset.weights) - len(missed),
            size=len(subset.weights),
            documents=documents,
            goal=self.options.goal,
            method=self.options.method,
            examples=self.options.examples,
            expected=None,
            contributions=[],
            alternatives=[],
            missed=missed,
            extra=[id for id in hits if id not in subset.weights],
            unknown=subset.unknown,
            notes=notes,
        )

    def _add_contributions(self, description: Description, task: Task, subset: Subset) -> None:
        if sum(1 for _ in leaves(description.query)) <= MOST_CONTRIBUTIONS:
            given = replace(self.options, method="best", terms=None, ban=(), from_=description.query)
            task = Tasks(self.index, given, task.universe, Definition()).task(task.weights)
            assert task.start is not None
            description.contributions = self._report(task, [task.start], subset).contributions(task.start)

    def texts(self, ids: list[str]) -> Mapping[str, tuple[str, str]]:
        return {row["id"]: (row["title"], row["text"]) for row in self.store.read("documents.texts", ids=ids)}

    def _save(
        self, name: str, subset: Subset, description: Description, writes: list[Write], overwrite: bool
    ) -> None:
        figures: dict[str, Any] = {"precision": description.precision, "recall": description.recall}
        query = {
            "name": name,
            "text": str(description.query),
            "within": self.within.ids if self.within else None,
        }
        with self.store.writing():
            sets.check_free(self.store, name, subset.weights, overwrite)
            self.store.write(
                *sets.saving(name, subset.weights, subset.definition),
                ("sets.add_description", query | figures),
                *writes,
            )
