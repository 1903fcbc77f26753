"""A cluster's query: found by `describe` in the sample, and measured by running it."""

from collections.abc import Collection

import numpy as np

from askback.language.token_stream import Array
from askback.problems.cluster.sample import Sample
from askback.problems.definition import Definition
from askback.problems.describe.fit.labels import quick_label
from askback.problems.describe.options import Options
from askback.problems.describe.report import Report
from askback.problems.describe.spelling import stored_texts
from askback.problems.describe.tasks import Tasks
from askback.problems.resolve import resolve
from askback.problems.routing.sifting import read_each
from askback.problems.scale import document_count, is_large
from askback.problems.search import in_order, search
from askback_grammar.tree import Query

_FEW = 200  # to read one document in so many is quicker than to list a common word's hits


class Labeller:
    """Tells groups from the rest of the rows `among`."""

    def __init__(self, sample: Sample, among: Array, options: Options, definition: Definition) -> None:
        self.store, self.index = sample.store, sample.index
        self.tasks = Tasks(self.index, options, np.sort(among), definition)

    def query(self, rows: Array) -> Query | None:
        weights = np.zeros(len(self.index.ids))
        weights[rows] = 1
        task = self.tasks.task(weights)
        formula = quick_label(task)
        return (
            None
            if formula is None
            else Report(task, self.index, [formula], stored_texts(self.store)).query(formula)
        )

    def hits(self, query: Query | None, within: Collection[str]) -> list[str]:
        if query is None:
            return []
        if is_large(self.store) and len(within) * _FEW < document_count(self.store):
            return in_order(list(read_each(self.store, resolve(self.store, query).tree, set(within))))
        return [id for id in search(self.store, query).ids if id in within]
