"""Where a query's candidates come from, and what is left to filter.

Sources are merged by kind, so the plan stays small however long the query is.
"""

from collections.abc import Sequence
from dataclasses import replace

from askback_cypher.lucene import MOST_CLAUSES, Lucene, candidates, conjunction, disjunctions, to_lucene
from askback_grammar.resolved import Linked, Phrases, Resolved, Stated, Values, Words
from askback_grammar.tree import And, Near, Not, Or, Query, SavedSet, all_of, any_of


def fewest_negations(query: Query) -> Query:
    """The same query with NOT only at the top, or beside a wanted part of an AND."""
    if isinstance(query, Not):
        return _negated(fewest_negations(query.part))
    if not isinstance(query, And | Or):
        return query
    parts = [fewest_negations(part) for part in query.parts]
    negations = [isinstance(part, Not) for part in parts]
    if isinstance(query, And):
        return Not(any_of(map(_negated, parts))) if all(negations) else all_of(parts)
    return Not(all_of(map(_negated, parts))) if any(negations) else any_of(parts)


def _negated(query: Query) -> Query:
    return query.part if isinstance(query, Not) else Not(query)


def pack(query: Query, narrowed: bool = True) -> Query:
    """Turn the largest parts that the index answers exactly into `Lucene` leaves, and merge like leaves.

    With `narrowed`, words that need a filter are joined with the index query that finds their candidates.
    """
    whole = to_lucene(query)
    if whole and whole.exact:
        return whole
    match query:
        case Resolved(also=ids) if ids:
            return _pack_or([pack(replace(query, also=()), narrowed), Values("id", ids)])
        case Phrases(words=written_out) if written_out:
            return _pack_or([pack(any_of(written_out), narrowed), replace(query, words=())])
        case Not(part):
            return Not(pack(part, narrowed))
        case Or(parts):
            return _pack_or([pack(part, narrowed) for part in parts])
        case And(parts):
            wanted = [pack(part, narrowed) for part in parts if not isinstance(part, Not)]
            unwanted = [pack(part.part, narrowed) for part in parts if isinstance(part, Not)]
            return _pack_and(wanted, unwanted)
        case Words() | Near() if narrowed:
            return And((any_of(replace(each, exact=True) for each in candidates(query)), query))
    return query


def _flat(parts: Sequence[Query], operator: type[And] | type[Or]) -> list[Query]:
    return [inner for part in parts for inner in (part.parts if isinstance(part, operator) else [part])]


def _pack_or(parts: Sequence[Query]) -> Query:
    parts = _flat(parts, Or)
    merged: dict[object, Query] = {}
    for part in parts:
        match part:
            case Linked(ids=tuple(ids)):
                key: object = replace(part, ids=(), names=(), sources=())
                earlier = merged.get(key)
                earlier_ids = earlier.ids or () if isinstance(earlier, Linked) else ()
                merged[key] = replace(part, ids=earlier_ids + ids)
            case Stated() | Phrases():
                key = replace(part, keys=())
                earlier = merged.get(key)
                earlier_keys = earlier.keys if isinstance(earlier, Stated | Phrases) else ()
                merged[key] = replace(part, keys=earlier_keys + part.keys)
            case Values(field, values):
                earlier = merged.get(field)
                merged[field] = (
                    Values(field, earlier.values + values) if isinstance(earlier, Values) else part
                )
            case _ if not isinstance(part, Lucene):
                merged[part] = part
    return any_of([*disjunctions([part for part in parts if isinstance(part, Lucene)]), *merged.values()])


def _pack_and(wanted: Sequence[Query], unwanted: Sequence[Query]) -> Query:
    wanted = _flat(wanted, And)
    excluded = _flat([_pack_or(unwanted)], Or) if unwanted else []
    groups: list[tuple[list[Lucene], list[Lucene]]] = []
    rest: list[Query] = []
    room = 0
    for part, negated in [(part, False) for part in wanted] + [(part, True) for part in excluded]:
        if not isinstance(part, Lucene) or (negated and part.clauses > room):
            rest.append(Not(part) if negated else part)
            continue
        if part.clauses > room:
            groups.append(([], []))
            room = MOST_CLAUSES
        groups[-1][negated].append(part)
        room -= part.clauses
    return all_of([*(_joined(*group) for group in groups), *rest])


def _joined(wanted: list[Lucene], unwanted: list[Lucene]) -> Lucene:
    return wanted[0] if len(wanted) == 1 and not unwanted else conjunction(wanted, unwanted, exact=True)


def is_source(term: Query) -> bool:
    """Whether its documents can be reached without reading the others."""
    return isinstance(term, Lucene | Linked | SavedSet | Stated | Phrases) or (
        isinstance(term, Values) and term.field == "id"
    )


def sources_of(query: Query) -> tuple[list[Query], Query | None] | None:
    """Leaves whose union holds every hit, and the filter still to apply. None where a scan is needed."""
    if is_source(query):
        return [query], None
    match query:
        case Or(parts):
            options = [option for option in map(sources_of, parts) if option]
            if len(options) < len(parts):
                return None
            union = _pack_or([source for sources, _ in options for source in sources])
            return _flat([union], Or), query if any(rest for _, rest in options) else None
        case And(parts):
            anchors = [(index, found) for index, found in enumerate(map(sources_of, parts)) if found]
            if not anchors:
                return None
            chosen, (sources, rest) = min(anchors, key=lambda anchor: max(map(cost, anchor[1][0])))
            return sources, all_of([*parts[:chosen], *([rest] if rest else []), *parts[chosen + 1 :]])
    return None


def cost(source: Query) -> int:
    """A rough order of how many documents a source reads."""
    match source:
        case Values(field="id"):
            return 0
        case Lucene(positive=True):
            return 1
        case SavedSet():
            return 2
        case Linked() | Stated() | Phrases():
            return 3
    return 4
