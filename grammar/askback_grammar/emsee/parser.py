"""The text of an expression as a tree. `-`, `/` and `+` are text like any letter."""

import re
from functools import cache

import pyparsing as pp

from askback_grammar.emsee.expansion import MAX_PHRASES, size
from askback_grammar.emsee.tree import Expression, Sum, product
from askback_grammar.errors import QueryError, Span

MAX_CHARACTERS = 2_000
MAX_NESTING = 12

_EXAMPLE = "(B ⊕ T) * cells"
_QUOTED = r'"(?:[^"]|"")*"'
_SYMBOL = re.compile(rf'{_QUOTED}|[()⊕|*"]|[^()⊕|*"\s][^()⊕|*"]*')
_OPERATORS = ("⊕", "|", "*")


def is_expression(text: str) -> bool:
    """Whether it is algebra, and not plain English."""
    return any(operator in text for operator in _OPERATORS)


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise _too_large(text, f"has more than {MAX_CHARACTERS:,} characters")


def check_size(text: str, phrases: int) -> None:
    if phrases > MAX_PHRASES:
        raise _too_large(text, f"stands for more than {MAX_PHRASES} phrases")


def parse(text: str) -> Expression:
    check_length(text)
    _check_symbols(text)
    expression: Expression = _grammar().parse_string(re.sub(r"\s", " ", text), parse_all=True)[0]
    check_size(text, size(expression))
    return expression


@cache
def _grammar() -> pp.ParserElement:
    expression = pp.Forward()
    quoted = pp.Regex(_QUOTED).set_parse_action(lambda found: [found[0][1:-1].replace('""', '"')])
    words = pp.Regex(r'[^()⊕|*"]+').set_parse_action(lambda found: " ".join(found[0].split()))
    factor = quoted | words | pp.Suppress("(") + expression + pp.Suppress(")")
    term = (factor + (pp.Opt(pp.Suppress("*")) + factor)[...]).set_parse_action(lambda found: product(*found))
    expression <<= pp.DelimitedList(term, pp.one_of("⊕ |")).set_parse_action(
        lambda found: Sum(tuple(found)) if len(found) > 1 else found[0]
    )
    return expression


def _check_symbols(text: str) -> None:
    """Every fault shows in two neighbouring symbols or in the brackets, and is best worded from them."""

    def fault(cause: str, fix: str, symbol: re.Match[str]) -> QueryError:
        return QueryError(cause, fix, span=Span(*symbol.span()), source=text)

    opened: list[re.Match[str]] = []
    last = None
    for symbol in _SYMBOL.finditer(text):
        if symbol[0] == '"':
            raise fault("this quote is never closed", 'add a " after the words', symbol)
        if symbol[0].startswith('"') and not symbol[0][1:-1].strip():
            raise fault("these quotes hold no words", "put words between them, or drop them", symbol)
        if symbol[0] == ")" and not opened:
            raise fault("this bracket closes nothing", "drop it, or put the words in quotes", symbol)
        if symbol[0] in (*_OPERATORS, ")") and (last is None or last[0] in (*_OPERATORS, "(")):
            raise fault(f"words are missing before this {symbol[0]}", f"write it like {_EXAMPLE}", symbol)
        if symbol[0] == "(":
            opened.append(symbol)
            if len(opened) > MAX_NESTING:
                raise _too_large(text, f"has more than {MAX_NESTING} levels of brackets")
        elif symbol[0] == ")":
            opened.pop()
        last = symbol
    if last is None:
        raise QueryError("the pattern is empty", f"write it like {_EXAMPLE}", span=Span(0, len(text)))
    if last[0] in _OPERATORS:
        fix = "in a pattern * joins words, and is no wildcard" if last[0] == "*" else "add them, or drop it"
        raise fault(f"words are missing after this {last[0]}", fix, last)
    if opened:
        raise fault("this bracket is never closed", "add a ) after its last words", opened[-1])


def _too_large(text: str, fault: str) -> QueryError:
    return QueryError(
        f"the pattern {fault}",
        "split it into several patterns, joined by OR",
        code="too-large",
        span=Span(0, len(text)),
        source=text,
    )
