"""Reads askback's query language.

pyparsing finds the terms, operators and groups. Precedence is applied to its flat lists afterwards,
which is several times faster than a grammar rule for each level.
"""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import pyparsing as pp

from askback_grammar import lexicon, limits
from askback_grammar.errors import QueryError, Span
from askback_grammar.lexicon import FIELD_NAME, OPERATOR, QUOTES
from askback_grammar.proximity import near
from askback_grammar.terms import OR_QUOTE_IT, PREFIX, VALUE, Scope, read_term
from askback_grammar.tree import Not, Query, all_of, any_of

SYMBOLS = {"∧": "and", "∨": "or", "¬": "not"}


class Group(NamedTuple):
    opener: re.Match[str]
    items: list["Item"]


Item = re.Match[str] | Group


def parse(text: str, earlier: Mapping[int, Query] | None = None, *, start: int = 0) -> Query:
    """The tree of the query in `text[start:]`. `#1` stands for `earlier[1]`."""
    try:
        limits.check_length(text)
        _check_before_parsing(text, start)
        items = list(_grammar().parse_string(" " * start + text[start:]))
        if not items:
            raise QueryError(
                "the query is empty", "type a word, such as insulin", span=Span(start, len(text))
            )
        return _Reader(earlier or {}).read(items, Scope(), Span(start, len(text)))
    except QueryError as error:
        error.source = text
        raise


@cache
def _grammar() -> pp.ParserElement:
    def token(pattern: str) -> pp.ParserElement:
        return pp.Regex(rf"\s*+(?P<token>{pattern})", as_match=True)

    def fault(pattern: str) -> pp.ParserElement:
        return token(pattern).add_parse_action(_refuse)

    item = token(rf"(?P<operator>{OPERATOR})|{PREFIX}{VALUE}")
    group = pp.Forward()
    sequence = pp.ZeroOrMore(item | group | fault(r"[^\s)]"))
    group <<= (token(rf"{PREFIX}\(") + sequence + pp.Opt(token(r"\)"))).add_parse_action(_close_group)
    margin = pp.Regex(r"\s*").leave_whitespace().suppress()
    return (margin + sequence + pp.Opt(fault(r"\)"))).parse_with_tabs()


def _span(token: re.Match[str]) -> Span:
    return Span(*token.span("token"))


def _close_group(_text: str, _location: int, found: pp.ParseResults) -> list[Group]:
    opener, *items = found
    bracket = Span(opener.end() - 1, opener.end())
    if not items or isinstance(items[-1], Group) or items.pop()["token"] != ")":
        raise QueryError("this bracket is never closed", "add a )", span=bracket)
    if not items:
        raise QueryError("these brackets are empty", "put a query in them, or remove them", span=bracket)
    return [Group(opener, items)]


def _refuse(text: str, _location: int, found: pp.ParseResults) -> None:
    """Says why the grammar cannot go on at this character."""
    start = found[0].start("token")
    here = Span(start, start + 1)
    if text[start] == ")":
        raise QueryError("this bracket closes nothing", "remove it, or add a ( before it", span=here)
    prefix = re.compile(PREFIX).match(text, start)
    end = prefix.end() if prefix else start
    if text.startswith(tuple("[]{}"), end):
        form = "frame, as in [pollution, air]" if text[end] in "[]" else "pattern, as in {B and T cells}"
        raise QueryError(
            f"this '{text[end]}' is not part of a whole {form}",
            f"complete it, {OR_QUOTE_IT}",
            span=Span(end, end + 1),
        )
    if text.startswith(tuple(QUOTES), end):
        raise QueryError("this quote is never closed", 'add a " after the phrase', span=Span(end, end + 1))
    raise QueryError(
        f"a word, phrase or group must follow '{text[start:end]}' directly",
        f"write title:word or =word without a space, {OR_QUOTE_IT}",
        span=Span(start, end),
    )


