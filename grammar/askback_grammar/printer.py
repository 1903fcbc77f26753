"""Prints a query in askback's language, so that it parses back to itself."""

import re

from askback_grammar import lexicon
from askback_grammar.lexicon import quoted
from askback_grammar.limits import is_bracketed
from askback_grammar.resolved import Linked, Resolved, Values, Words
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
    any_of,
)

_WORD = re.compile(lexicon.WORD)
_FIELD_NAME = re.compile(lexicon.FIELD_NAME)
_QUALIFIER_WORD = re.compile(lexicon.QUALIFIER_WORD)
_READ_AS_SYNTAX = re.compile(rf"{lexicon.OPERATOR}|[=@]|#[0-9]+\Z|\*/|{lexicon.FIELD_NAME}:|.*\.\.")


def unparse(query: Query) -> str:
    match query:
        case And(parts):
            return " AND ".join(_within(query, part) for part in parts)
        case Or(parts):
            return " OR ".join(_within(query, part) for part in parts)
        case Not(part):
            return f"NOT {_within(query, part)}"
        case Near(left, right, distance, ordered):
            operator = "BEFORE" if ordered else "NEAR"
            return f"{_within(query, left)} {operator}/{distance} {_within(query, right)}"
        case Text(text, field, exact):
            return f"{_prefix(field)}{'=' * exact}{_word(text)}"
        case Range(field, low, high):
            return f"{_prefix(field)}{low or ''}..{high or ''}"
        case Concept():
            return _concept(query)
        case Frame(head, modifier, field):
            return f"{_prefix(field)}[{_frame_words(head)}, {_frame_words(modifier)}]"
        case Pattern(body, field):
            return f"{_prefix(field)}{{{body}}}"
        case SavedSet(name):
            return f"@{_word(name)}"
        case Resolved():
            return unparse(as_written(query))
    raise TypeError(f"not a query: {query!r}")


def as_written(leaf: Resolved) -> Query:
    """What the user wrote for a resolved leaf or, where the engine made it, what they would write."""
    if leaf.written is not None:
        return leaf.written
    match leaf:
        case Words(tokens, zone):
            kinds = {token.kind for token in tokens}
            exact = "exact" in kinds and "inflected" not in kinds
            return Text(" ".join(token.text for token in tokens), None if zone == "any" else zone, exact)
        case Linked(relationship, ids, names, narrower, major, qualifiers):
            return any_of(
                Concept("tag" if relationship == "TAGGED" else "entity", name, narrower, major, qualifiers)
                for name in names or ids or [lexicon.ANY_CONCEPT]
            )
        case Values(field, values):
            return any_of(Text(str(value), field) for value in values)
    raise TypeError(f"not a query: {leaf!r}")


def _within(parent: Query, child: Query) -> str:
    if isinstance(child, Resolved):
        child = as_written(child)
    return f"({unparse(child)})" if is_bracketed(child, parent) else unparse(child)


def _word(text: str) -> str:
    plain = _WORD.fullmatch(text) and not _READ_AS_SYNTAX.match(text) and not lexicon.FOREIGN.match(text)
    return text if plain else quoted(text)


def _frame_words(words: str | None) -> str:
    if words is None:
        return lexicon.ANY_WORD
    return words if words != lexicon.ANY_WORD and re.fullmatch(lexicon.FRAME_WORDS, words) else quoted(words)


def _prefix(field: str | None) -> str:
    if field is None:
        return ""
    plain = _FIELD_NAME.fullmatch(field) and field.lower() not in lexicon.CONCEPT_PREFIXES
    return f"{field if plain else quoted(field)}:"


def _concept(concept: Concept) -> str:
    prefix = f"{'major' if concept.major else concept.kind}:{'' if concept.narrower else '='}"
    if not concept.qualifiers:
        return prefix + _word(concept.name)
    name = concept.name if concept.name == lexicon.ANY_CONCEPT else quoted(concept.name)
    qualifiers = (each if _QUALIFIER_WORD.fullmatch(each) else quoted(each) for each in concept.qualifiers)
    return f"{prefix}{name}/{','.join(qualifiers)}"
