"""What the writers share: brackets around every group, and a NOT that always has a left side."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from askback_grammar.dialects.export_terms import Label, Term, export_terms, untranslatable
from askback_grammar.dialects.medline import Fields
from askback_grammar.dialects.results import Notes, Translation
from askback_grammar.errors import QueryError
from askback_grammar.printer import unparse
from askback_grammar.tree import And, Concept, Near, Not, Or, Query, Range, Text, all_of, any_of, leaves

MAX_PAIRS = 400


@dataclass(frozen=True)
class Piece(Query):
    """A finished term of the other language."""

    text: str


def any_piece(texts: Iterable[str]) -> Query:
    return any_of(map(Piece, dict.fromkeys(texts)))


class QueryWriter(ABC):
    name: str
    everything: str
    and_word, or_word, not_word = "AND", "OR", "NOT"
    tokenized = False

    def __init__(self) -> None:
        self.notes = Notes()

    @abstractmethod
    def term(self, term: Term) -> Query: ...

    @abstractmethod
    def range(self, bounds: Range) -> Query: ...

    @abstractmethod
    def heading(self, heading: Concept) -> Query: ...

    @abstractmethod
    def near(self, near: Near) -> Query: ...

    def label(self, label: Concept) -> Query:
        raise untranslatable(label, f"{self.name} knows no tags but MeSH headings", "use words or headings")

    def write(self, query: Query) -> Translation:
        text = self.joined(self.pieces(export_terms(query, self.notes, self.tokenized)))
        return Translation(text, self.notes.all())

    def pieces(self, query: Query) -> Query:
        match query:
            case Piece():
                return query
            case And(parts):
                return all_of(map(self.pieces, parts))
            case Or(parts):
                either = any_of(map(self.pieces, self.alternatives(parts)))
                return any_of(dict.fromkeys(either.parts)) if isinstance(either, Or) else either
            case Not(part):
                return Not(self.pieces(part))
            case Near():
                return self.near(query)
            case Term():
                if query.inflections_unknown and {None, "title", "text", "keywords"} & set(query.fields):
                    self.notes.approximate(
                        f"{query.source} is searched as typed, without inflections", query.span
                    )
                return self.term(query)
            case Range():
                return self.range(query)
            case Concept():
                return self.heading(query)
            case Label(concept):
                return self.label(concept)
        raise TypeError(f"not a query: {query!r}")

    def alternatives(self, parts: tuple[Query, ...]) -> Iterable[Query]:
        """The parts of an OR that must be written."""
        return parts

    def loosened(self, near: Near, reason: str) -> Query:
        self.notes.approximate(f"{reason}, so '{_describe(near)}' becomes AND, which finds more", near.span)
        return all_of([self.pieces(near.left), self.pieces(near.right)])

    def unknown_field(self, leaf: Query) -> QueryError:
        return untranslatable(leaf, f"{self.name} has no such field", "leave this part out")

    def codes(self, term: Term, table: Mapping[str, Fields]) -> list[str]:
        """The entries of `table` that together are the term's fields, widest first."""
        wanted = set(term.fields)
        remaining = set(wanted)
        found = []
        for code, fields in table.items():
            if wanted.issuperset(fields) and remaining.intersection(fields):
                found.append(code)
                remaining.difference_update(fields)
        for field in term.fields:
            if field in remaining:
                raise self.unknown_field(Text(term.source.text, field, span=term.span))
        return found

    def joined(self, query: Query) -> str:
        if isinstance(query, Piece):
            return query.text
        if isinstance(query, Or):
            return f" {self.or_word} ".join(map(self._operand, query.parts))
        parts = query.parts if isinstance(query, And) else (query,)
        required = [self._operand(part) for part in parts if not isinstance(part, Not)]
        excluded = [self._operand(part.part) for part in parts if isinstance(part, Not)]
        return f" {self.not_word} ".join([f" {self.and_word} ".join(required) or self.everything, *excluded])

    def _operand(self, query: Query) -> str:
        return query.text if isinstance(query, Piece) else f"({self.joined(query)})"


def zone_of(near: Near) -> str | None:
    """Both sides lie in one zone, so one that names the title or text decides."""
    named = (field for term in leaves(near) if isinstance(term, Term) for field in term.fields if field)
    return next(named, None)


def plain_pairs(near: Near) -> list[tuple[str, str]] | None:
    """Each word on the left with each on the right; None with wildcards, nested proximity or too many."""
    sides: list[list[str]] = []
    for side in (near.left, near.right):
        terms = side.parts if isinstance(side, Or) else (side,)
        if any(isinstance(term, Near) for term in terms):
            return None
        sides.append([each for term in terms if isinstance(term, Term) for each in term.spellings])
    left, right = sides
    if len(left) * len(right) > MAX_PAIRS or any(mark in each for each in left + right for mark in "*?#"):
        return None
    return [(first, second) for first in left for second in right]


def _describe(near: Near) -> str:
    def plain(query: Query) -> Query:
        match query:
            case Term(source):
                return Text(source.text)
            case Near(left, right, distance, ordered):
                return Near(plain(left), plain(right), distance, ordered)
            case Or(parts):
                return any_of(map(plain, parts))
        return query

    text = unparse(plain(near))
    return text if len(text) < 80 else f"{text[:76]} ..."
