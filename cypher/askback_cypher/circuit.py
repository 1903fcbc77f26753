"""Queries with too many kinds of terms for one filter.

Neo4j's planner takes minutes over a few hundred predicates. So here the terms and the operators travel
as data, and the statement stays short: each document gets the numbers of the terms that it matches, and
gates, level by level, add the numbers of the groups that these make true.
"""

from collections import defaultdict
from collections.abc import Sequence

from askback_cypher.clauses import Clauses, Parameters, subquery
from askback_cypher.escape import Statement
from askback_cypher.lucene import Lucene, sure_and_unsure
from askback_cypher.plan import cost, is_source
from askback_cypher.schema import Schema
from askback_grammar.resolved import Words
from askback_grammar.tree import And, Near, Not, Or, Query

_HELD = """reduce(held = numbers, level IN range(1, $levels) | held + COLLECT {
  UNWIND held AS number UNWIND $gates[number] AS gate
  WITH gate WHERE gate.level = level
    AND all(other IN gate.needs WHERE other IN held) AND none(other IN gate.bars WHERE other IN held)
  RETURN DISTINCT gate.number
})"""


def compile_circuit(query: Query, schema: Schema, scan: bool) -> Statement:
    """`query` is in the form that `plan.fewest_negations` gives. Without `scan`, a source holds each hit."""
    circuit = _Circuit()
    root = circuit.number(query.part if isinstance(query, Not) else query)
    matched = compile_terms(circuit.terms, schema, scan)
    return matched.then(
        # Documents that match the same terms share one verdict.
        "WITH numbers, collect(d) AS alike\n"
        f"WHERE {'NOT ' * isinstance(query, Not)}$root IN {_HELD}\nUNWIND alike AS d",
        root=root,
        levels=circuit.levels[root],
        gates=circuit.gates,
    )


def compile_terms(terms: Sequence[tuple[int, Query]], schema: Schema, scan: bool) -> Statement:
    """Clauses that bind documents to `d`, and the numbers of the terms that each matches to `numbers`.

    Without `scan`, documents that match nothing but fields are left out.
    """
    # Terms of one kind have the same Cypher, and share it.
    sources: dict[str, list[list[object]]] = defaultdict(list)
    tests: dict[str, list[list[object]]] = defaultdict(list)
    for number, term in terms:
        for source in sure_and_unsure(term) if isinstance(term, Words | Near) else [term]:
            row = _Row([number])
            clauses = Clauses(schema, row.add)
            if not is_source(source):
                tests[clauses.test(term)].append(row)
            elif not isinstance(source, Lucene) or source.exact:
                sources[clauses.source(source)].append(row)
            else:
                sources[f"{clauses.source(source)} WHERE {clauses.test(term)}"].append(row)
    parameters = Parameters()
    branches = [
        f"UNWIND {parameters.add(rows)} AS term\n"
        + subquery(f"{source}\nRETURN d", "term")
        + "\nRETURN d, term[0] AS number"
        for source, rows in sources.items()
    ]
    if scan or not branches:
        branches.append(f"{Clauses(schema, parameters.add).every_document} RETURN d, null AS number")
    passed = [f"[term IN {parameters.add(rows)} WHERE {test} | term[0]]" for test, rows in tests.items()]
    text = subquery("\nUNION ALL\n".join(branches)) + "\nWITH d, collect(number) AS numbers"
    if passed:
        text += "\nWITH d, " + "\n  + ".join(["numbers", *passed]) + " AS numbers"
    return Statement(text, parameters)


class _Row(list[object]):
    def add(self, value: object) -> str:
        self.append(value)
        return f"term[{len(self) - 1}]"


class _Circuit:
    """Numbers the distinct parts of a query. `gates[n]` are those worth trying once part n holds."""

    def __init__(self) -> None:
        self.terms: list[tuple[int, Query]] = []
        self.gates: list[list[dict[str, object]]] = []
        self.levels: list[int] = []
        self._numbers: dict[Query, int] = {}

    def number(self, query: Query) -> int:
        if query in self._numbers:
            return self._numbers[query]
        parts = query.parts if isinstance(query, And | Or) else ()
        wanted = [self.number(part) for part in sorted(parts, key=cost) if not isinstance(part, Not)]
        barred = [self.number(part.part) for part in parts if isinstance(part, Not)]
        number = self._numbers[query] = len(self.gates)
        level = max((self.levels[part] + 1 for part in wanted + barred), default=0)
        self.gates.append([])
        self.levels.append(level)
        if not parts:
            self.terms.append((number, query))
        triggers, needs = (wanted[:1], wanted[1:]) if isinstance(query, And) else (wanted, [])
        for trigger in triggers:
            self.gates[trigger].append({"number": number, "level": level, "needs": needs, "bars": barred})
        return number
