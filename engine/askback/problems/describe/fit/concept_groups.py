"""Queries in the shape that librarians write: OR-groups joined by AND.

A term that catches a few known documents may do so by chance. So each catch counts only with some
probability, and a document that several terms catch is safer than one that hangs on a single term.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from askback.problems.compiled import Array
from askback.problems.describe.fit.board import WEIGHT_STEPS, Board, unpacked
from askback.problems.describe.fit.formula import AND, OR, Formula, join
from askback.problems.describe.fit.task import Task
from askback.problems.describe.index.terms import Kind
from askback.progress import checkpoint

CANDIDATES = 500
_MOST_GROUPS = 4
_MOST_EXCLUSIONS = 3
_COMMON = 5  # documents
_BRITTLE = (Kind.PAIR, Kind.LONG_PHRASE, Kind.FORM, Kind.TITLE_FORM)
_LEAST_GAIN = 0.0012  # as a share of the subset: a term that adds less is not worth reading
_UNINDEXED_SHARE = 0.15  # of new papers have no tags yet


class _Group(NamedTuple):
    columns: tuple[int, ...]
    hits: Array
    risk: Array  # for each document of the subset, the chance that one like it would be missed


class GroupBuilder:
    """Minimises needless hits + `price` × expected misses."""

    def __init__(self, task: Task, board: Board) -> None:
        self.task = task
        self.board = board
        self.terms = board.terms.tolist()
        self.is_tag = (task.terms.kinds[board.terms] == Kind.TAG).tolist()
        head = np.flatnonzero(board.steps)
        members = unpacked(board.active[head])
        self.weights = np.repeat(board.steps[head], 64)[members] / WEIGHT_STEPS
        has = unpacked(board.bits[head].T).reshape(len(self.terms), -1)[:, members]
        self.catches = (has * self._reliability()[:, None]).astype(np.float32)
        self.outside = np.where(board.steps == 0, board.active, np.uint64(0))

    def _reliability(self) -> Array:
        """The share of each term's catches that is left when those that luck explains are taken off."""
        board, kinds = self.board, self.task.terms.kinds[self.board.terms]
        found = np.maximum(board.totals[0] / WEIGHT_STEPS, 1e-6)
        spread = np.sqrt(found * (1 - found / board.size).clip(0))
        luck = (1 + 1.25 * spread) * min(1, board.size / 6) * np.where(np.isin(kinds, _BRITTLE), 1.25, 1)
        return (1 - luck / found).clip(0.02, 0.98) * np.where(self.is_tag, 1 - _UNINDEXED_SHARE, 1)

    def build(self, price: float) -> Formula | None:
        """A formula of the board's columns."""
        groups: list[_Group] = []
        loss = np.inf
        while len(groups) < _MOST_GROUPS:
            checkpoint()
            extended = self._improved(groups, price)
            if extended is None or self._loss(extended, price) >= loss:
                break
            groups, loss = extended, self._loss(extended, price)
        if not groups:
            return None
        for column in map(self.terms.index, self.task.kept):
            groups = self._with_kept(groups, column, price)
        wanted = [join(OR, (2 * column for column in group.columns)) for group in groups]
        return join(AND, [*wanted, *self._exclusions(groups, price)])

    def _improved(self, groups: list[_Group], price: float) -> list[_Group] | None:
        """Add a group, then rebuild each one in the light of the rest."""
        new = self._group(groups, price)
        if new is None:
            return None
        groups = [*groups, new]
        for index in range(len(groups)) if len(groups) > 1 else ():
            others = groups[:index] + groups[index + 1 :]
            rebuilt = self._group(others, price)
            if rebuilt and self._loss([*others, rebuilt], price) < self._loss(groups, price):
                groups[index] = rebuilt
        return groups

    def _state(self, groups: list[_Group]) -> tuple[Array, Array]:
        """The needless hits of `groups`, and the weight with which they are expected to find each member."""
        hits, safe = self.outside, self.weights
        for group in groups:
            hits, safe = hits & group.hits, safe * (1 - group.risk)
        return hits, safe

    def _loss(self, groups: list[_Group], price: float) -> float:
        hits, safe = self._state(groups)
        reading = self._term_cost(price) * sum(len(group.columns) for group in groups)
        return float(np.bitwise_count(hits).sum() + price * (self.board.size - safe.sum()) + reading)

    def _term_cost(self, price: float) -> float:
        return _LEAST_GAIN * min(price * self.board.size, self.board.documents)

    def _group(self, others: list[_Group], price: float) -> _Group | None:
        """Add the term with the best ratio of catches to needless hits, while that pays."""
        open_hits, safe = self._state(others)
        used = [column for group in others for column in group.columns]
        room = (
            self.task.longest - len(used) - sum(self.terms.index(term) not in used for term in self.task.kept)
        )
        group = _Group((), np.zeros_like(open_hits), np.ones(len(safe)))
        needless = self.board.counts(open_hits)[1]
        barred = np.zeros(len(self.terms), bool)
        barred[used] = True
        while len(group.columns) < max(room, not others):
            gain = self.catches @ (safe * group.risk).astype(np.float32)
            # With little room left, a term must take on its share of what is still missing.
            cost = (
                self._term_cost(price)
                + price * float(safe @ group.risk) / (room - len(group.columns) + 1) * 0.06
            )
            pays = price * gain > needless + self._term_cost(price) if group.columns else True
            ratio = np.where(pays & ~barred, gain / (needless + cost), -1)
            while ratio[column := int(ratio.argmax())] > 0 and not self._may_join(column, group, used):
                barred[column], ratio[column] = True, -1
            if ratio[column] <= 0:
                break
            barred[column] = True
            needless -= self.board.counts(open_hits & ~group.hits & self.board.bits[:, column])[1]
            group = self._extended(group, column)
        return self._pruned(others, group, price) if group.columns else None

    def _may_join(self, column: int, group: _Group, used: list[int]) -> bool:
        term, others = self.terms[column], (*used, *group.columns)
        return not self._is_inside(column, group.columns) and not any(
            self.task.clash(term, self.terms[other]) for other in others
        )

    def _extended(self, group: _Group, column: int) -> _Group:
        return _Group(
            (*group.columns, column),
            group.hits | self.board.bits[:, column],
            group.risk * (1 - self.catches[column]),
        )

    def _pruned(self, others: list[_Group], group: _Group, price: float) -> _Group:
        """Drop early terms that later ones have made needless."""
        loss = self._loss([*others, group], price)
        for column in group.columns:
            rest = [other for other in group.columns if other != column]
            hits = np.bitwise_or.reduce(self.board.bits[:, rest], axis=1)
            smaller = _Group(tuple(rest), hits, group.risk / (1 - self.catches[column]))
            smaller_loss = self._loss([*others, smaller], price)
            if rest and (smaller_loss < loss or self._is_inside(column, rest)):
                group, loss = smaller, smaller_loss
        return group

    def _is_inside(self, column: int, others: Sequence[int]) -> bool:
        """A common term that never occurs without the others is no insurance against their failing.

        Tags and words do insure each other: papers lack tags until they are indexed, and some lack abstracts.
        """
        if self.board.totals[1, column] < _COMMON:
            return False
        alike = [other for other in others if self.is_tag[other] == self.is_tag[column]]
        hits = np.bitwise_or.reduce(self.board.bits[:, alike], axis=1)
        return not (self.board.bits[:, column] & self.board.active & ~hits).any()

    def _with_kept(self, groups: list[_Group], column: int, price: float) -> list[_Group]:
        if any(column in group.columns for group in groups):
            return groups
        options = [
            [*groups[:index], self._extended(group, column), *groups[index + 1 :]]
            for index, group in enumerate(groups)
        ]
        return min(options, key=lambda option: self._loss(option, price))

    def _exclusions(self, groups: list[_Group], price: float) -> list[int]:
        """Terms that no member has. Each is still expected to cost one of a new sample's members."""
        hits, _ = self._state(groups)
        room = self.task.longest - sum(len(group.columns) for group in groups)
        excluded: list[int] = []
        while self.task.negation and len(excluded) < min(room, _MOST_EXCLUSIONS):
            saved = np.where(self.board.totals[0] == 0, self.board.counts(hits)[1], 0)
            if saved.max() <= price:
                break
            excluded.append(2 * int(saved.argmax()) + 1)
            hits = hits & ~self.board.bits[:, saved.argmax()]
        return excluded
