from collections.abc import Mapping
from dataclasses import dataclass

from askback.errors import UsageError
from askback.problems.languages import foreign_languages
from askback.problems.logic.meanings import unified
from askback.problems.resolve import resolve
from askback.problems.resolve.reading import as_typed
from askback.store import Store
from askback_grammar import algebra
from askback_grammar.tree import And, Not, Or, Query, leaves

_REWRITES = {None: algebra.simplify, "cnf": algebra.cnf, "dnf": algebra.dnf}


@dataclass
class Simplified:
    query: Query
    terms: int
    terms_before: int
    notes: list[str]


def simplify(
    store: Store,
    query: str | Query,
    form: str | None = None,
    dialect: str | None = None,
    earlier: Mapping[int, Query] | None = None,
) -> Simplified:
    """The store is asked only where two words are one in English, which they may not be in its other languages."""
    if form not in _REWRITES:
        raise UsageError(f"{form!r} is no normal form", 'choose "cnf" or "dnf", or none to shorten the query')
    given = resolve(None, query, dialect, earlier)
    if unified([given.tree]) != [given.tree] and store.exists():
        given = resolve(None, query, dialect, earlier, languages=foreign_languages(store))
    rewritten = _REWRITES[form](*unified([given.tree]))
    match rewritten:
        case And((atom, Not(negated))) if atom == negated:
            given.notes.append("the query contradicts itself: no document can match it")
        case Or((atom, Not(negated))) if atom == negated:
            given.notes.append("the query holds for every document")
    before, after = (sum(1 for _ in leaves(tree)) for tree in (given.tree, rewritten))
    return Simplified(as_typed(rewritten), after, before, given.notes)
