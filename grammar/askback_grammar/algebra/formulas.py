"""Queries as formulas over numbered atoms, which are quick to compare and to hash."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from askback_grammar.resolved import Values
from askback_grammar.tree import And, Not, Or, Query, all_of, any_of


class Gate(NamedTuple):
    """AND or OR, itself negated or not. Without parts, AND is true and OR is false."""

    conjunction: bool
    parts: tuple["Formula", ...]
    negated: bool = False


Formula = int | Gate  # 3 is the third atom, and -3 its negation
TRUE, FALSE = Gate(True, ()), Gate(False, ())
Member = TypeVar("Member")


def negate(formula: Formula) -> Formula:
    if isinstance(formula, int):
        return -formula
    if not formula.parts:
        return Gate(not formula.conjunction, ())
    return formula._replace(negated=not formula.negated)


def members(formula: Formula, conjunction: bool) -> tuple[Formula, ...]:
    """What the formula joins with this operator: its parts, or else itself."""
    if isinstance(formula, Gate) and formula.conjunction == conjunction and not formula.negated:
        return formula.parts
    return (formula,)


def gate(conjunction: bool, parts: Iterable[Formula]) -> Formula:
    """Flattened, without repeats or constants."""
    flat = dict.fromkeys(member for part in parts for member in members(part, conjunction))
    if Gate(not conjunction, ()) in flat:
        return Gate(not conjunction, ())
    return next(iter(flat)) if len(flat) == 1 else Gate(conjunction, tuple(flat))


def literals(formula: Formula) -> Iterator[int]:
    if isinstance(formula, int):
        yield formula
    else:
        for part in formula.parts:
            yield from literals(part)


def minimal(sets: Sequence[frozenset[Member]]) -> list[int]:
    """The positions of the sets that hold no other one; of equal sets, the first."""
    frequency = Counter(member for each in sets for member in each)
    by_rarest: defaultdict[Member, list[frozenset[Member]]] = defaultdict(list)
    kept = []
    for position in sorted(range(len(sets)), key=lambda position: len(sets[position])):
        each = sets[position]
        if not each:
            return [position]
        if not any(smaller <= each for member in each for smaller in by_rarest.get(member, ())):
            by_rarest[min(each, key=frequency.__getitem__)].append(each)
            kept.append(position)
    return sorted(kept)


class Atoms:
    """Numbers the atoms of queries in the order in which they were written."""

    def __init__(self) -> None:
        self.queries: list[Query] = []
        self._numbers: dict[object, int] = {}

    def formula(self, query: Query) -> Formula:
        if isinstance(query, And | Or):
            return gate(isinstance(query, And), [self.formula(part) for part in query.parts])
        if isinstance(query, Not):
            return negate(self.formula(query.part))
        # Resolved without a corpus, Values are all empty and differ only in what was written.
        key = (query, query.written) if isinstance(query, Values) and not query.values else query
        if key not in self._numbers:
            self.queries.append(query)
            self._numbers[key] = len(self.queries)
        return self._numbers[key]

    def query(self, formula: Formula) -> Query:
        """The language has no constants: false is `a AND NOT a`, and true is `a OR NOT a`."""
        if isinstance(formula, int):
            atom = self.queries[abs(formula) - 1]
            return atom if formula > 0 else Not(atom)
        if not formula.parts:
            atom = min(self.queries, key=lambda each: len(str(each)))
            return (Or if formula.conjunction else And)((atom, Not(atom)))
        joined = (all_of if formula.conjunction else any_of)(map(self.query, formula.parts))
        return Not(joined) if formula.negated else joined
