"""A query against a subset. The figures come from running its Cypher, and are saved with it."""

from dataclasses import replace
from functools import partial
from typing import Any

from askback.errors import UsageError
from askback.problems import sets
from askback.problems.describe.dossier import Dossier, Origin
from askback.problems.describe.options import Options
from askback.problems.describe.result import Description
from askback.problems.drawing import with_details
from askback.problems.measures import Fit
from askback.problems.scale import document_count
from askback.problems.search import in_order, search
from askback.problems.subsets import Subset
from askback.problems.wording import counted, listed
from askback.store import Store, Write
from askback_grammar.tree import Query, leaves


class Measurer:
    """Counts among so many `documents`: those `within` a subset, or else all."""

    def __init__(self, store: Store, options: Options, within: Subset | None) -> None:
        self.store, self.options, self.within = store, options, within
        if within is not None and not within.weights:
            raise UsageError(
                f"{within.name}, given as --within, has no documents", "check it with askback search"
            )
        self.origin = Origin(store, options, within, document_count(store))
        self.documents = self.origin.documents if within is None else len(within.weights)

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

    def measure(self, query: Query, subset: Subset) -> Description:
        """Of a query that was not searched for, so with nothing `expected`."""
        subset = self.confined(subset)
        given = replace(self._measured(query, subset), method="given")
        return self._with_dossier(given, subset)

    def fit(self, query: Query, subset: Subset) -> Fit:
        return Fit.of(self._inside(search(self.store, query).ids), subset.weights)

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

    def _with_dossier(self, description: Description, subset: Subset) -> Description:
        return with_details(description, partial(Dossier, self.origin, subset))

    def _inside(self, ids: list[str]) -> list[str]:
        return ids if self.within is None else [id for id in ids if id in self.within.weights]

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
