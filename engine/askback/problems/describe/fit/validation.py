"""Cross-validation: the whole search runs again without each fifth of the documents, and is scored on it."""

from dataclasses import dataclass

import numpy as np

from askback.problems.compiled import Array
from askback.problems.describe.fit.board import Board, packed
from askback.problems.describe.fit.formula import Formula
from askback.problems.describe.fit.task import Task
from askback.problems.measures import Fit

FOLDS = 5


@dataclass(frozen=True)
class Fold:
    """`learning` is a bitmap on any board of the task. `held_out` are the other documents' rows."""

    task: Task
    learning: Array
    held_out: Array

    def score(self, formula: Formula | None) -> Fit:
        weights = self.task.weights[self.held_out]
        hits = np.zeros(len(weights), bool) if formula is None else self.task.hits(formula)[self.held_out]
        return Fit(float(weights[hits].sum()), int(hits.sum()), float(weights.sum()))


Folds = list[Fold]


def make_folds(task: Task, groups: Array) -> Folds:
    """Documents of one group share a fold, and the subset's groups are dealt out evenly."""
    subset_groups = np.unique(groups[task.inside])
    count = min(FOLDS, len(subset_groups))
    if count < 2:
        return []
    place = subset_groups.searchsorted(groups).clip(0, len(subset_groups) - 1)
    fold_of = (
        np.where(subset_groups[place] == groups, place, (groups >> np.uint64(40)).astype(np.int64)) % count
    )
    board: Board = task.board
    return [
        Fold(task, packed(fold_of[board.rows] != fold), task.universe[fold_of[task.universe] == fold])
        for fold in range(count)
    ]
