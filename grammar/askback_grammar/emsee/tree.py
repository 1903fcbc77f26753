"""Expressions, their text, and how their pieces join into a phrase."""

import re
from dataclasses import dataclass

# At the edge of a piece, says that it is part of a word: `(pre‿ ⊕ post‿) * synaptic`.
GLUE = "‿"

_OPEN_END = re.compile(r"(?:\S[-/]|\s)\Z")
_OPEN_START = re.compile(r"[-/]\S|\+(?!\s)|\s")
_NEEDS_QUOTES = re.compile(r'[()⊕|*"]|\A\s|\s\Z|\A\Z')


@dataclass(frozen=True, slots=True)
class Sum:
    """Any one of the terms."""

    terms: tuple["Expression", ...]


@dataclass(frozen=True, slots=True)
class Product:
    """The factors one after another, in this order."""

    factors: tuple["Expression", ...]


Expression = str | Sum | Product


def product(*factors: Expression) -> Expression:
    """The flat product of the factors that are not empty."""
    flat = [part for factor in factors if factor for part in _factors(factor)]
    return flat[0] if len(flat) == 1 else Product(tuple(flat))


def _factors(expression: Expression) -> tuple[Expression, ...]:
    return expression.factors if isinstance(expression, Product) else (expression,)


def join(left: str, right: str) -> str:
    """With a space between, unless a hyphen or the glue mark holds on: `IL-` and `2` are `IL-2`."""
    if left.endswith(GLUE) or right.startswith(GLUE):
        return left.removesuffix(GLUE) + right.removeprefix(GLUE)
    return left + right if _OPEN_END.search(left) or _OPEN_START.match(right) else f"{left} {right}"


def write(expression: Expression) -> str:
    if isinstance(expression, Sum):
        return " ⊕ ".join(map(write, expression.terms))
    if isinstance(expression, Product):
        return " * ".join(f"({write(f)})" if isinstance(f, Sum) else write(f) for f in expression.factors)
    return '"' + expression.replace('"', '""') + '"' if _NEEDS_QUOTES.search(expression) else expression
