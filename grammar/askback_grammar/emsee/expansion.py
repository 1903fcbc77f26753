"""An expression multiplied out into its phrases."""

import itertools
from collections.abc import Iterable, Sequence
from functools import reduce
from math import prod
from typing import Any

from askback_grammar.emsee.tree import Expression, Product, Sum, join

MAX_PHRASES = 256


def size(expression: Expression) -> int:
    """The number of phrases, without making them."""
    if isinstance(expression, Sum):
        return sum(map(size, expression.terms))
    return prod(map(size, expression.factors)) if isinstance(expression, Product) else 1


def expand(expression: Expression) -> list[str]:
    """Each distinct phrase, in the order of writing."""
    import sympy

    pieces: list[str] = []

    def symbolic(part: Expression) -> Any:
        if isinstance(part, Sum):
            return sympy.Add(*map(symbolic, part.terms))
        if isinstance(part, Product):
            return sympy.Mul(*map(symbolic, part.factors))
        # A symbol for each place, or a word said twice would become a power.
        pieces.append(part)
        return sympy.Symbol(str(len(pieces) - 1), commutative=False)

    terms = sympy.Add.make_args(sympy.expand_mul(symbolic(expression)))
    places = sorted([int(symbol.name) for symbol in sympy.Mul.make_args(term)] for term in terms)
    return _phrases([pieces[place] for place in term] for term in places)


def expand_directly(expression: Expression) -> list[str]:
    """The same for running text, where sympy would add several percent to the time of parsing."""
    return _phrases(_terms(expression))


def _terms(expression: Expression) -> list[Sequence[str]]:
    if isinstance(expression, Sum):
        return [term for part in expression.terms for term in _terms(part)]
    if isinstance(expression, Product):
        choices = itertools.product(*map(_terms, expression.factors))
        return [list(itertools.chain(*choice)) for choice in choices]
    return [[expression]]


def _phrases(terms: Iterable[Sequence[str]]) -> list[str]:
    return list(dict.fromkeys(" ".join(reduce(join, pieces).split()) for pieces in terms))
