"""Turns one term of askback's language, with its prefixes, into a leaf."""

import re
from typing import NamedTuple

from askback_grammar import lexicon
from askback_grammar.errors import QueryError, Span
from askback_grammar.frames import read_frame
from askback_grammar.lexicon import FIELD_NAME, QUALIFIER_WORD, QUOTED, QUOTES, WORD, unquoted
from askback_grammar.tree import Concept, Pattern, Query, Range, SavedSet, Text

_QUALIFIER = rf"(?:{QUOTED}|{QUALIFIER_WORD})"
PREFIX = rf"(?:(?P<field>{FIELD_NAME}|{QUOTED}):)?+(?P<exact>=)?+"
VALUE = (
    rf"(?P<value>{lexicon.FRAME}(?![^\s()∧∨¬])|{lexicon.PATTERN}|@?{QUOTED}|\*(?=/{_QUALIFIER})|{WORD}?(?=/{QUOTED})|{WORD})"
    rf"(?:/(?P<qualifiers>{_QUALIFIER}(?:,{_QUALIFIER})*))?"
)
OR_QUOTE_IT = "or put it in double quotes to search for it as text"


class Scope(NamedTuple):
    """What the prefixes of a term, and of the groups around it, say."""

    field: str | None = None
    concept: str | None = None
    exact: bool = False

    def within(self, prefixed: re.Match[str]) -> "Scope":
        name, exact = prefixed.group("field", "exact")
        if name is None:
            return self._replace(exact=True) if exact else self
        if name.lower() in lexicon.CONCEPT_PREFIXES:
            return Scope(None, name.lower(), bool(exact))
        inherited = self.exact and not self.concept
        return Scope(_content(name, Span(*prefixed.span("field"))).lower(), None, bool(exact) or inherited)


def read_term(term: re.Match[str], outer: Scope) -> Query:
    span = Span(*term.span("token"))
    value, qualifiers = term.group("value", "qualifiers")
    scope = outer.within(term)
    if qualifiers and scope.concept not in ("tag", "major"):
        raise QueryError(
            "only a tag takes qualifiers after a slash",
            f'write tag:"Asthma"/"drug therapy", {OR_QUOTE_IT}',
            span=span,
        )
    if value[0] in "[{":
        return _read_analysed(term, scope, span)
    if value[0] == "@" and (term.start("value") == span.start or value[-1] in QUOTES):
        if term.start("value") != span.start:
            raise QueryError("a saved set takes no prefix", "join the two with AND", span=span)
        return SavedSet(_content(value[1:], span), span=span)
    if value[0] not in QUOTES:
        if scope.field and ".." in value and value[0] in "-.0123456789":
            return _read_range(scope.field, value, span)
        if foreign := lexicon.FOREIGN.match(value):
            fix = lexicon.FOREIGN_SYNTAX[foreign.lastgroup or ""][1]
            raise QueryError(f"'{value}' is not askback's syntax", f"{fix}, {OR_QUOTE_IT}", span=span)
    if scope.concept is None:
        return Text(_content(value, span), scope.field, scope.exact, span=span)
    return Concept(
        "entity" if scope.concept == "entity" else "tag",
        _content(value, span),
        narrower=not scope.exact,
        major=scope.concept == "major",
        qualifiers=tuple(_content(name, span) for name in re.findall(_QUALIFIER, qualifiers or "")),
        span=span,
    )


def _read_analysed(term: re.Match[str], scope: Scope, span: Span) -> Query:
    """A frame or a pattern."""
    value = term["value"]
    if re.fullmatch(r"\[[A-Za-z][A-Za-z /:~]*[0-9]*\]", value) and term.string[: span.start].strip():
        raise QueryError(
            f"{value} looks like a PubMed field tag",
            f"use the PubMed dialect (--dialect pubmed), {OR_QUOTE_IT}",
            span=span,
        )
    if scope.concept or scope.exact or scope.field not in (None, "title", "text", "abstract"):
        raise QueryError(
            f"a {'frame' if value[0] == '[' else 'pattern'} takes no prefix but title: or text:",
            f"leave the prefix out, {OR_QUOTE_IT}",
            span=span,
        )
    if value[0] == "[":
        return read_frame(term.string, Span(*term.span("value")), scope.field)
    if not value[1:-1].strip():
        raise QueryError("the pattern is empty", "write it like {B and T cells}", span=span)
    return Pattern(" ".join(value[1:-1].split()), scope.field, span=span)


def _content(value: str, span: Span) -> str:
    content = value and unquoted(value)
    if not content.strip():
        raise QueryError("a word or name is missing here", "fill it in, or remove this part", span=span)
    return content


def _read_range(field: str, value: str, span: Span) -> Range:
    bounds = lexicon.RANGE.fullmatch(value)
    if not bounds or value == "..":
        raise QueryError(
            f"'{value}' is not a range of numbers or dates",
            f"write 2015..2020, 2015.., ..2020 or 2015-03..2016-01-15, {OR_QUOTE_IT}",
            span=span,
        )
    low, high = bounds.groups()
    if low and high and _is_reversed(low, high):
        raise QueryError("the range ends before it starts", f"write {high}..{low}", span=span)
    return Range(field, low, high, span=span)


def _is_reversed(low: str, high: str) -> bool:
    try:
        return float(low) > float(high)
    except ValueError:
        return low[: len(high)] > high
