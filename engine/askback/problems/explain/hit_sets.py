"""The documents of any part of a query, as bits of an integer. The store is asked once, for the terms."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import and_, or_

from askback.problems.atoms import atoms
from askback.problems.search import in_order, run_matching
from askback.store import Store
from askback_cypher.circuit import compile_terms
from askback_cypher.plan import pack
from askback_grammar.resolved import Values
from askback_grammar.tree import And, Not, Or, Query


class HitSets:
    def __init__(self, store: Store, queries: Sequence[Query]) -> None:
        self._ids = in_order(store.value("documents.ids"))
        self._places = {id: place for place, id in enumerate(self._ids)}
        self.everything = (1 << len(self._ids)) - 1
        terms = atoms(queries)
        statement = compile_terms(
            [(number, part) for number, term in enumerate(terms) for part in _sources(term)],
            store.schema,
            scan=any(isinstance(term, Values) for term in terms),
        ).then("WITH d.id AS id, numbers UNWIND numbers AS number RETURN number, collect(id) AS ids")
        self._terms = dict.fromkeys(terms, 0)
        for row in run_matching(store, statement):
            self._terms[terms[row["number"]]] = self.bits(row["ids"])

    def confine(self, ids: Iterable[str]) -> None:
        """Count among these documents only."""
        self.everything = self.bits(ids)
        self._terms = {term: bits & self.everything for term, bits in self._terms.items()}

    def of(self, query: Query) -> int:
        match query:
            case And(parts):
                return reduce(and_, map(self.of, parts))
            case Or(parts):
                return reduce(or_, map(self.of, parts))
            case Not(part):
                return self.everything ^ self.of(part)
        return self._terms[query]

    def bits(self, ids: Iterable[str]) -> int:
        bitmap = bytearray(len(self._ids) // 8 + 1)
        for place in map(self._places.get, ids):
            if place is not None:  # else it was loaded a moment ago
                bitmap[place >> 3] |= 1 << (place & 7)
        return int.from_bytes(bitmap, "little")

    def ids(self, bits: int) -> list[str]:
        return [self._ids[place] for place in _set_places(bits)]


def _sources(term: Query) -> Sequence[Query]:
    """A pattern has several, and so has a term with hits that were analysed in memory."""
    packed = pack(term, narrowed=False)
    return packed.parts if isinstance(packed, Or) else [packed]


def _set_places(bits: int) -> Iterator[int]:
    digits = f"{bits:b}"[::-1]
    place = -1
    while (place := digits.find("1", place + 1)) >= 0:
        yield place
