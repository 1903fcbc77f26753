"""Shortens a query without changing its hits."""

from collections import Counter

import sympy
from sympy.logic.boolalg import Boolean, simplify_logic

from askback_grammar.algebra.formulas import (
    FALSE,
    TRUE,
    Atoms,
    Formula,
    Gate,
    gate,
    literals,
    members,
    minimal,
    negate,
)
from askback_grammar.limits import MAX_NESTING, Gauge
from askback_grammar.tree import Query

MAX_ATOMS_TO_MINIMIZE = 7  # sympy goes through the whole truth table
MAX_ROUNDS = 8


def simplify(query: Query) -> Query:
    """Never has more terms or characters than `query`, and keeps its order of terms where it can."""
    atoms = Atoms()
    propagated = propagate(atoms.formula(query), {})
    factored = _to_fixed_point(propagated)
    formulas = [propagated, factored, *map(_to_fixed_point, _minimized(factored))]
    gauge = Gauge()
    length = len(str(query))
    best, fewest = query, gauge.measure(query).terms + 1
    for candidate in map(atoms.query, formulas):
        size = gauge.measure(candidate)
        if size.terms < fewest and len(str(candidate)) <= length and size.nesting <= MAX_NESTING:
            best, fewest = candidate, size.terms
    return best


def _to_fixed_point(formula: Formula) -> Formula:
    for _ in range(MAX_ROUNDS):
        before, formula = formula, propagate(_factor(formula), {})
        if formula == before:
            break
    return formula


def propagate(formula: Formula, known: dict[Formula, Formula]) -> Formula:
    """Turn `a AND (a OR b) AND (NOT a OR c)` into `a AND c`: each part may assume what its siblings say."""
    if formula in known:
        return known[formula]
    if isinstance(formula, int):
        return formula
    conjunction, parts = formula.conjunction, list(formula.parts)
    neutral, assumed = Gate(conjunction, ()), []
    for position in sorted(range(len(parts)), key=lambda position: isinstance(parts[position], Gate)):
        part = parts[position] = propagate(parts[position], known)
        if part not in (TRUE, FALSE) and part not in known:
            known[part], known[negate(part)] = neutral, negate(neutral)
            assumed += [part, negate(part)]
    for part in assumed:
        del known[part]
    parts = list(members(gate(conjunction, parts), conjunction))
    kept = minimal([frozenset(members(part, not conjunction)) for part in parts])
    result = gate(conjunction, [parts[position] for position in kept])
    return negate(result) if formula.negated else result


def _factor(formula: Formula) -> Formula:
    """Turn `(a AND b) OR (a AND c)` into `a AND (b OR c)`."""
    if isinstance(formula, int):
        return formula
    outer, inner = formula.conjunction, not formula.conjunction
    rows = [members(_factor(part), inner) for part in formula.parts]
    frequency = Counter(member for row in rows for member in row)
    groups: dict[Formula | None, list[tuple[Formula, ...]]] = {}
    for row in rows:
        groups.setdefault(max(row, key=frequency.__getitem__, default=None), []).append(row)
    parts = []
    for group in groups.values():
        common = set(group[0]).intersection(*group[1:])
        rest = gate(outer, [gate(inner, [each for each in row if each not in common]) for row in group])
        # What differs takes the place of the first row's own terms.
        parts.append(gate(inner, [each if each in common else rest for each in group[0]]))
    result = gate(outer, parts)
    return negate(result) if formula.negated else result


def _minimized(formula: Formula) -> list[Formula]:
    """sympy's smallest normal forms, where some atom is repeated and there are few."""
    used = [abs(literal) for literal in literals(formula)]
    if len(set(used)) > MAX_ATOMS_TO_MINIMIZE or len(set(used)) == len(used):
        return []
    expression = _to_sympy(formula)
    return [_from_sympy(simplify_logic(expression, form, deep=False)) for form in ("dnf", "cnf")]


def _to_sympy(formula: Formula) -> Boolean:
    if isinstance(formula, int):
        symbol = sympy.Symbol(str(abs(formula)))
        return symbol if formula > 0 else ~symbol
    joined = (sympy.And if formula.conjunction else sympy.Or)(*map(_to_sympy, formula.parts))
    return ~joined if formula.negated else joined


def _from_sympy(expression: Boolean) -> Formula:
    if isinstance(expression, sympy.Symbol):
        return int(expression.name)
    if isinstance(expression, sympy.Not):
        return negate(_from_sympy(expression.args[0]))
    if not expression.args:
        return TRUE if expression else FALSE
    parts = sorted(map(_from_sympy, expression.args), key=lambda part: sorted(map(abs, literals(part))))
    return gate(isinstance(expression, sympy.And), parts)