def _check_before_parsing(text: str, start: int) -> None:
    """Refuses what would keep pyparsing busy for long, or exhaust its stack."""
    if len(text) - start <= limits.MAX_TERMS and text.count("(", start) <= limits.MAX_NESTING:
        return
    depth = terms = others = 0
    pieces = rf"(?P<other>{OPERATOR}|[()]|{FIELD_NAME}:|=)|{VALUE}|(?P<unclosed>[{QUOTES}\[{{])"
    for piece in re.compile(pieces).finditer(text, start):
        if piece["unclosed"]:
            return
        depth += (piece[0] == "(") - (piece[0] == ")")
        terms += not piece["other"]
        others += bool(piece["other"])
        if depth > limits.MAX_NESTING:
            raise limits.too_deep(Span(*piece.span()))
        if terms > limits.MAX_TERMS:
            limits.check_terms(terms, Span(*piece.span()))
        if others > limits.MAX_SYMBOLS:
            raise limits.too_large("operators and brackets", limits.MAX_SYMBOLS, Span(*piece.span()))


class _Reader:
    """Applies precedence: NEAR, then NOT, then AND, then OR."""

    def __init__(self, earlier: Mapping[int, Query]) -> None:
        self.earlier = earlier
        self.gauge = limits.Gauge()
        self.terms = 0

    def read(self, items: list[Item], scope: Scope, span: Span) -> Query:
        alternatives: list[Query] = []
        required: list[Query] = []
        negations = 0
        position = 0
        while position < len(items):
            operator = _operator(items[position])
            if not operator:
                operand, position = self._proximity(items, position, scope)
                for _ in range(negations):
                    operand = self.gauge.checked(Not(operand), span)
                required.append(operand)
                negations = 0
                continue
            _check_operands(items, position)
            if operator == "or":
                alternatives.append(all_of(required))
                required = []
            negations += operator == "not"
            position += 1
        return self.gauge.checked(any_of([*alternatives, all_of(required)]), span)

    def _proximity(self, items: list[Item], position: int, scope: Scope) -> tuple[Query, int]:
        query = self._operand(items[position], scope)
        position += 1
        while position < len(items) and "/" in (operator := _operator(token := items[position])):
            assert not isinstance(token, Group)
            _check_operands(items, position)
            right = self._operand(items[position + 1], scope)
            name, _, digits = operator.partition("/")
            before = self.gauge.measure(query).terms + self.gauge.measure(right).terms
            query = near(query, right, limits.number(digits), name != "near", _span(token), self.gauge)
            self._count(self.gauge.measure(query).terms - before, _span(token))
            position += 2
        return query, position

    def _operand(self, item: Item, scope: Scope) -> Query:
        if isinstance(item, Group):
            return self.read(item.items, scope.within(item.opener), _span(item.opener))
        if lexicon.REFERENCE.fullmatch(item["token"]):
            return self._reference(item, scope)
        self.terms += 1
        return read_term(item, scope)

    def _reference(self, token: re.Match[str], scope: Scope) -> Query:
        name, span = token["token"], _span(token)
        query = self.earlier.get(limits.number(name[1:]))
        if query is None:
            known = f"the last one is #{max(self.earlier)}" if self.earlier else "run a search first"
            raise QueryError(
                f"there is no earlier search {name}",
                f"{known}, {OR_QUOTE_IT}",
                code="unknown-line",
                span=span,
            )
        if scope != Scope():
            raise QueryError("an earlier search takes no prefix", f"move {name} out of the group", span=span)
        self._count(self.gauge.measure(query).terms, span)
        return query

    def _count(self, terms: int, span: Span) -> None:
        self.terms += terms
        limits.check_terms(self.terms, span)


def _operator(item: Item) -> str:
    if isinstance(item, Group) or not (operator := item["operator"]):
        return ""
    return SYMBOLS.get(operator) or operator.casefold()


def _check_operands(items: list[Item], position: int) -> None:
    token, operator = items[position], _operator(items[position])
    following = _operator(items[position + 1]) if position + 1 < len(items) else "end"
    assert not isinstance(token, Group)
    if position == 0 and operator != "not":
        cause = "has nothing before it"
    elif following == "not" and "/" in operator:
        cause = "joins words and phrases, not NOT"
    elif following not in ("", "not"):
        cause = "has nothing after it"
    else:
        return
    raise QueryError(
        f"'{token['token']}' {cause}", f"add a term, remove it, {OR_QUOTE_IT}", span=_span(token)
    )
