"""How strongly a term goes with the subset, and what it must gain to earn a place in a label.

The constants were fitted on other topics than those that the benchmark scores.
"""

from typing import Any

import numpy as np

from askback.problems.compiled import Array
from askback.problems.describe.fit.board import WEIGHT_STEPS, Board
from askback.problems.describe.index.terms import Kind

FORBIDDEN = 1e9  # as a cost

_KIND_COSTS = {
    Kind.WORD: 1.3,
    Kind.PAIR: 1.31,
    Kind.LONG_PHRASE: 1.8,
    Kind.WILDCARD: 2.0,
    Kind.FORM: 1.6,
    Kind.TITLE_WORD: 1.45,
    Kind.TITLE_WILDCARD: 2.4,
    Kind.TITLE_FORM: 1.9,
    Kind.ENTITY: 1.4,
    Kind.TAG: 1.2,
    Kind.FIELD: 1.5,
    Kind.FRAME: 1.4,
    Kind.GIVEN: 1.0,
}
_KIND_COST = np.array([_KIND_COSTS[kind] for kind in Kind])
_LEAST_GAIN = np.array(
    [[0.002], [0.008]]
)  # in F1, plain and negated: a term that adds less is not worth reading


def association(found: Array, hits: Array, size: float, documents: int) -> Array:
    """Half the G statistic of each term against the subset; negative where the term shuns it."""
    cells: list[Any] = [found, hits - found, size - found, documents - size - hits + found]
    margins: list[Any] = [hits, documents - hits, size, documents - size]
    strength = sum(map(_entropy_term, cells)) - sum(map(_entropy_term, margins)) + _entropy_term(documents)
    return np.where(found * documents > hits * size, strength, -strength)


def _entropy_term(count: Array | float) -> Array:
    return np.asarray(count * np.log(np.maximum(count, 1e-9)))


def board_association(board: Board) -> Array:
    found, hits = board.totals
    return association(found / WEIGHT_STEPS, hits.astype(float), board.size, board.documents)


def label_costs(board: Board, kinds: Array, negation: bool) -> Array:
    """Among thousands of terms some fit by chance. The weaker a term's own evidence, the more it must gain."""
    cost = _KIND_COST[kinds] * (max(board.size, 10) / 80) ** -0.15
    # A small corpus has few terms to fit by chance, and a tiny subset little to pay with.
    cost *= min(1.0, board.documents / 1500) ** 0.35 * min(1.0, board.size / 12)
    doubt = ((1 + board_association(board).clip(0)) / 12) ** -0.45
    costs = np.full((2, 2, len(kinds)), FORBIDDEN)
    costs[0, 0] = 1.15 * cost * doubt
    costs[1, 0] = 0.7 * cost * doubt
    if negation:
        costs[1, 1] = 2 * cost
    costs += _LEAST_GAIN * board.size
    costs[:, 1, kinds == Kind.GIVEN] = _KIND_COSTS[Kind.GIVEN]
    return costs.astype(np.float32)


def exact_costs(board: Board, kinds: Array, negation: bool) -> Array:
    """Less than any one document is worth, and least for plain and common terms."""
    rare = board.totals[1] < board.documents / 200
    costs = np.tile(0.3 + 0.01 * kinds + 0.02 * rare, (2, 2, 1)).astype(np.float32)
    costs[:, 1] += 0.005 if negation else FORBIDDEN
    return costs
