"""A resolved query as Cypher: a few sources of candidates, then one filter for what they leave open."""

from askback_cypher.circuit import compile_circuit
from askback_cypher.clauses import Clauses, Parameters, subquery
from askback_cypher.escape import Statement
from askback_cypher.lucene import Lucene
from askback_cypher.plan import fewest_negations, pack, sources_of
from askback_cypher.schema import Schema
from askback_grammar.resolved import Linked, Phrases, Stated
from askback_grammar.tree import And, Not, Or, Query, leaves

# Past this many, planning takes longer than running, and Neo4j stops hashing the lists behind IN.
MOST_PREDICATES = 12


class Scored(Statement):
    """Binds `score` as well: the full-text index's measure of how well `d` fits the words."""


def compile_query(query: Query, schema: Schema) -> Statement:
    """Clauses that bind `d` to each matching document once. The caller adds the RETURN."""
    query = fewest_negations(query)
    packed = pack(query)
    sources, rest = sources_of(packed) or ([], packed)
    if max(len(sources), sum(1 for _ in leaves(rest)) if rest else 0) > MOST_PREDICATES:
        return compile_circuit(fewest_negations(pack(query, narrowed=False)), schema, scan=not sources)
    return _Compiler(schema).compile(sources, rest)


class _Compiler:
    def __init__(self, schema: Schema) -> None:
        self.parameters = Parameters()
        self.clauses = Clauses(schema, self.parameters.add)
        self.lists: dict[str, str] = {}

    def compile(self, sources: list[Query], rest: Query | None) -> Statement:
        branches = [self.clauses.source(source) for source in sources]
        if len(branches) > 1 or (
            rest and any(isinstance(source, Linked | Stated | Phrases) for source in sources)
        ):
            candidates = subquery("\nUNION\n".join(f"{branch}\nRETURN d" for branch in branches))
        else:
            candidates = branches[0] if branches else self.clauses.every_document
        scored = len(sources) == 1 and isinstance(sources[0], Lucene)
        statement, candidates = (Scored, f"{candidates}, score") if scored else (Statement, candidates)
        if rest is None:
            return statement(candidates, self.parameters)
        condition = self.predicate(rest, bracket=False)
        preamble = ",\n     ".join(f"{expression} AS {name}" for name, expression in self.lists.items())
        clauses = [f"WITH {preamble}"] if preamble else []
        return statement("\n".join([*clauses, candidates, f"WITH * WHERE {condition}"]), self.parameters)

    def predicate(self, query: Query, bracket: bool = True) -> str:
        match query:
            case And(parts) | Or(parts):
                chain = ("\n  AND " if isinstance(query, And) else " OR ").join(map(self.predicate, parts))
                return f"({chain})" if bracket else chain
            case Not(part):
                return f"NOT {self.predicate(part)}"
            case Lucene() | Stated() | Phrases():
                return f"d IN {self.collected('hits', f'{self.clauses.source(query)} RETURN d')}"
            case Linked():
                concepts = self.collected("concepts", f"{self.clauses.concepts(query)} RETURN concept")
                where = " AND ".join([f"linked IN {concepts}", *self.clauses.link_conditions(query)])
                return f"EXISTS {{ (d)-[link:{query.relationship}]->(linked) WHERE {where} }}"
        return self.clauses.test(query)

    def collected(self, kind: str, statement: str) -> str:
        """The name of a list that is made once, before the candidates are read."""
        name = f"{kind}{len(self.lists)}"
        self.lists[name] = f"COLLECT {{ {statement} }}"
        return name
