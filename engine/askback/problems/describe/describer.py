"""Searches for the query of a subset: in an index of all documents or, where they are too many, in a study."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from askback.problems import sets
from askback.problems.compiled import Array
from askback.problems.definition import Definition
from askback.problems.describe.fit.finding import Finding
from askback.problems.describe.fit.formula import Formula
from askback.problems.describe.fit.task import Task
from askback.problems.describe.index.analysed_terms import check_frames_complete
from askback.problems.describe.index.corpus_index import CorpusIndex
from askback.problems.describe.measuring import Measurer
from askback.problems.describe.optimiser import frontier, optimise
from askback.problems.describe.options import Options
from askback.problems.describe.paper import PaperMethods
from askback.problems.describe.report import MOST_CONTRIBUTIONS, Report
from askback.problems.describe.result import Description, Expected
from askback.problems.describe.spelling import stored_texts
from askback.problems.describe.study import Study, in_whole_corpus
from askback.problems.describe.tasks import Tasks
from askback.problems.measures import Fit
from askback.problems.resolve.resolver import check_links_complete
from askback.problems.scale import documents_held, is_large
from askback.problems.subsets import Subset
from askback.store import Store, Write
from askback_grammar.tree import leaves

_QUICKLY_INDEXED = 20_000
_FURTHER_ROUNDS = 3


class _Found(NamedTuple):
    """`fit` is that in the index, and the `description` has that in the store."""

    task: Task
    finding: Finding
    alternatives: list[Formula]
    fit: Fit
    report: Report
    description: Description


class Describer(Measurer):
    """Describes subsets that share their options, their universe and what defined them."""

    def __init__(self, store: Store, options: Options, within: Subset | None, definition: Definition) -> None:
        check_links_complete(store.state())
        if "frames" in options.sources:
            check_frames_complete(store, None if within is None else within.weights)
        super().__init__(store, options, within)
        self.definition = definition
        self.texts = stored_texts(store)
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
            self._add_contributions(description, task, subset, methods.rows)
            writes = found.saving(save) if save is not None else []
        if save is not None:
            self._save(save, subset, description, writes, overwrite)
        return self._with_dossier(description, subset)

    def task(self, subset: Subset) -> Task:
        if self.is_sampled:
            self._study = Study(self.store, subset, self.within, self.options)
            if self.options.method == "best":
                self._study.add_lookalikes(self._task(subset, "words"))
        return self._task(subset)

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

    def _best(self, task: Task, subset: Subset) -> Description:
        study = self._study
        task, finding, alternatives, fit, report, description = (
            self._studied(study, task, subset) if study else self._found(task, subset)
        )
        assert finding.formula is not None
        description.terms = report.terms(finding.formula)
        description.contributions = report.contributions(finding.formula)
        description.alternatives = [report.alternative(formula) for formula in alternatives]
        held_out = finding.held_out
        if study:
            held_out = in_whole_corpus(held_out, fit, report.fit(finding.formula))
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
        alternatives = frontier(task, finding)
        report = self._report(task, alternatives, subset)
        assert finding.formula is not None
        description = self._measured(report.query(finding.formula), subset)
        return _Found(task, finding, alternatives, task.fit(finding.formula), report, description)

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

    def _add_contributions(
        self, description: Description, task: Task, subset: Subset, rows: Mapping[str, Array]
    ) -> None:
        if sum(1 for _ in leaves(description.query)) <= MOST_CONTRIBUTIONS:
            given = replace(self.options, method="best", terms=None, ban=(), from_=description.query)
            task = Tasks(self.index, given, task.universe, Definition(), rows).task(task.weights)
            assert task.start is not None
            description.contributions = self._report(task, [task.start], subset).contributions(task.start)
