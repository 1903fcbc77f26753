"""Conjunctive and disjunctive normal forms. sympy's own cannot be stopped when they explode."""

from askback_grammar.algebra.formulas import Atoms, Formula, gate, minimal
from askback_grammar.algebra.simplification import propagate
from askback_grammar.errors import QueryError
from askback_grammar.limits import MAX_TERMS
from askback_grammar.tree import Query

MAX_WORK = 50 * MAX_TERMS  # literals written on the way
Clause = frozenset[int]


def cnf(query: Query) -> Query:
    """An AND of ORs."""
    return _normal_form(query, conjunction=True)


def dnf(query: Query) -> Query:
    """An OR of ANDs."""
    return _normal_form(query, conjunction=False)


def _normal_form(query: Query, conjunction: bool) -> Query:
    atoms = Atoms()
    clauses = _Distribution(conjunction).clauses(propagate(atoms.formula(query), {}), False)
    ordered: list[list[int]] = [sorted(clause, key=abs) for clause in clauses]
    return atoms.query(gate(conjunction, [gate(not conjunction, clause) for clause in ordered]))


class _Distribution:
    def __init__(self, conjunction: bool) -> None:
        self.conjunction = conjunction
        self.work = 0

    def clauses(self, formula: Formula, negated: bool) -> list[Clause]:
        if isinstance(formula, int):
            return [frozenset([-formula if negated else formula])]
        negated ^= formula.negated
        parts = [self.clauses(part, negated) for part in formula.parts]
        if (formula.conjunction ^ negated) == self.conjunction:
            return self._reduced([clause for part in parts for clause in part])
        # Parts of one clause are merged at once, or a long list of words would take quadratic time.
        common = frozenset(literal for part in parts if len(part) == 1 for literal in part[0])
        product = self._reduced([common])
        for part in parts:
            if len(part) != 1:
                self.work += len(part) * sum(map(len, product)) + len(product) * sum(map(len, part))
                if self.work > MAX_WORK:
                    raise self._too_large()
                product = self._reduced([first | second for first in product for second in part])
        return product

    def _reduced(self, clauses: list[Clause]) -> list[Clause]:
        clauses = [clause for clause in clauses if not any(-literal in clause for literal in clause)]
        if sum(map(len, clauses)) > 4 * MAX_TERMS:
            raise self._too_large()
        clauses = [clauses[position] for position in minimal(clauses)]
        if sum(map(len, clauses)) > MAX_TERMS:
            raise self._too_large()
        return clauses

    def _too_large(self) -> QueryError:
        form = "conjunctive" if self.conjunction else "disjunctive"
        return QueryError(
            f"multiplied out into its {form} normal form, this query grows past {MAX_TERMS:,} terms",
            "simplify it instead, or take one part at a time",
            code="too-large",
        )
