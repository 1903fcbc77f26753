"""Reads askback's own language as a strategy: one query, or lines that refer to earlier ones."""

import re

from askback_grammar import limits
from askback_grammar.dialects.layout import pasted_rows
from askback_grammar.dialects.results import Line, Strategy
from askback_grammar.errors import Span
from askback_grammar.lexicon import OPERATOR, PATTERN, QUOTED, QUOTES
from askback_grammar.parser import parse
from askback_grammar.tree import Query

_LABEL = re.compile(r"(?:#([0-9]{1,4})[.:]?|([0-9]{1,4})[.):])\s+")
_IN_QUOTES = re.compile(rf"{QUOTED}|{PATTERN}|[{QUOTES}][\s\S]*")
_REFERENCE = re.compile(r"(?<![^\s(])#[0-9]+\b")


class Reader:
    def __init__(self, text: str) -> None:
        self.text = text

    def read(self) -> Strategy:
        limits.check_length(self.text)
        labelled = _LABEL.match(self.text.lstrip())
        if (
            labelled
            and re.match(OPERATOR, labelled.string[labelled.end() :])
            and "\n" not in self.text.strip()
        ):
            labelled = None
        if not labelled and not _REFERENCE.search(_IN_QUOTES.sub("", self.text)):
            query = parse(self.text)
            return Strategy(query, (Line(1, self.text.strip(), query),), ())
        earlier: dict[int, Query] = {}
        lines: list[Line] = []
        budget = limits.LineBudget()
        for row in pasted_rows(self.text):
            label = _LABEL.match(self.text, row.start, row.end) if labelled else None
            number = int(label[1] or label[2]) if label else max(earlier, default=0) + 1
            query = parse(self.text[: row.end], earlier, start=label.end() if label else row.start)
            earlier[number] = budget.checked(query, Span(row.start, row.end))
            lines.append(Line(number, self.text[row.start : row.end], query))
        return Strategy(lines[-1].query, tuple(lines), ())
