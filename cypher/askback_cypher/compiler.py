"""A resolved query as Cypher: a few sources of candidates, then one filter for what they leave open."""

from textwrap import indent

from askback_cypher import escape
from askback_cypher.escape import Statement
from askback_cypher.lucene import Lucene
from askback_cypher.patterns import token_filter
from askback_cypher.plan import pack, sources_of
from askback_cypher.schema import Schema
from askback_grammar.resolved import Linked, Values, Words
from askback_grammar.tree import And, Near, Not, Or, Query, SavedSet

# The planner's time explodes on a long chain of predicates; in a list it leaves them alone.
LONGEST_CHAIN = 12


def compile_query(query: Query, schema: Schema) -> Statement:
    """Clauses that bind `d` to each matching document once. The caller adds the RETURN."""
    return _Compiler(schema).compile(pack(query))


class _Compiler:
    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self.parameters: dict[str, object] = {}
        self.lists: dict[str, str] = {}
        self.lookups: dict[str, int] = {}

    def compile(self, query: Query) -> Statement:
        sources, rest = sources_of(query) or ([], query)
        branches = [self.source(source) for source in sources]
        if len(branches) > 1:
            union = "\nUNION\n".join(f"{branch}\nRETURN d" for branch in branches)
            candidates = f"CALL () {{\n{indent(union, '  ')}\n}}"
        else:
            candidates = branches[0] if branches else f"MATCH (d:{self.schema.label('Document')})"
        if rest is None:
            return Statement(candidates, self.parameters)
        condition = self.predicate(rest, bracket=False)
        if self.lookups:
            self.lists["hits"] = (
                f"[words IN {self.parameter(list(self.lookups))} | COLLECT {{ {self.lookup('words')} RETURN d }}]"
            )
        preamble = ",\n     ".join(f"{expression} AS {name}" for name, expression in self.lists.items())
        clauses = [f"WITH {preamble}"] if preamble else []
        return Statement("\n".join([*clauses, candidates, f"WITH * WHERE {condition}"]), self.parameters)

    def parameter(self, value: object) -> str:
        name = f"p{len(self.parameters)}"
        self.parameters[name] = list(value) if isinstance(value, tuple) else value
        return f"${name}"

    def lookup(self, words: str) -> str:
        return f"CALL db.index.fulltext.queryNodes({escape.literal(self.schema.word_index)}, {words}) YIELD node AS d"

    def source(self, leaf: Query) -> str:
        match leaf:
            case Lucene(text):
                return self.lookup(self.parameter(text))
            case SavedSet():
                return f"MATCH {self.membership(leaf)}"
            case Values(_, values):
                return f"MATCH (d:{self.schema.label('Document')}) WHERE d.id IN {self.parameter(values)}"
        assert isinstance(leaf, Linked)
        link = f"MATCH (d:{self.schema.label('Document')})-[link:{leaf.relationship}]->(concept)"
        where = " AND ".join(self.link_conditions(leaf))
        query = f"{self.concepts(leaf)}\n{link}{f' WHERE {where}' if where else ''}\nRETURN DISTINCT d"
        return f"CALL () {{\n{indent(query, '  ')}\n}}"

    def concepts(self, leaf: Linked) -> str:
        entity = self.schema.label("Entity")
        if leaf.ids is None:
            return f"MATCH (concept:{entity})"
        ids = self.parameter(leaf.ids)
        if not leaf.narrower:
            return f"MATCH (concept:{entity}) WHERE concept.id IN {ids}"
        return f"MATCH (top:{entity})<-[:BROADER*0..]-(concept) WHERE top.id IN {ids} WITH DISTINCT concept"

    def link_conditions(self, leaf: Linked) -> list[str]:
        conditions = ["link.major"] if leaf.major else []
        if leaf.qualifiers:
            conditions.append(
                f"any(q IN link.qualifiers WHERE toLower(q) IN {self.parameter(leaf.qualifiers)})"
            )
        return conditions

    def membership(self, leaf: SavedSet) -> str:
        return f"(d)-[:IN]->(:{self.schema.label('DocumentSet')} {{name: {self.parameter(leaf.name)}}})"

    def predicate(self, query: Query, bracket: bool = True) -> str:
        """Never null, so that NOT is the complement."""
        match query:
            case And(parts) | Or(parts):
                operands = [self.predicate(part) for part in parts]
                if len(operands) > LONGEST_CHAIN:
                    return f"{'all' if isinstance(query, And) else 'any'}(holds IN [{', '.join(operands)}] WHERE holds)"
                chain = ("\n  AND " if isinstance(query, And) else " OR ").join(operands)
                return f"({chain})" if bracket else chain
            case Not(part):
                return f"NOT {self.predicate(part)}"
            case Lucene(text):
                return f"d IN hits[{self.lookups.setdefault(text, len(self.lookups))}]"
            case Words() | Near():
                tokens, pattern = token_filter(query)
                return f"d.{tokens} =~ {self.parameter(pattern)}"
            case SavedSet():
                return f"EXISTS {{ {self.membership(query)} }}"
            case Values(field, values):
                # One document may hold a list where another holds one value, or none.
                return f"any(value IN [] + coalesce(d.{escape.name(field)}, []) WHERE value IN {self.parameter(values)})"
            case Linked():
                name = f"concepts{len(self.lists)}"
                self.lists[name] = f"COLLECT {{ {self.concepts(query)} RETURN concept }}"
                where = " AND ".join([f"linked IN {name}", *self.link_conditions(query)])
                return f"EXISTS {{ (d)-[link:{query.relationship}]->(linked) WHERE {where} }}"
        raise TypeError(f"{query!r} has not been resolved")
