"""Improves the user's own query with the fewest edits."""

import numpy as np

from askback.problems.describe.fit.beam import Beam, Scored
from askback.problems.describe.fit.board import Board
from askback.problems.describe.fit.finding import Finding
from askback.problems.describe.fit.formula import Formula, length_of
from askback.problems.describe.fit.labels import rules_for
from askback.problems.describe.fit.relevance import label_costs
from askback.problems.describe.fit.task import Task
from askback.problems.describe.fit.validation import Folds
from askback.problems.describe.index.terms import Kind

MOST_EDITS = 8
_WIDTH = 3
_LEAST_GAIN = 0.005  # in the F measure, for each edit


def find_revision(task: Task, folds: Folds, finding: Finding) -> None:
    finding.formula = task.start
    finding.alternatives, finding.formula = _revise(task, task.board)
    finding.held_out = [fold.score(_revise(task, task.board.among(fold.learning))[1]) for fold in folds]


def _revise(task: Task, board: Board) -> tuple[list[Formula], Formula]:
    """The best query after each number of edits, and the one at which edits stop paying."""
    assert task.start is not None
    kinds = task.terms.kinds[board.terms]
    costs = label_costs(board, kinds, task.negation)
    costs[:, :, kinds == Kind.GIVEN] = 0  # dropping one of the user's terms is an edit, and no saving
    # For a recall, a miss weighs as much as the hits that a reviewer would screen to find it.
    weight = (
        1.0 if task.recall is None else max(1.0, (board.documents / board.size) ** 0.5) / (1.01 - task.recall)
    )
    beam = Beam(board, rules_for(task, board, costs, weight), _WIDTH)
    front = [beam.seed(board.in_columns(task.start))]
    path, seen = front.copy(), {front[0].formula}
    for _ in range(MOST_EDITS):
        nearby = (
            other
            for scored in front
            for other, _ in beam.neighbours(scored, length_of(scored.formula), all_of_them=True)
        )
        fresh = {scored.formula: scored for scored in nearby if scored.formula not in seen}
        front = sorted(fresh.values(), key=lambda scored: -scored.score)[:_WIDTH]
        seen.update(fresh)
        path += front[:1]
    chosen = _chosen(path, weight, (task.recall or 0) * board.size)
    return [board.in_terms(scored.formula) for scored in path], board.in_terms(chosen.formula)


def _chosen(path: list[Scored], weight: float, needed: float) -> Scored:
    worth = np.array([(1 + weight) * scored.score - _LEAST_GAIN * edits for edits, scored in enumerate(path)])
    reaching = np.array([scored.found >= needed for scored in path])
    return path[int(np.argmax(worth + reaching))]
