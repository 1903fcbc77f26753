"""The documents of any part of a query, as bits of an integer. The store is asked once, for the terms."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import and_, or_

from askback.problems.atoms import atoms
from askback.problems.search import in_order
from askback.store import Store
from askback_cypher.circuit import compile_terms
from askback_cypher.plan import pack
from askback_grammar.resolved import Values
from askback_grammar.tree import And, Not, Or, Query

_BY_TERMS = """WITH numbers, CASE WHEN size($named) > 0 AND d.id IN $named THEN d.id END AS id
WITH numbers, collect(id) AS ids, count(*) - count(id) AS others RETURN collect([numbers, ids, others]) AS groups"""


class HitSets:
    """Only the `named` documents can be told apart. The others are counted by the terms that they have."""

    def __init__(self, store: Store, queries: Sequence[Query], named: Iterable[str] = ()) -> None:
        self._ids = in_order(list(set(named)))
        self._places = {id: place for place, id in enumerate(self._ids)}
        terms = atoms(queries)
        statement = compile_terms(
            [(number, part) for number, term in enumerate(terms) for part in _sources(term)],
            store.schema,
            scan=any(isinstance(term, Values) for term in terms),
        ).then(_BY_TERMS, named=self._ids)
        runs: list[list[tuple[int, int]]] = [[] for _ in terms]
        end = len(self._ids)
        for numbers, ids, others in store.connection.read(statement)[0]["groups"]:
            own = [(end, others), *((self._places[id], 1) for id in ids)]
            end += others
            for number in numbers:
                runs[number] += own
        self._terms = {term: _bits(own, end) for term, own in zip(terms, runs, strict=True)}
        self.everything = (1 << max(end, store.value("documents.count"))) - 1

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
        return _bits(((self._places[id], 1) for id in ids), len(self._ids))

    def ids(self, bits: int) -> list[str]:
        return [self._ids[place] for place in _set_places(bits)]


def _bits(runs: Iterable[tuple[int, int]], places: int) -> int:
    """Each run is a first place and a length."""
    digits = bytearray(b"0" * (places + 1))
    for start, length in runs:
        digits[start : start + length] = b"1" * length
    return int(digits[::-1], 2)


def _sources(term: Query) -> Sequence[Query]:
    """A pattern has several, and so has a term with hits that were analysed in memory."""
    packed = pack(term, narrowed=False)
    return packed.parts if isinstance(packed, Or) else [packed]


def _set_places(bits: int) -> Iterator[int]:
    digits = f"{bits:b}"[::-1]
    place = -1
    while (place := digits.find("1", place + 1)) >= 0:
        yield place
