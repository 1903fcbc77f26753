"""Finds the searches in a pasted strategy, among line numbers, headings, hit counts and wrapped lines."""

import re
from dataclasses import dataclass
from itertools import pairwise

from askback_grammar import limits
from askback_grammar.dialects.results import Notes
from askback_grammar.errors import QueryError, Span
from askback_grammar.lexicon import QUOTES

NAME = r"[0-9]{1,4}[a-z]?|[A-Z]"
_OPERATOR = r"(?i:and|or|not|adj[0-9]*)\b"
_JOINS = rf"{_OPERATOR}(?!/|\s+[0-9]+\s*[-–]\s*[0-9]+\s*$)"  # `or/1-5` starts a search of its own
_LABEL = re.compile(
    rf"(?P<hash>#\s?)?(?P<name>[0-9]{{1,4}}[a-z]?|[A-Z](?=[.)]\s+[#(0-9]))"
    rf"(?:(?P<mark>\.(?=[(\"“#*]|[A-Za-z]{{3}}|or/|[0-9]+\s+{_OPERATOR})"
    rf"|[.):](?=\s|$)|\t|\s\s)|(?=\s|$))\s*+(?!{_JOINS})"
)
_QUERY_SYNTAX = re.compile(
    rf"\[|[*${QUOTES}]|/\s*(?:$|\)|[a-z]{{2}}\b|(?i:and|not|exp)\b)|\.\s?[a-z]{{2}}\s?(?:[.,]|$)"
    r"|\b(?:AND|OR|NOT|adj[0-9]*)\b"
    r"|(?i:^(?:limit\s+#?[0-9]|remove duplicates|(?:and|or)/|exp\s|from\s+[0-9]))"
)
_COMBINATION = re.compile(rf"(?:[\s()]++|#?(?:{NAME})\b|{_OPERATOR})++$")
_CAPTION = re.compile(
    rf"(?i:search|query):\s*|Search\s+(?=\(\()|[A-Za-z][A-Za-z ]{{2,40}}:\s+(?=[(#]*(?:{NAME})\s+{_OPERATOR})"
)
_HEADING = re.compile(
    r"[A-Z][^:]*:(?:\s(?!\s*(?:or|and|not)\b)|$)|[-=_\s]+$"
    r"|(?i:(?:#\s*)?searches\b|search (?:strateg|combin|histor|number)"
    r"|(?:ovid|medline|pubmed)\b.*(?:medline|search|strategy|[0-9]{4})|(?:appendix|table|concept|block)\s+[0-9])"
)
_CONTINUES = re.compile(rf"{_JOINS}|\)|\[[A-Za-z /:]+\]")
_UNFINISHED = re.compile(rf"(?:(?<![^\s)\]])(?:{_OPERATOR})|(?<![^\s(])[{QUOTES}][\w\s,*-]*)$")
_NUMBER = r"[0-9][0-9,]*"
_COUNT = re.compile(
    rf"(?i:(?:total\s+)?(?:references|results|hits|records)\s*[=:]\s*{_NUMBER}"
    rf"|(?<=\s)\(?{_NUMBER}\s+(?:results|hits|records|references)\)?|\(n\s*=\s*{_NUMBER}\))$"
    rf"|(?<=[\s.\]/])\({_NUMBER}\)?$"
    rf"|(?:(?<=\t)|(?<=\s\s)|(?<=[\])/.{QUOTES}]\s)){_NUMBER}(?:\s+[0-9:]{{8}})?$"
)
_BARE_COUNT = re.compile(rf"(?<=\s){_NUMBER}$")
_EXPECTS_NUMBER = re.compile(rf"(?:{_OPERATOR}|\bfrom|\bto|[-–=:,#])$|\b(?i:and|or)/$")
_TAIL = 60  # counts and dangling operators are looked for in so many characters at a line's end


@dataclass
class Row:
    """A line of the pasted text, or a search that runs over several. `start` is behind the label."""

    first: int
    start: int
    end: int
    last: int
    label: str = ""


