"""Turns the leaves of a resolved query into what the writers need: words spelled out, fields gathered."""

from dataclasses import dataclass, replace
from itertools import product
from math import prod

from askback_grammar.dialects.medline import Fields
from askback_grammar.dialects.results import Notes
from askback_grammar.errors import QueryError
from askback_grammar.printer import as_written
from askback_grammar.resolved import Linked, Phrases, Resolved, Values, Words
from askback_grammar.tree import (
    And,
    Concept,
    Frame,
    Near,
    Not,
    Or,
    Pattern,
    Query,
    Range,
    SavedSet,
    Text,
    all_of,
    any_of,
)

MAX_SPELLINGS = 64
_MATCHED_BY_VALUE = ("publication_types", "journal", "journal_abbreviation", "language")


@dataclass(frozen=True)
class Term(Query):
    """Any of `spellings`, in any of `fields`. Terms that were typed alike have the same `source`."""

    source: Text
    fields: Fields
    spellings: tuple[str, ...]
    inflections_unknown: bool = False


@dataclass(frozen=True)
class Label(Query):
    """A tag that is no MeSH heading."""

    concept: Concept


def export_terms(query: Query, notes: Notes, tokenized: bool) -> Query:
    """A tree of Term, Range, Concept (MeSH) and Label. `tokenized` spells words without their punctuation."""

    def convert(node: Query) -> Query:
        match node:
            case And(parts):
                return all_of(map(convert, parts))
            case Or(parts):
                return _gathered(any_of(map(convert, parts)))
            case Not(part):
                return Not(convert(part))
            case Near(left, right):
                return replace(node, left=convert(left), right=convert(right))
            case Words():
                return _words(node, notes, tokenized)
            case Linked():
                return _linked(node, notes)
            case Phrases(words=phrases):
                notes.approximate(
                    f"{node} is searched as written out, and misses the texts that elide it",
                    as_written(node).span,
                )
                return convert(any_of(phrases))
            case Values(field, values, written=Text() as text) if _is_clearer_by_value(node, text):
                return _term(replace(text, field=field), tuple(map(str, values)))
            case Values(field, written=Text() | Range() as written):
                return convert(replace(written, field=field))  # the engine reads `author:` as `authors:`
            case Resolved():
                return convert(as_written(node))
            case Text():
                return replace(_term(node, (node.text,)), inflections_unknown=not node.exact)
            case Concept("entity"):
                return _entity(node, notes)
            case Frame():
                raise untranslatable(node, "frames exist only in askback", "use a phrase, or NEAR")
            case Pattern():
                raise untranslatable(node, "patterns exist only in askback", "write out its phrases")
            case SavedSet():
                raise untranslatable(
                    node, "a saved set exists only in askback", "write out the query behind it"
                )
        return node

    return convert(query)


def untranslatable(leaf: Query, reason: str, fix: str) -> QueryError:
    return QueryError(f"{leaf} cannot be exported: {reason}", fix, code="untranslatable", span=leaf.span)


def _term(text: Text, spellings: tuple[str, ...]) -> Term:
    return Term(replace(text, field=None), (text.field,), spellings, span=text.span)


def _is_clearer_by_value(leaf: Values, text: Text) -> bool:
    """Here a word can pick several journals or types, while elsewhere each must be named in full."""
    if leaf.field not in _MATCHED_BY_VALUE or not 0 < len(leaf.values) <= MAX_SPELLINGS:
        return False
    return all(str(value).casefold() != text.text.casefold() for value in leaf.values)


def _words(words: Words, notes: Notes, tokenized: bool) -> Term:
    written = words.written if isinstance(words.written, Text) else as_written(replace(words, written=None))
    assert isinstance(written, Text)
    choices = [
        list(dict.fromkeys([token.text, *(token.forms if token.kind == "inflected" else ())]))
        for token in words.tokens
    ]
    if prod(map(len, choices)) > MAX_SPELLINGS:
        notes.approximate(
            f"in '{written.text}', only the last word's inflections are spelled out", written.span
        )
        choices = [*(forms[:1] for forms in choices[:-1]), choices[-1]]
    spellings = [" ".join(forms) for forms in product(*choices)]
    if not tokenized and any(token.text not in written.text.lower() for token in words.tokens):
        spellings.insert(0, written.text)  # `β` is also `beta`
    elif not tokenized:
        spellings[0] = written.text
    zone = None if words.zone == "any" else words.zone
    return _term(replace(written, field=zone), tuple(spellings))


def _linked(linked: Linked, notes: Notes) -> Query:
    named = as_written(replace(linked, written=None)) if linked.names else as_written(linked)
    span = linked.written.span if linked.written else None
    parts: list[Query] = []
    for concept in named.parts if isinstance(named, Or) else [named]:
        assert isinstance(concept, Concept)
        concept = replace(concept, span=span)
        if concept.kind == "entity":
            parts.append(_entity(concept, notes))
        else:
            parts.append(Label(concept) if linked.sources and "mesh" not in linked.sources else concept)
    return any_of(parts)


def _entity(entity: Concept, notes: Notes) -> Term:
    if entity.name == "*":
        raise untranslatable(entity, "only askback knows which entities a text mentions", "name the entities")
    notes.approximate(f"{entity} is searched by its name, without synonyms or narrower concepts", entity.span)
    return _term(Text(entity.name, exact=True, span=entity.span), (entity.name,))


def _gathered(query: Query) -> Query:
    """`a OR keywords:a` is one term in two fields."""
    if not isinstance(query, Or):
        return query
    parts: list[Query] = []
    places: dict[Text, int] = {}
    for part in query.parts:
        if not isinstance(part, Term):
            parts.append(part)
            continue
        place = places.setdefault(part.source, len(parts))
        if place == len(parts):
            parts.append(part)
            continue
        first = parts[place]
        assert isinstance(first, Term)
        fuller = max(first, part, key=lambda term: (not term.inflections_unknown, len(term.spellings)))
        parts[place] = replace(fuller, fields=tuple(dict.fromkeys(first.fields + part.fields)))
    return any_of(parts)
