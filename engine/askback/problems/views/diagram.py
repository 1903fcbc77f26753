"""Any query as a tree of blocks, measured against a subset."""

from dataclasses import dataclass
from typing import Any

from askback.problems.explain.hit_sets import HitSets
from askback.problems.measures import Fit
from askback.problems.resolve import resolve
from askback.problems.search import in_order, matching_ids
from askback.problems.subsets import select, select_some
from askback.store import Store
from askback_grammar.tree import And, Not, Or, Query, children

_OPERATORS = {And: "AND", Or: "OR", Not: "NOT"}


@dataclass(frozen=True)
class Block:
    """A term, or an `operator` with its `parts`. `place` has the numbers of the parts that lead to it.

    Alone it has so many `hits`, of which so many are `known`. Given `keep`, `describe` keeps it in its role.
    """

    text: str
    place: list[int]
    operator: str | None
    hits: int
    known: int
    keep: str
    parts: list["Block"]


@dataclass
class Diagram:
    """The figures have the meaning that they have in a `Description`."""

    query: Query
    tree: Block
    precision: float
    recall: float
    f1: float
    hits: int
    found: int
    size: int
    missed: list[str]
    extra: list[str]
    notes: list[str]


def diagram(store: Store, query: str | Query, subset: Any, within: Any) -> Diagram:
    resolved = resolve(store, query)
    weights = select_some(store, subset, "measure the query against").weights
    hits = matching_ids(store, resolved.tree)
    universe = None if within is None else select(store, within).weights
    sets = HitSets(store, [resolved.tree], weights if universe is None else universe)
    if universe is not None:
        sets.confine(universe)
        weights = {id: weight for id, weight in weights.items() if id in universe}
        hits = [id for id in hits if id in universe]
    fit, missed = Fit.of(hits, weights), in_order(list(weights.keys() - hits))
    return Diagram(
        query=resolved.tree,
        tree=_block(sets, sets.bits(weights), resolved.tree, [], False),
        precision=fit.precision,
        recall=fit.recall,
        f1=fit.f1,
        hits=len(hits),
        found=len(weights) - len(missed),
        size=len(weights),
        missed=missed,
        extra=in_order([id for id in hits if id not in weights]),
        notes=resolved.notes,
    )


def parts_of(query: Query) -> tuple[Query, ...]:
    """A proximity is one block."""
    return children(query) if type(query) in _OPERATORS else ()


def _block(sets: HitSets, known: int, query: Query, place: list[int], excludes: bool) -> Block:
    hits, operator = sets.of(query), _OPERATORS.get(type(query))
    parts = [
        _block(sets, known, part, [*place, number], excludes != isinstance(query, Not))
        for number, part in enumerate(parts_of(query))
    ]
    keep = str(Not(query) if excludes else query)
    return Block(str(query), place, operator, hits.bit_count(), (hits & known).bit_count(), keep, parts)
