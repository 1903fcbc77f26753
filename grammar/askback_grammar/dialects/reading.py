"""What the PubMed and Ovid readers share: brackets, operators, references to lines, and their slips."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field

from askback_grammar import limits
from askback_grammar.dialects.layout import Layout, Row
from askback_grammar.dialects.results import Line, Notes, Strategy
from askback_grammar.errors import QueryError, Span
from askback_grammar.lexicon import QUOTES
from askback_grammar.tree import Not, Or, Query, Text, all_of, any_of

# A quote that has lost its partner must not pair up with that of the next term.
PHRASE = (
    rf"[{QUOTES}]{{1,2}}+(?!\s(?:AND|OR|NOT|or)\s)(?:[^{QUOTES}\[]++|\[(?![A-Za-z][A-Za-z/ :]+\]))++"
    rf"[{QUOTES}]{{1,2}}+"
    r"(?!(?!(?i:and|or|not)\b)\w)"
)

# Both hold for every document, and are told apart by identity. The second stands for a part left out.
EVERYTHING = Or((Text("all"), Not(Text("all"))))
LEFT_OUT = Or(EVERYTHING.parts)


@dataclass(slots=True)
class Item:
    """A token, or with `items` a group. `suffix` is the field tag, or what follows a heading's slash."""

    kind: str  # "term", "heading", "operator", "(", ")", "group", "lines"
    text: str
    span: Span
    suffix: str = ""
    items: list["Item"] = field(default_factory=list)


Step = tuple[str, Query]  # an operand with the "and" or "or" before it


class StrategyReader(ABC):
    def __init__(self, text: str) -> None:
        self.pasted = text
        self.notes = Notes()
        self.layout = Layout(text, self.notes)
        self.budget = limits.LineBudget()
        self.earlier: dict[str, Query] = {}
        self._unused: dict[str, Row] = {}
        self._label = ""
        self._terms = 0

    @abstractmethod
    def read_search(self, start: int, end: int) -> Query: ...

    @abstractmethod
    def read_operand(self, item: Item, suffix: str) -> Query:
        """A term, with the field tag that it has or that a group around it has."""

    @abstractmethod
    def join(self, steps: list[Step], span: Span) -> Query:
        """Applies the dialect's order of operators."""

    @abstractmethod
    def missing_operator(self, before: Item, after: Item) -> None:
        """Raises, unless the two are to be joined with AND."""

    def read(self) -> Strategy:
        searches = self.layout.searches
        by_number = all(search.label.isdigit() for search in searches)
        lines = []
        for position, search in enumerate(searches, 1):
            self._label, self._terms = search.label, 0
            span = Span(search.start, search.end)
            query = self.budget.checked(self.read_search(search.start, search.end), span)
            if search.label in self.earlier:
                self.notes.repair(f"two lines are numbered {search.label}; later lines mean the second", span)
            self.earlier[search.label], self._unused[search.label] = query, search
            number = int(search.label) if by_number else position
            lines.append(Line(number, self.pasted[search.first : search.last], query))
        del self._unused[self._label]
        for label, search in self._unused.items():
            self.notes.approximate(f"no later line uses line {label}", Span(search.start, search.end))
        return Strategy(lines[-1].query, tuple(lines), self.notes.all())

    def reference(self, label: str, span: Span) -> Query:
        if label not in self.earlier:
            own = label == self._label
            raise QueryError(
                f"line {label} refers to itself" if own else f"there is no line {label} before this one",
                "correct the number" + ("" if self.layout.numbered else "; lines are counted from 1"),
                code="unknown-line",
                span=span,
            )
        self._unused.pop(label, None)
        return self.counted(self.earlier[label], span)

    def counted(self, query: Query, span: Span) -> Query:
        self._terms += self.budget.gauge.measure(query).terms
        limits.check_terms(self._terms, span)
        return query

    def expression(self, tokens: list[Item], span: Span, suffix: str = "") -> Query:
        return self.read_group(_nested(tokens, span), suffix)

    def read_group(self, group: Item, suffix: str) -> Query:
        steps: list[Step] = []
        pending: list[Item] = []
        previous = None
        for item in group.items:
            if item.kind == "operator":
                pending.append(item)
                continue
            if previous and not pending:
                self.missing_operator(previous, item)
            operator, negated = self._operator(pending, first=previous is None) if pending else ("and", False)
            query = self.read_item(item, suffix)
            if query is not LEFT_OUT:
                steps.append((operator, Not(query) if negated else query))
            previous, pending = item, []
        if previous is None:
            raise QueryError("there is nothing to search for here", "add a term", span=group.span)
        if pending:
            self._drop_operator(pending[0])
        if len(steps) > 1 and all(operator == "and" for operator, _ in steps[1:]):
            steps = [step for step in steps if step[1] is not EVERYTHING] or steps[:1]
        if len(steps) < 2:
            return steps[0][1] if steps else LEFT_OUT
        return self.join(steps, group.span)

    def read_item(self, item: Item, suffix: str) -> Query:
        if item.kind == "group":
            return self.read_group(item, item.suffix or suffix)
        return self.read_operand(item, suffix)

    def _operator(self, operators: list[Item], first: bool) -> tuple[str, bool]:
        names = [operator.text.lower() for operator in operators]
        joining = set(names) - {"not"}
        if len(joining) > 1 or names.count("not") > 1 or (joining and names[0] == "not"):
            span = Span(operators[0].span.start, operators[-1].span.end)
            raise QueryError(
                "no term stands between these operators", "add one, or remove an operator", span=span
            )
        if joining and (first or len(names) - names.count("not") > 1):
            self._drop_operator(operators[0])
        return "or" if "or" in joining else "and", "not" in names

    def _drop_operator(self, operator: Item) -> None:
        self.notes.repair(f"line {self._label}: a spare '{operator.text}' is ignored", operator.span)

    def unquoted(self, text: str, span: Span) -> str:
        """The words of a term, with single spaces and no quotes."""
        if not text.isascii() and any(quote in text for quote in QUOTES[1:]):
            self.notes.repair("curly quotes are read as straight ones", span)
            text = re.sub(f"[{QUOTES}]", '"', text)
        if text.count('"') % 2:
            self.notes.repair(f"line {self._label}: a quote without a partner is ignored", span)
        return " ".join(text.replace('"', " ").split())

    def whole_heading(self, tokens: list[Item]) -> None:
        """Makes one heading of the last three tokens, where they are like `Wounds and Injuries`."""
        first, operator, last = tokens[-3:]
        tokens[-3:] = [
            Item(
                last.kind, f"{first.text} and {last.text}", Span(first.span.start, last.span.end), last.suffix
            )
        ]
        self.notes.repair(f"'{tokens[-1].text}' is read as one heading, not as two terms", operator.span)


