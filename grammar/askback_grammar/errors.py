"""The errors that users see. Each names the cause, the place and the fix."""

from dataclasses import dataclass

EXCERPT_MARGIN = 40


@dataclass(frozen=True, slots=True)
class Span:
    """Half-open character offsets into the text of a query."""

    start: int
    end: int


class Error(Exception):
    """The root of every error that askback raises on purpose."""

    def __init__(self, cause: str, fix: str = "") -> None:
        super().__init__(cause)
        self.cause = cause
        self.fix = fix

    def headline(self) -> str:
        return self.cause

    def __str__(self) -> str:
        return f"{self.headline()}\n  fix: {self.fix}" if self.fix else self.headline()


class QueryError(Error):
    """A query that cannot be read or resolved. With `source` and `span` it points at the place."""

    def __init__(
        self, cause: str, fix: str = "", *, code: str = "syntax", span: Span | None = None, source: str = ""
    ) -> None:
        super().__init__(cause, fix)
        self.code = code
        self.span = span
        self.source = source

    def headline(self) -> str:
        if self.span is None or not self.source:
            return f"{self.code}: {self.cause}"
        start = min(self.span.start, len(self.source))
        line_number = self.source.count("\n", 0, start) + 1
        line_start = self.source.rfind("\n", 0, start) + 1
        line = self.source[line_start:].partition("\n")[0].replace("\t", " ")
        column = start - line_start
        width = max(1, min(self.span.end - start, len(line) - column, EXCERPT_MARGIN))
        left = max(0, column - EXCERPT_MARGIN)
        excerpt = line[left : column + width + EXCERPT_MARGIN].rstrip()
        pointer = " " * (column - left) + "^" * width
        return f"{self.code} at {line_number}:{column + 1}: {self.cause}\n  {excerpt}\n  {pointer}"
