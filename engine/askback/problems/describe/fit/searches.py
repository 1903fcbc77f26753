"""The search goal: reach a recall on new documents with the fewest hits."""

import numpy as np

from askback.problems.compiled import Array
from askback.problems.describe.fit.board import Board
from askback.problems.describe.fit.concept_groups import CANDIDATES, GroupBuilder
from askback.problems.describe.fit.finding import Finding
from askback.problems.describe.fit.formula import Formula
from askback.problems.describe.fit.relevance import board_association
from askback.problems.describe.fit.task import Task
from askback.problems.describe.fit.validation import Folds
from askback.progress import each

# What a miss costs, in needless hits, as a multiple of the outsiders for each member.
_PRICES = np.geomspace(0.02, 300, 16)
_MORE_MISSES_IN_A_FOLD = 1.2


def find_search(task: Task, folds: Folds, finding: Finding) -> None:
    """Build queries from narrow to broad, and let cross-validation say how broad is enough."""
    assert task.recall
    ladder = _ladder(task, task.board)
    reaching = [
        formula for formula in ladder if formula is not None and task.fit(formula).recall >= task.recall
    ]
    finding.alternatives = [formula for formula in ladder if formula is not None]
    finding.formula = next(iter(reaching or finding.alternatives[::-1]), None)
    if not folds or finding.formula is None:
        return
    fits = [
        [fold.score(formula) for formula in _ladder(task, task.board.among(fold.learning))]
        for fold in each("Testing on held-out documents", folds, "folds")
    ]
    found = np.array([[fit.found for fit in rungs] for rungs in fits])
    sizes = np.array([rungs[0].size for rungs in fits])
    chosen = _rung(found.sum(axis=0), sizes.sum(), task.recall)
    # Never one that misses more of the known documents than was allowed.
    finding.formula = next(
        (formula for formula in ladder[chosen:] if formula in reaching), finding.alternatives[-1]
    )
    # Each fold is scored on the rung that the other folds choose, or the estimate would flatter.
    others = [
        _rung(found.sum(axis=0) - found[fold], sizes.sum() - sizes[fold], task.recall)
        for fold in range(len(fits))
    ]
    finding.held_out = [rungs[rung] for rungs, rung in zip(fits, others, strict=True)]


def _ladder(task: Task, board: Board) -> list[Formula | None]:
    strongest = np.argsort(-board_association(board), kind="stable")[:CANDIDATES]
    needed = np.isin(board.terms, task.kept) | (task.negation & (board.totals[0] == 0))
    board = board.narrowed(np.union1d(strongest, np.flatnonzero(needed)))
    builder = GroupBuilder(task, board)
    scale = (board.documents - board.size) / board.size
    formulas = (builder.build(max(price * scale, 0.3)) for price in _PRICES)
    return [None if formula is None else board.in_terms(formula) for formula in formulas]


def _rung(found: Array, size: float, recall: float) -> int:
    """The first rung whose held-out recall is enough. Few documents prove little, and call for broader ones."""
    smoothed = np.convolve(np.pad(found, 1, mode="edge"), [0.25, 0.5, 0.25], "valid")
    # The final query learns from more documents than a fold's did, and misses fewer.
    needed = size * (1 - _MORE_MISSES_IN_A_FOLD * (1 - recall))
    enough = np.flatnonzero(smoothed >= min(needed, smoothed.max()) - 1e-9)
    unproven = max(0, round(np.log2(recall / (1 - recall + 1e-3) / (size + 1))))
    return min(int(enough[0]) + unproven, len(found) - 1)
