"""Describes subsets of a stored corpus. The figures that it reports come from running the query's Cypher."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from askback.errors import UsageError
from askback.problems import sets
from askback.problems.definition import Definition
from askback.problems.describe.dossier import Dossier, Origin
from askback.problems.describe.fit.task import Task
from askback.problems.describe.index.analysed_terms import check_frames_complete
from askback.problems.describe.index.corpus_index import CorpusIndex
from askback.problems.describe.optimiser import frontier, optimise
from askback.problems.describe.options import Options
from askback.problems.describe.paper import PaperMethods
from askback.problems.describe.report import MOST_CONTRIBUTIONS, Report
from askback.problems.describe.result import Description, Expected
from askback.problems.describe.tasks import Tasks
from askback.problems.drawing import with_details
from askback.problems.measures import Fit
from askback.problems.resolve.resolver import check_links_complete
from askback.problems.search import in_order, search
from askback.problems.subsets import Subset
from askback.problems.wording import counted, listed
from askback.store import Store, Write
from askback_grammar.tree import Query, leaves


class Describer:
    """Describes subsets that share their options, their universe and what defined them."""

    def __init__(self, store: Store, options: Options, within: Subset | None, definition: Definition) -> None:
        self.store, self.options, self.within = store, options, within
        check_links_complete(store.state())
        if "frames" in options.sources:
            check_frames_complete(store, None if within is None else within.weights)
        self.index = CorpusIndex.of(store)
        if within is not None and not within.weights:
            raise UsageError(
                f"{within.name}, given as --within, has no documents", "check it with askback search"
            )
        universe = np.arange(len(self.index.ids)) if within is None else self.index.rows(within.weights)
        self.tasks = Tasks(self.index, options, universe, definition)
        self.origin = Origin(store, options, within, len(self.index.ids))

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
            self._add_contributions(description, task)
            writes = found.saving(save) if save is not None else []
        if save is not None:
            self._save(save, subset, description, writes, overwrite)
        return with_details(description, partial(Dossier, self.origin, subset))

    def measure(self, query: Query, subset: Subset) -> Description:
        """Of a query that was not searched for, so with nothing `expected`."""
        subset = self.confined(subset)
        return with_details(self._measured(query, subset), partial(Dossier, self.origin, subset))

    def task(self, subset: Subset) -> Task:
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
        if len(subset.weights) >= len(self.tasks.universe) and len(set(subset.weights.values())) == 1:
            raise UsageError(
                f"{subset.name} is the whole of {where}, so there is nothing to tell it from",
                "load other documents as a background, or describe a part",
            )
        return subset

    def _best(self, task: Task, subset: Subset) -> Description:
        finding = optimise(task, self.index.duplicate_groups)
        formulas = frontier(task, finding)
        assert finding.formula is not None
        report = Report(task, self.index, formulas, self.texts)
        description = self._measured(report.query(finding.formula), subset)
        description.terms = report.terms(finding.formula)
        description.contributions = report.contributions(finding.formula)
        description.alternatives = [report.alternative(formula) for formula in formulas]
        description.expected = Expected.of(finding.held_out) if finding.held_out else None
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

    def _measured(self, query: Query, subset: Subset) -> Description:
        result = search(self.store, query)
        hits = result.ids if self.within is None else [id for id in result.ids if id in self.within.weights]
        fit, documents = Fit.of(hits, subset.weights), len(self.tasks.universe)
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

    def _add_contributions(self, description: Description, task: Task) -> None:
        if sum(1 for _ in leaves(description.query)) <= MOST_CONTRIBUTIONS:
            given = replace(self.options, method="best", terms=None, ban=(), from_=description.query)
            task = Tasks(self.index, given, task.universe, Definition()).task(task.weights)
            assert task.start is not None
            description.contributions = Report(task, self.index, [task.start], self.texts).contributions(
                task.start
            )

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
