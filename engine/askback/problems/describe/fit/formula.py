"""Queries as the search handles them: small, hashable, and the same however their parts are ordered.

A literal is twice its term's number (on a board, its column), plus one where it is negated. NOT stands only on terms.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

AND, OR = -1, -2
Formula: TypeAlias = int | tuple[int, frozenset["Formula"]]


def join(operator: int, parts: Iterable[Formula]) -> Formula:
    flat: set[Formula] = set()
    for part in parts:
        flat.update(part[1] if isinstance(part, tuple) and part[0] == operator else [part])
    return flat.pop() if len(flat) == 1 else (operator, frozenset(flat))


def literals(formula: Formula) -> Iterator[int]:
    if isinstance(formula, int):
        yield formula
    else:
        for part in formula[1]:
            yield from literals(part)


def length_of(formula: Formula) -> int:
    return 1 if isinstance(formula, int) else sum(map(length_of, formula[1]))


def negated(formula: Formula) -> Formula:
    if isinstance(formula, int):
        return formula ^ 1
    return AND + OR - formula[0], frozenset(map(negated, formula[1]))


def renumbered(formula: Formula, number: Callable[[int], int]) -> Formula:
    if isinstance(formula, int):
        return 2 * number(formula >> 1) + (formula & 1)
    return join(formula[0], (renumbered(part, number) for part in formula[1]))


def matches_blank(formula: Formula) -> bool:
    """Whether a document with none of its terms is a hit. Such a query says what its hits are not about."""
    if isinstance(formula, int):
        return bool(formula & 1)
    return (all if formula[0] == AND else any)(map(matches_blank, formula[1]))


class Outline:
    """A formula's nodes, parents before children, for the compiled loops and for editing."""

    def __init__(self, formula: Formula) -> None:
        self.nodes = [formula]
        self.parents = [-1]
        for index, node in enumerate(self.nodes):
            if isinstance(node, tuple):
                self.nodes += node[1]
                self.parents += [index] * len(node[1])
        self.codes = [node if isinstance(node, int) else node[0] for node in self.nodes]

    def replacing(self, index: int, new: Formula | None) -> Formula:
        """The formula with `new` in the place of a node, or without the node."""
        while index:
            parent = self.nodes[self.parents[index]]
            assert isinstance(parent, tuple)
            siblings = parent[1] - {self.nodes[index]}
            new = join(parent[0], siblings if new is None else [*siblings, new])
            index = self.parents[index]
        assert new is not None
        return new
