"""The Cypher of a single term: as a source of documents `d`, or as a test of one."""

from collections.abc import Callable
from dataclasses import dataclass
from textwrap import indent

from askback_cypher import escape
from askback_cypher.lucene import Lucene
from askback_cypher.patterns import token_filter
from askback_cypher.schema import Schema
from askback_grammar.resolved import Linked, Phrases, Stated, Values, Words
from askback_grammar.tree import Near, Query, SavedSet


class Parameters(dict[str, object]):
    def add(self, value: object) -> str:
        name = f"p{len(self)}"
        self[name] = value
        return f"${name}"


@dataclass(frozen=True)
class Clauses:
    """`hold` takes a value and gives the expression that stands for it."""

    schema: Schema
    hold: Callable[[object], str]

    @property
    def every_document(self) -> str:
        return f"MATCH (d:{self.schema.label('Document')})"

    def lookup(self, words: str) -> str:
        index = escape.literal(self.schema.word_index)
        return f"CALL db.index.fulltext.queryNodes({index}, {words}) YIELD node AS d"

    def source(self, term: Query) -> str:
        match term:
            case Lucene(text):
                return self.lookup(self.hold(text))
            case SavedSet():
                return f"MATCH {self._membership(term)}"
            case Values(_, values):
                return f"{self.every_document} WHERE d.id IN {self.hold(list(values))}"
            case Stated(keys, has_head, zone):
                test = "STARTS WITH" if has_head else "CONTAINS"
                frames = f"MATCH (frame:{self.schema.label('Frame')}) WHERE frame._key {test} key"
                stating = subquery("MATCH (frame)<-[:STATES]-(sentence) RETURN sentence", "frame")
                return self._of_sentences(keys, f"{frames}\n{stating}", zone)
            case Phrases(keys, zone):
                label = self.schema.label("Sentence")
                return self._of_sentences(
                    keys, f"MATCH (sentence:{label}) WHERE sentence._elided CONTAINS key", zone
                )
        assert isinstance(term, Linked)
        link = f"{self.every_document}-[link:{term.relationship}]->(concept)"
        concepts, where = self.concepts(term), " AND ".join(self.link_conditions(term))
        return f"{concepts}\n{link}{f' WHERE {where}' if where else ''}\nWITH DISTINCT d"

    def test(self, term: Query) -> str:
        """Never null, so that NOT is the complement."""
        match term:
            case Words() | Near():
                tokens, patterns = token_filter(term)
                usual = self.hold(patterns.pop(None))
                cases = "".join(
                    f" WHEN {escape.literal(code)} THEN d.{tokens} =~ {self.hold(pattern)}"
                    for code, pattern in patterns.items()
                )
                test = f"d.{tokens} =~ {usual}"
                return f"CASE d._language{cases} ELSE {test} END" if cases else test
            case SavedSet():
                return f"EXISTS {{ {self._membership(term)} }}"
            case Values(field, values):
                # One document may hold a list where another holds one value, or none.
                held = f"[] + coalesce(d.{escape.name(field)}, [])"
                return f"any(value IN {held} WHERE value IN {self.hold(list(values))})"
        raise TypeError(f"{term!r} has not been resolved")

    def concepts(self, term: Linked) -> str:
        entity = self.schema.label("Entity")
        if term.ids is None:
            return f"MATCH (concept:{entity})"
        ids = self.hold(list(term.ids))
        if not term.narrower:
            return f"MATCH (concept:{entity}) WHERE concept.id IN {ids}"
        return f"MATCH (top:{entity})<-[:BROADER*0..]-(concept) WHERE top.id IN {ids} WITH DISTINCT concept"

    def link_conditions(self, term: Linked) -> list[str]:
        conditions = ["link.major"] if term.major else []
        if term.qualifiers:
            conditions.append(
                f"any(q IN link.qualifiers WHERE toLower(q) IN {self.hold(list(term.qualifiers))})"
            )
        return conditions

    def _of_sentences(self, keys: tuple[str, ...], sentences: str, zone: str) -> str:
        """The documents of the sentences that `sentences` finds for each `key`."""
        where = "" if zone == "any" else f" WHERE sentence.field = {self.hold(zone)}"
        return (
            f"UNWIND {self.hold(list(keys))} AS key\n{sentences}\n"
            f"WITH DISTINCT sentence{where}\nMATCH (d)-[:CONTAINS]->(sentence)\nWITH DISTINCT d"
        )

    def _membership(self, term: SavedSet) -> str:
        return f"(d)-[:IN]->(:{self.schema.label('DocumentSet')} {{name: {self.hold(term.name)}}})"


def subquery(body: str, scope: str = "") -> str:
    return f"CALL ({scope}) {{\n{indent(body, '  ')}\n}}"
