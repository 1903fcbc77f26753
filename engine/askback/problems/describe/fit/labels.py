"""The label goal: few terms, and the best F1 on new documents."""

import numpy as np

from askback.problems.compiled import Array
from askback.problems.describe.fit.beam import Beam, Rules
from askback.problems.describe.fit.board import Board, unpacked
from askback.problems.describe.fit.finding import Finding
from askback.problems.describe.fit.formula import AND, OR, Formula, join, length_of, literals
from askback.problems.describe.fit.recovery import is_promising, recover
from askback.problems.describe.fit.relevance import exact_costs, label_costs
from askback.problems.describe.fit.shortest import LONGEST, ShortestExact
from askback.problems.describe.fit.task import Task
from askback.problems.describe.fit.validation import Folds
from askback.problems.measures import Fit
from askback.progress import each

_WIDTH = 3
_SPARE_TERMS = 2
_WORTH_A_HARDER_SEARCH = 0.65  # F1
_MOST_PLAIN_TERMS = 8000
# Recall falls more than precision does on new documents.
_RECALL_WEIGHT = 1.2


def find_label(task: Task, folds: Folds, finding: Finding) -> None:
    search = _LabelSearch(task)
    beam = search.beam(task.board)
    try:
        _run(beam)
    finally:
        finding.formula = _leader(beam)
    if finding.formula is None:
        return
    ordinary = finding.formula
    exact = search.exact(ordinary, None)
    if exact is None:
        beam.run(patience=task.longest, expansions=12 * task.longest)  # for the longer alternatives
    else:
        finding.formula = exact
    finding.alternatives = [task.board.in_terms(leader.formula) for leader in beam.leaders()]
    usual, harder = [], []
    for fold in each("Testing on held-out documents", folds, "folds"):
        beam = search.beam(task.board.among(fold.learning))
        _run(beam)
        formula = _leader(beam)
        usual.append(fold.score(formula))
        found = None if exact is None or formula is None else search.exact(formula, fold.learning)
        harder.append(usual[-1] if found is None else fold.score(found))
    # A short exact query always stands. A longer one must not do worse on the documents held out.
    if exact is not None and length_of(exact) > LONGEST and _mistakes(harder) > _mistakes(usual):
        finding.formula, harder = ordinary, usual
        finding.alternatives.append(exact)
    finding.held_out = harder


def quick_label(task: Task) -> Formula | None:
    """The ordinary search alone, without folds, alternatives or the harder search for an exact query."""
    if not task.within[task.allowed].any():
        return None
    beam = _LabelSearch(task).beam(task.board)
    _run(beam)
    return _leader(beam)


def _run(beam: Beam) -> None:
    """The answer and each fold get the same effort, or `expected` would be of another search."""
    beam.run(patience=2, expansions=40 * (beam.rules.terms + beam.spare))


def _mistakes(fits: list[Fit]) -> float:
    return sum(fit.hits + fit.size - 2 * fit.found for fit in fits)


def rules_for(task: Task, board: Board, costs: Array, recall_weight: float) -> Rules:
    terms = board.terms.tolist()
    kept = frozenset(terms.index(term) for term in task.kept)
    return Rules(
        task.longest, costs, kept, lambda one, other: task.clash(terms[one], terms[other]), recall_weight
    )


def _leader(beam: Beam) -> Formula | None:
    best = beam.best()
    return beam.board.in_terms(best.formula) if best else None


class _LabelSearch:
    def __init__(self, task: Task) -> None:
        self.task = task
        self._wide: Board | None = None

    def beam(self, board: Board) -> Beam:
        costs = label_costs(board, self.task.terms.kinds[board.terms], self.task.negation)
        beam = Beam(board, rules_for(self.task, board, costs, _RECALL_WEIGHT), _WIDTH, _SPARE_TERMS)
        if not beam.rules.kept:
            beam.seed_single_terms()
            return beam
        starts: list[Formula] = [2 * min(beam.rules.kept)]
        for column in sorted(beam.rules.kept)[1:]:
            options = [join(operator, [start, 2 * column]) for start in starts for operator in (AND, OR)]
            starts = sorted(options, key=lambda option: -board.fit(option).f1)[:_WIDTH]
        for start in starts:
            beam.seed(start)
        return beam

    def exact(self, ordinary: Formula, learning: Array | None) -> Formula | None:
        """An exact query for the documents `learning`, or for all, where one is short or telling enough."""
        task = self.task
        if task.is_ranked:
            return None
        learner = task.board if learning is None else task.board.among(learning)
        fit = learner.fit(learner.in_columns(ordinary))
        found = ordinary if fit.f1 == 1 else None
        if not task.kept:
            longest = min(task.longest, LONGEST if found is None else length_of(found) - 1)
            if (shortest := self._shortest(learner, longest)) is not None:
                return shortest
        hopeless = learning is None and fit.f1 < _WORTH_A_HARDER_SEARCH and not is_promising(fit)
        if hopeless or (found is not None and length_of(found) <= LONGEST + 1):
            return found
        board = self._wide_board([literal >> 1 for literal in literals(ordinary)])
        board = board if learning is None else board.among(learning)
        rules = rules_for(task, board, exact_costs(board, task.terms.kinds[board.terms], task.negation), 1.0)
        recovered = recover(board, rules, board.in_columns(ordinary))
        return found if recovered is None else board.in_terms(recovered)

    def _wide_board(self, needed: list[int]) -> Board:
        """A term that helps late looks useless early, so this has every common term."""
        if self._wide is None or not np.isin(needed, self._wide.terms).all():
            task, (found, hits) = self.task, self.task.board.totals
            promising = task.board.terms[np.argsort(-found / (hits + task.board.size), kind="stable")[:100]]
            self._wide = task.board_of(task.plain_terms[:_MOST_PLAIN_TERMS], promising, np.array(needed))
        return self._wide

    def _shortest(self, board: Board, longest: int) -> Formula | None:
        task = self.task
        rows = np.sort(board.rows[unpacked(board.active)])
        inside, outside = rows[task.weights[rows] > 0], rows[task.weights[rows] == 0]
        within, everywhere = task.within, task.frequencies
        if len(rows) < len(task.universe):
            within = task.terms.tally(inside)
            everywhere = everywhere - task.terms.tally(np.setdiff1d(task.universe, rows, assume_unique=True))
        search = ShortestExact(task.terms, task.allowed, task.negation, task.clash)
        return search.find(inside, outside, (within, everywhere - within), longest)
