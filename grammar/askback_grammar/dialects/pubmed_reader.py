"""Reads PubMed searches: the tokens, and their left-to-right order."""

import re

from askback_grammar.dialects import subheadings
from askback_grammar.dialects.layout import NAME
from askback_grammar.dialects.pubmed_tags import HEADING_TAGS, read_tagged, read_untagged, split_tag
from askback_grammar.dialects.reading import (
    PHRASE,
    Item,
    Step,
    StrategyReader,
    ends_in_bare_and,
    joined,
    scan,
)
from askback_grammar.errors import QueryError, Span
from askback_grammar.lexicon import QUOTES
from askback_grammar.tree import Query

_OPERATOR = (
    rf"(?:(?i:and|or|not)(?![^\s()#{QUOTES}])|\|\|?|&&?(?!\s+[a-z][a-z ]*\[(?i:sh|mh|mesh|subh|majr)))"
)
_WORD = rf"[^\s()\[\]|{QUOTES}]++"
_TAG = r"\[[^\[\]]*+\]"
_DATE = rf"[{QUOTES}]?([0-9]{{4}}[0-9/]*+)[{QUOTES}]?"
_DATE_RANGE = re.compile(rf"{_DATE}\s*(?:{_TAG}\s*)?:\s*{_DATE}(?=\s*\[)")
_TOKEN = re.compile(
    rf"(?P<operator>{_OPERATOR})|(?P<open>\()"
    rf"|(?:(?P<close>\))|(?P<dates>{_DATE_RANGE.pattern})|(?P<reference>#\s?[0-9]++[a-z]?\b)"
    rf"|(?P<term>\*?{PHRASE}(?:/[A-Za-z][A-Za-z &]*+(?=\[))?"
    rf"|[{QUOTES}]?{_WORD}(?:\s++(?!{_OPERATOR}|#[0-9]){_WORD})*+(?:[{QUOTES}](?=\s*[\[)]|\s+{_OPERATOR}|$))?))"
    rf"(?:\s*+(?P<tag>{_TAG}))?|(?P<stray>\S)"
)
_HISTORY_COLUMNS = re.compile(r"\s(?:(?P<filters>Filters(?: applied)?:)|Sort by:)")
_LABEL = re.compile(NAME)
_SYMBOLS = {"&": "AND", "|": "OR"}


class Reader(StrategyReader):
    _has_hash = False

    def read_search(self, start: int, end: int) -> Query:
        text = self.layout.text
        if column := _HISTORY_COLUMNS.search(text, start, end):
            rest = text[column.start() : end].strip()
            self.notes.approximate(f"'{rest}' is not applied", Span(column.start() + 1, end))
            end = column.start()
        self._has_hash = "#" in text[start:end]
        return self.expression(self._tokens(start, end), Span(start, end))

    def _tokens(self, start: int, end: int) -> list[Item]:
        tokens: list[Item] = []
        for found in scan(_TOKEN, self.layout.text, start, end):
            span = Span(*found.span())
            operator, term, tag = found.group("operator", "term", "tag")
            tag = tag[1:-1] if tag else ""
            if operator:
                tokens.append(Item("operator", _SYMBOLS.get(operator[0], operator), span))
            elif term and (tag or any(map(str.isalnum, term))):
                tokens.append(Item("term", term, span, tag))
                if tag and ends_in_bare_and(tokens) and _is_one_heading(tokens):
                    self.whole_heading(tokens)
            elif found["open"] or found["close"]:
                tokens.append(Item(found[0][0], "", span, tag))
                if tag:
                    self.notes.repair("PubMed takes no tag on a group; it is put on each term within", span)
            elif found["dates"]:
                tokens.append(Item("term", _DATE_RANGE.sub(r"\1:\2", found[0]).partition("[")[0], span, tag))
            elif found["reference"]:
                tokens.append(Item("term" if tag else "lines", found["reference"], span, tag))
            elif found[0] in "[]":
                raise QueryError(
                    "this square bracket is not part of a tag that follows a term",
                    "write term[tiab], with one tag for each term",
                    span=span,
                )
            else:
                self.notes.repair(f"a stray '{found[0]}' is ignored", span)
        for token in tokens:
            if token.kind == "operator" and not token.text.isupper():
                self.notes.repair("operators in lower case are read as AND, OR and NOT", token.span)
                break
        return tokens

    def read_operand(self, item: Item, suffix: str) -> Query:
        tag = item.suffix or suffix
        if item.kind == "lines":
            return self.reference(item.text[1:].strip(), item.span)
        if not tag and self._names_line(item.text):
            if self._has_hash:
                self.notes.repair(f"{item.text} is read as #{item.text}", item.span)
            return self.reference(item.text, item.span)
        words, quoted = self.unquoted(item.text, item.span), item.text[-1] in QUOTES
        if tag.strip():
            return self.counted(read_tagged(words, quoted, tag, self.notes, item.span), item.span)
        return self.counted(read_untagged(words, quoted, self.notes, item.span), item.span)

    def _names_line(self, text: str) -> bool:
        if not self.earlier or not _LABEL.fullmatch(text):
            return False
        return text in self.earlier or (text.isdigit() and len(text) < 4)

    def missing_operator(self, before: Item, after: Item) -> None:
        if before.suffix or before.kind == after.kind != "term":
            gap = self.layout.text[after.span.start : after.span.start + 30].partition("\n")[0]
            self.notes.repair(
                f"no operator stands before '{gap}'; like PubMed, askback reads AND", after.span
            )

    def join(self, steps: list[Step], span: Span) -> Query:
        current, run = steps[1][0], [steps[0][1]]
        for operator, query in steps[1:]:
            if operator != current:
                current, run = operator, [self.budget.gauge.checked(joined(current, run), span)]
            run.append(query)
        return joined(current, run)


def _is_one_heading(tokens: list[Item]) -> bool:
    first, _, last = tokens[-3:]
    tag = split_tag(last.suffix)[0]
    if tag not in (*HEADING_TAGS, "sh"):
        return False
    if subheadings.full_name(f"{first.text.rpartition('/')[2]} and {last.text}"):
        return True
    among_capitals = len(tokens) > 3 and tokens[-4].text in ("AND", "OR")
    return first.text[0].isupper() and (last.text[0].isupper() or among_capitals)
