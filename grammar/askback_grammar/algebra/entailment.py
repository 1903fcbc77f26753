"""Whether one query implies another, decided by sympy's SAT solver."""

from sympy.logic.algorithms.dpll2 import SATSolver

from askback_grammar.algebra.formulas import FALSE, Atoms, Formula, gate, members, negate
from askback_grammar.algebra.simplification import propagate
from askback_grammar.errors import QueryError
from askback_grammar.tree import Query

MAX_STEPS = 30_000_000
STEPS_OF_A_GUESS = 300


def counterexample(first: Query, second: Query) -> dict[Query, bool] | None:
    """A truth value for each atom under which `first` holds and `second` does not, if there is one."""
    atoms = Atoms()
    holds, fails = atoms.formula(first), atoms.formula(second)
    formula = propagate(gate(True, [holds, negate(fails)]), {})
    if formula == FALSE:
        return None
    circuit = _Circuit(len(atoms.queries))
    for part in members(formula, True):
        circuit.clauses.append({circuit.literal(part)})
    model = circuit.solve()
    if model is None:
        return None
    return {atom: model.get(number, False) for number, atom in enumerate(atoms.queries, 1)}


def implies(first: Query, second: Query) -> bool:
    """Whether, in any corpus, `second` finds all that `first` finds."""
    return counterexample(first, second) is None


def equivalent(first: Query, second: Query) -> bool:
    return implies(first, second) and implies(second, first)


class _Circuit:
    """Tseitin's encoding: a variable for each gate keeps the clauses linear in the size of the query."""

    def __init__(self, atoms: int) -> None:
        self.variables = atoms
        self.clauses: list[set[int]] = []
        self._gates: dict[frozenset[int], int] = {}
        self._steps = 0

    def literal(self, formula: Formula) -> int:
        if isinstance(formula, int):
            return formula
        sign = 1 if formula.conjunction else -1  # an OR is the negated AND of negations
        inputs = frozenset(sign * self.literal(part) for part in formula.parts)
        if inputs not in self._gates:
            self.variables += 1
            output = self._gates[inputs] = self.variables
            self.clauses += [{-output, each} for each in inputs]
            self.clauses.append({output, *(-each for each in inputs)})
        return self._gates[inputs] * sign * (-1 if formula.negated else 1)

    def solve(self) -> dict[int, bool] | None:
        if not self.clauses:
            return {}
        numbers = range(1, self.variables + 1)
        solver = SATSolver(self.clauses, set(numbers), set(), list(numbers))
        widest_first = sorted(self._gates.items(), key=lambda entry: -len(entry[0]))
        gates = [(-output, frozenset(-each for each in inputs)) for inputs, output in widest_first]
        solver.heur_calculate = lambda: self._next_guess(gates, solver.var_settings)
        return next(solver._find_model(), None)

    def _next_guess(self, gates: list[tuple[int, frozenset[int]]], settled: set[int]) -> int:
        """A reason for the widest gate that is false without one; 0 once no gate needs any.

        The solver learns nothing from conflicts, and by its own order of guesses takes exponential time
        on long lists of groups.
        """
        for position, (is_false, reasons) in enumerate(gates):
            if is_false in settled and reasons.isdisjoint(settled):
                self._steps += position + len(reasons) + STEPS_OF_A_GUESS
                if self._steps > MAX_STEPS:
                    raise QueryError(
                        "these queries are too tangled to compare by logic alone",
                        "compare their hits in a corpus, or one part at a time",
                        code="too-large",
                    )
                return next(reason for reason in reasons if -reason not in settled)
        return 0