def ends_in_bare_and(tokens: list[Item]) -> bool:
    """Whether the last token follows plain words and an `and`, and so may end a heading that lacks quotes."""
    if len(tokens) < 3:
        return False
    first, operator, last = tokens[-3:]
    plain = first.kind == "term" and not first.suffix and re.fullmatch(r"\*?[^\W\d][\w\s,'/*-]+", first.text)
    return bool(plain) and operator.text == "and" and operator.kind == "operator" and last.text[0].isalpha()


def joined(operator: str, parts: list[Query]) -> Query:
    return any_of(parts) if operator == "or" else all_of(parts)


def _nested(tokens: list[Item], span: Span) -> Item:
    open_groups = [Item("group", "", span)]
    for token in tokens:
        if token.kind == "(":
            open_groups.append(Item("group", "", token.span))
            if len(open_groups) > limits.MAX_PASTED_BRACKETS:
                raise limits.too_large("levels of brackets", limits.MAX_PASTED_BRACKETS, token.span)
        elif token.kind != ")":
            open_groups[-1].items.append(token)
        elif len(open_groups) == 1:
            raise QueryError(
                "this bracket closes nothing", "remove it, or add a ( before it", span=token.span
            )
        else:
            group = open_groups.pop()
            group.suffix = token.suffix
            open_groups[-1].items.append(group)
    if len(open_groups) > 1:
        raise QueryError(
            "this bracket is never closed", "add a ) where its group ends", span=open_groups[-1].span
        )
    return open_groups[0]


def scan(pattern: re.Pattern[str], text: str, start: int, end: int) -> Iterator[re.Match[str]]:
    for count, token in enumerate(pattern.finditer(text, start, end)):
        if count > limits.MAX_TERMS + limits.MAX_SYMBOLS:
            raise limits.too_large("terms", limits.MAX_TERMS, Span(*token.span()))
        yield token
