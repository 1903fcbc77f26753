"""An expression multiplied out into its phrases."""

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
    terms = _of_one_list(expression) or _multiplied_out(expression)
    return list(dict.fromkeys(" ".join(reduce(join, pieces).split()) for pieces in terms))


def _of_one_list(expression: Expression) -> list[list[str]]:
    """`A * (B ⊕ C) * D` is nearly all that running text holds, and sympy takes a millisecond over it."""
    factors = expression.factors if isinstance(expression, Product) else (expression,)
    lists = [factor for factor in factors if not isinstance(factor, str)]
    if len(lists) != 1 or not isinstance(lists[0], Sum):
        return []
    choices = [term for term in lists[0].terms if isinstance(term, str)]
    if len(choices) < len(lists[0].terms):
        return []
    return [[factor if isinstance(factor, str) else choice for factor in factors] for choice in choices]


def _multiplied_out(expression: Expression) -> list[list[str]]:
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
    return [[pieces[place] for place in term] for term in places]
