"""A floating beam search: it keeps the best few queries of each length, and adds, swaps and drops terms."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from askback.problems.compiled import Array
from askback.problems.describe.fit.board import WEIGHT_STEPS, Board
from askback.problems.describe.fit.formula import AND, OR, Formula, Outline, join, length_of, matches_blank
from askback.problems.describe.fit.moves import DROP, SWAP, best_moves
from askback.problems.describe.fit.relevance import FORBIDDEN
from askback.progress import checkpoint


class Scored(NamedTuple):
    score: float
    formula: Formula
    found: float
    hits: float


@dataclass
class Rules:
    """What a query may look like. `costs[after AND, negated, column]` is in documents of the subset."""

    terms: int
    costs: Array
    kept: frozenset[int] = frozenset()  # columns that no edit may remove
    clash: Callable[[int, int], bool] = field(default=lambda one, other: False)  # two forms of one word
    recall_weight: float = 1.0  # β² of the F measure


class Beam:
    def __init__(self, board: Board, rules: Rules, width: int, spare: int = 0) -> None:
        """It may pass through queries with `spare` terms too many: dropping from those finds good short ones."""
        self.spare = spare
        self.board = board
        self.rules = rules
        self.width = width
        self.floor = rules.recall_weight * board.size
        self.levels: dict[int, list[Scored]] = defaultdict(list)
        self._expanded: set[Formula] = set()
        self._grown: set[Formula] = set()

    def leaders(self) -> list[Scored]:
        """The best query of each length that the rules allow."""
        return [
            level[0] for length, level in sorted(self.levels.items()) if level and length <= self.rules.terms
        ]

    def best(self) -> Scored | None:
        return max(self.leaders(), key=_score, default=None)

    def is_exact(self, scored: Scored) -> bool:
        return scored.found == scored.hits == self.board.size

    def seed(self, formula: Formula) -> Scored:
        fit = self.board.fit(formula)
        scored = self._scored(formula, fit.found, fit.hits)
        self.enter(scored, length_of(formula))
        return scored

    def _scored(self, formula: Formula, found: float, hits: float) -> Scored:
        return Scored((found - self._cost(formula, OR)) / (hits + self.floor), formula, found, hits)

    def _cost(self, formula: Formula, above: int) -> float:
        if isinstance(formula, int):
            return float(self.rules.costs.item(int(above == AND), formula & 1, formula >> 1))
        return sum(self._cost(part, formula[0]) for part in formula[1])

    def seed_single_terms(self) -> None:
        found, hits = self.board.totals
        scores = (found / WEIGHT_STEPS - self.rules.costs[0, 0]) / (hits + self.floor)
        usable = np.flatnonzero((found > 0) & (self.rules.costs[0, 0] < FORBIDDEN))
        for column in usable[np.argsort(-scores[usable], kind="stable")[: 3 * self.width]].tolist():
            self.enter(
                Scored(float(scores[column]), 2 * column, found[column] / WEIGHT_STEPS, float(hits[column])),
                1,
            )

    def run(self, patience: int, expansions: int) -> None:
        """Expand the shortest query not yet expanded, up to `patience` terms past the best one."""
        for _ in range(expansions):
            checkpoint()
            lengths = [length for length in sorted(self.levels) if self.levels[length]]
            exact = [length for length in lengths if self.is_exact(self.levels[length][0])]
            leading = max(lengths, key=lambda length: self.levels[length][0].score, default=0)
            longest = exact[0] if exact else leading + patience - 1
            waiting = (
                (scored, length)
                for length in lengths
                if length <= longest
                for scored in self.levels[length]
                if scored.formula not in self._expanded
            )
            if (chosen := next(waiting, None)) is None:
                return
            self._expanded.add(chosen[0].formula)
            for neighbour in self.neighbours(*chosen):
                self.enter(*neighbour)

    def grow(self, formula: Formula, steps: int) -> None:
        """Add the best terms to `formula`, however poor it is, and enter all that is met on the way."""
        current: Scored | None = self.seed(formula)
        for _ in range(steps):
            if current is None or current.formula in self._grown:
                return
            self._grown.add(current.formula)
            length = length_of(current.formula)
            nearby = list(self.neighbours(current, length, all_of_them=True))
            for neighbour in nearby:
                self.enter(*neighbour)
            current = max((scored for scored, other in nearby if other > length), key=_score, default=None)

    def enter(self, new: Scored, length: int) -> None:
        level = self.levels[length]
        # Queries with the same counts are nearly always spellings of one another, and would crowd the beam.
        twins = [old for old in level if (old.found, old.hits) == (new.found, new.hits)]
        if not twins or new.score > twins[0].score + 1e-7:
            level[:] = sorted([*(old for old in level if old not in twins), new], key=_score, reverse=True)[
                : self.width
            ]

    def neighbours(
        self, scored: Scored, length: int, all_of_them: bool = False
    ) -> Iterator[tuple[Scored, int]]:
        """The best queries one edit away; unless `all_of_them`, only those good enough for the beam."""
        board, rules, outline = self.board, self.rules, Outline(scored.formula)
        floors = {
            other: -1.0 if all_of_them else self._floor(other) for other in (length - 1, length, length + 1)
        }
        if length >= rules.terms + self.spare:
            floors[length + 1] = np.inf
        moves = best_moves(
            board.bits,
            board.steps,
            board.active,
            board.totals,
            np.array(outline.codes),
            np.array(outline.parents),
            rules.costs,
            self.floor,
            np.array([floors[length + 1], floors[length]]),
            4 * self.width + length,
        )
        columns = [code >> 1 for code in outline.codes if code >= 0]
        taken = dict.fromkeys(floors, 0)
        for score, *move, found, hits in moves[moves[:, 1] >= 0].tolist():
            node, edit, literal = map(int, move)
            new_length = length + (-1 if edit == DROP else 0 if edit == SWAP else 1)
            leaving = outline.codes[node] >> 1 if edit in (SWAP, DROP) else -1
            enough = edit != DROP and taken[new_length] >= 2 * self.width
            if enough or score <= floors[new_length] or leaving in rules.kept or not found:
                continue
            column = literal >> 1
            if edit != DROP and (
                column in columns or any(rules.clash(column, other) for other in columns if other != leaving)
            ):
                continue
            new = (
                None
                if edit == DROP
                else literal
                if edit == SWAP
                else join(edit, [outline.nodes[node], literal])
            )
            formula = outline.replacing(node, new)
            if not matches_blank(formula):
                taken[new_length] += 1
                yield self._scored(formula, found, hits), new_length

    def _floor(self, length: int) -> float:
        level = self.levels.get(length, [])
        return level[-1].score if len(level) == self.width else -1.0


def _score(scored: Scored) -> float:
    return scored.score