class Layout:
    """`text` is the pasted text, of the same length, with blanks for all that is not part of a search."""

    def __init__(self, pasted: str, notes: Notes) -> None:
        self.text = pasted
        self._notes = notes
        self._blanks: list[Span] = []
        rows = pasted_rows(pasted)
        self.numbered = self._is_numbered(rows)
        if self.numbered:
            rows = self._take_labels(rows)
        self._take_counts(rows)
        self.searches = self._gather(rows)
        self._blank_out()
        if not self.searches:
            raise QueryError("there is no search in this text", "paste a strategy", span=Span(0, len(pasted)))
        self._number()

    def _body(self, row: Row) -> str:
        return self.text[row.start : row.end]

    def _is_search(self, row: Row) -> bool:
        body = self._body(row)
        if body.count("(") > body.count(")") or _UNFINISHED.search(body, max(0, len(body) - _TAIL)):
            return True
        return bool(_QUERY_SYNTAX.search(body) or _COMBINATION.match(body) or _CAPTION.match(body))

    def _is_numbered(self, rows: list[Row]) -> bool:
        labels = [_LABEL.match(self._body(row)) for row in rows]
        for row, label in zip(rows, labels, strict=True):
            if label:
                numbers = [_ordinal(each["name"]) for each in labels if each]
                if numbers[0] + 1 in numbers or any(abs(a - b) == 1 for a, b in pairwise(numbers)):
                    return True
                return bool(label["hash"] or label["mark"]) and row.start + label.end() < rows[-1].end
            if self._is_search(row):
                break
        return False

    def _take_labels(self, rows: list[Row]) -> list[Row]:
        previous = None
        kept: list[Row] = []
        for row in rows:
            if label := _LABEL.match(self._body(row)):
                ordinal = _ordinal(label["name"])
                alone = row.start + label.end() == row.end
                steps = range(2) if alone else range(-3, 4)  # a number alone may be a hit count
                if previous is None or ordinal - previous in steps or label["hash"] or label["mark"]:
                    row.label, row.start, previous = label["name"], row.start + label.end(), ordinal
            if kept and not row.label and re.fullmatch(_NUMBER, self._body(row)):
                self._skip_count(Span(row.start, row.end))
            else:
                kept.append(row)
        return kept

    def _take_counts(self, rows: list[Row]) -> None:
        uncounted = [row for row in rows if row.start < row.end and not self._take_count(row, _COUNT)]
        if 2 * len(uncounted) <= len(rows):  # most lines have a count, so `1 or 2 345` has one too
            for row in uncounted:
                self._take_count(row, _BARE_COUNT)

    def _take_count(self, row: Row, pattern: re.Pattern[str]) -> bool:
        count = pattern.search(self.text, max(row.start + 1, row.end - _TAIL), row.end)
        before = self.text[row.start : count.start()].rstrip() if count else ""
        if not count or _EXPECTS_NUMBER.search(before[-_TAIL:]):
            return False
        self._skip_count(Span(*count.span()))
        row.end = row.start + len(before)
        return True

    def _skip_count(self, span: Span) -> None:
        self._blanks.append(span)
        self._notes.repair("hit counts at the ends of lines are ignored", span)

    def _gather(self, rows: list[Row]) -> list[Row]:
        searches: list[Row] = []
        label = ""  # of a heading, or alone on its line: it names the search below
        open_brackets = 0
        unfinished = after_heading = False
        for row, following in zip(rows, [*rows[1:], None], strict=False):
            body = self._body(row)
            continues = (
                bool(searches) and not row.label and (open_brackets > 0 or bool(_CONTINUES.match(body)))
            )
            if not body or (
                not continues and len(rows) > 1 and self._is_heading(row, following, label, unfinished)
            ):
                self._blanks.append(Span(row.first, row.end))
                if body:
                    self._notes.repair(f"'{body[:_TAIL]}' is read as a heading", Span(row.start, row.end))
                label, after_heading = row.label or label, True
                continue
            wrapped = self.numbered and not (
                after_heading or _COMBINATION.match(body) or _CAPTION.match(body)
            )
            if searches and not (row.label or label) and (continues or unfinished or wrapped):
                searches[-1].end, searches[-1].last = row.end, row.last
            else:
                row.label = row.label or label
                if caption := _CAPTION.match(body):
                    self._notes.repair(
                        f"'{caption[0].strip()}' is read as a heading", Span(row.start, row.end)
                    )
                    row.start += caption.end()
                searches.append(row)
                open_brackets = 0
            unquoted = re.sub(r'"[^"]*"', "", body) if '"' in body else body
            open_brackets += unquoted.count("(") - unquoted.count(")")
            unfinished = bool(_UNFINISHED.search(body, max(0, len(body) - _TAIL)))
            label, after_heading = "", False
        return searches

    def _is_heading(self, row: Row, following: Row | None, label: str, unfinished: bool) -> bool:
        if self._is_search(row):
            return False
        if row.label:
            if following is None or following.label:
                return following is not None and following.label.lower() == f"{row.label}a"
            return self._is_search(following) and not _CONTINUES.match(self._body(following))
        return bool(_HEADING.match(self._body(row))) or (self.numbered and not label and not unfinished)

    def _blank_out(self) -> None:
        if self._blanks:
            characters = list(self.text)
            for span in self._blanks:
                characters[span.start : span.end] = " " * (span.end - span.start)
            self.text = "".join(characters)

    def _number(self) -> None:
        labels = [search.label for search in self.searches]
        if all(map(str.isdigit, labels)) and all(int(a) > int(b) for a, b in pairwise(labels)):
            self.searches.reverse()  # PubMed's history lists the newest search first
        previous = 0
        for search in self.searches:
            search.label = search.label or str(previous + 1)
            previous = max(previous, _ordinal(search.label))


def pasted_rows(text: str) -> list[Row]:
    limits.check_length(text)
    rows = []
    for line in re.finditer(r"[^\s\ufeff][^\n\r]*", text):
        end = line.start() + len(line[0].rstrip())
        rows.append(Row(line.start(), line.start(), end, end))
        if len(rows) > limits.MAX_LINES:
            raise limits.too_large("lines", limits.MAX_LINES, Span(*line.span()))
    return rows


def _ordinal(label: str) -> int:
    """3 for both `3` and `3a`; letters count from A."""
    return int(label.rstrip("abcdefghijklmnopqrstuvwxyz")) if label[0].isdigit() else ord(label) - ord("@")
