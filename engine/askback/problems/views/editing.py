"""A person's changes to a description: of its terms, and of which documents are relevant."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from askback.errors import UsageError
from askback.language.frames.keys import head_key
from askback.problems.compiled import Array
from askback.problems.describe.describer import Describer
from askback.problems.describe.options import Options
from askback.problems.describe.result import Description
from askback.problems.describe.spelling import spell
from askback.problems.measures import Fit
from askback.problems.resolve import resolve
from askback.problems.search import matching_ids
from askback.problems.subsets import Subset, select
from askback.problems.views.diagram import parts_of
from askback.problems.wording import counted
from askback.store import Store
from askback_grammar.tree import And, Not, Or, Query, all_of, any_of, leaves

# In a search, a known document that is missed weighs as much as this many hits to screen.
_RECALL_WEIGHT = 16
_CANDIDATES_FOR_EACH = 4


@dataclass(frozen=True)
class Swap:
    """The figures of the `query` that has `term` in the old one's place. Each known document counts as one."""

    term: str
    query: Query
    hits: int
    found: int
    f1: float


def edit(store: Store, query: str | Query, place: Sequence[int], term: str | None) -> Query:
    new = None if term is None else resolve(store, term).tree
    if (edited := _replaced(resolve(store, query).tree, place, new)) is None:
        raise UsageError("without this block, nothing of the query is left", "swap it for another term")
    return edited


def swaps(
    store: Store,
    query: str | Query,
    place: Sequence[int],
    subset: Any,
    within: Any,
    limit: int,
    options: Options,
) -> list[Swap]:
    """Only where the query follows this block does a term matter, so two tallies score all terms."""
    tree, chosen = resolve(store, query).tree, select(store, subset)
    describer = describer_of(store, chosen, within, replace(options, keep=(), from_=None))
    task = describer.task(describer.confined(chosen))

    def finds(part: Query) -> Array:
        rows = np.zeros(len(task.weights), bool)
        rows[describer.index.rows(matching_ids(store, part))] = True
        return rows

    absent, present = _hits_with_and_without(tree, place, finds, len(task.weights))
    sign = 1 if (present & ~absent).any() else -1

    def tallied(rows: Array) -> Array:
        with_term = task.terms.tally(rows[absent[rows] != present[rows]]).astype(np.int64)
        return int(absent[rows].sum()) + sign * with_term

    found, hits, size = tallied(task.inside), tallied(task.universe), len(task.inside)
    merit = found / (hits + (1 if task.recall is None else _RECALL_WEIGHT) * size)
    # A term must bring known documents in or, under NOT, take others out.
    known, all_hits = absent[task.inside].sum(), absent[task.universe].sum()
    helps = found > known if sign > 0 else (hits - found < all_hits - known) & (found > 0)
    usable = np.flatnonzero(task.allowed & helps)
    best = usable[
        np.lexsort((task.terms.kinds[usable], -merit[usable]))[: _CANDIDATES_FOR_EACH * limit + 10]
    ].tolist()
    written = spell(task, describer.index, best, describer.texts)
    used = {head_key(str(leaf)) for leaf in leaves(tree)}
    offered: dict[tuple[int, int], Swap] = {}  # of terms with the same figures, the plainest
    for term in best:
        figures = int(hits[term]), int(found[term])
        edited = _replaced(tree, place, written[term])
        if edited and head_key(str(written[term])) not in used:
            f1 = Fit(figures[1], figures[0], size).f1
            offered.setdefault(figures, Swap(str(written[term]), edited, *figures, f1))
    kept = list(offered.values())[:limit]
    if not describer.is_sampled:
        return kept
    members = replace(chosen, weights=dict.fromkeys(describer.confined(chosen).weights, 1.0))
    fits = [describer.fit(swap.query, members) for swap in kept]
    return [
        replace(swap, hits=fit.hits, found=int(fit.found), f1=fit.f1)
        for swap, fit in zip(kept, fits, strict=True)
    ]


def judged(store: Store, subset: Any, relevant: Iterable[Any], irrelevant: Iterable[Any]) -> Subset:
    chosen = select(store, subset)
    weights = select(store, list(relevant)).weights | chosen.weights
    added = len(weights) - len(chosen.weights)
    removed = sum(weights.pop(id, None) is not None for id in select(store, list(irrelevant)).ids)
    if not added and not removed:
        return chosen
    name = f"{chosen.name}, with {counted(added, 'document')} marked in and {removed:,} marked out"
    return replace(chosen, name=name, weights=weights, definition=replace(chosen.definition, query=None))


def description(store: Store, subset: Any, query: str | None, within: Any, options: Options) -> Description:
    chosen = select(store, subset)
    describer = describer_of(store, chosen, within, options)
    found = describer.describe(chosen)
    if query is None or str(wanted := resolve(store, query).tree) == str(found.query):
        return found
    edited = describer.measure(wanted, chosen)
    edited.notes.append(f"this query was chosen or edited by hand; askback had proposed {found.query}")
    return edited


def describer_of(store: Store, subset: Subset, within: Any, options: Options) -> Describer:
    return Describer(store, options, None if within is None else select(store, within), subset.definition)


def _replaced(query: Query, place: Sequence[int], new: Query | None) -> Query | None:
    if not place:
        return new
    parts: list[Query | None] = list(parts_of(query))
    parts[place[0]] = _replaced(_part(query, place), place[1:], new)
    if not (left := [part for part in parts if part is not None]):
        return None
    return Not(left[0]) if isinstance(query, Not) else any_of(left) if isinstance(query, Or) else all_of(left)


def _hits_with_and_without(
    query: Query, place: Sequence[int], finds: Callable[[Query], Array], documents: int
) -> Array:
    """Two rows: what the query finds if the block at `place` matches nothing, and if it matches everything."""
    if not place:
        return np.repeat([[False], [True]], documents, axis=1)
    hits = _hits_with_and_without(_part(query, place), place[1:], finds, documents)
    if isinstance(query, Not):
        return ~hits
    others = [part for number, part in enumerate(parts_of(query)) if number != place[0]]
    return hits & finds(all_of(others)) if isinstance(query, And) else hits | finds(any_of(others))


def _part(query: Query, place: Sequence[int]) -> Query:
    if not 0 <= place[0] < len(parts_of(query)):
        raise UsageError(f"{query} has no part {place[0]}", "take a block's place from its diagram")
    return parts_of(query)[place[0]]
