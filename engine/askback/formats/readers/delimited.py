"""CSV, TSV and their kin. A row with broken quotes costs only itself."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Any

from askback.formats.formulas import restored
from askback.formats.options import USUAL_COLUMNS, Columns
from askback.formats.source import RECORD_LIMIT, Source
from askback.formats.tables.grid import HEADER_SEARCH_ROWS, Header, Line, find_header, table_rows
from askback.formats.tables.layout import has_prose
from askback.formats.tables.names import document_names
from askback.formats.tables.rows import Row, to_records
from askback.records import Record, Skipped

SEPARATORS = ",\t;|"
NO_SEPARATOR = "\x1f"
DECLARED_SEPARATOR = re.compile(r'"?sep=([^"\n ])"?\n', re.I)
CODE_FENCE = re.compile(r"```\w*\s*")


def read(source: Source, columns: Columns) -> Iterator[Record | Skipped]:
    return to_records(rows(source, document_names(columns)), columns, source.name, typed=False)


def rows(source: Source, known_names: frozenset[str]) -> Iterator[Row | Skipped]:
    return table_rows(lines(source, known_names), known_names, source.name)


def lines(source: Source, known_names: frozenset[str]) -> Iterator[Line | Skipped]:
    separator, header, grid = dialect(source, known_names)
    return source.one_by_one(_Parser(source, separator, len(grid[header.place])).lines())


def dialect(source: Source, known_names: frozenset[str]) -> tuple[str, Header, list[list[str]]]:
    """The separator that gives the best header, with that header and the first rows."""
    csv.field_size_limit(RECORD_LIMIT)
    declared = DECLARED_SEPARATOR.match(source.opening)
    candidates = []
    for separator in declared[1] if declared else NO_SEPARATOR + SEPARATORS:
        reader = csv.reader(io.StringIO(source.opening + "\n"), delimiter=separator, skipinitialspace=True)
        grid = [[cell.strip() for cell in cells] for cells in islice(reader, HEADER_SEARCH_ROWS)]
        candidates.append((separator, find_header(grid, known_names), grid))

    def merit(candidate: tuple[str, Header, list[list[str]]]) -> tuple[int, int, int]:
        _, header, grid = candidate
        width = len(grid[header.place])
        return header.known, sum(len(cells) == width > 1 for cells in grid[header.place :]), header.width

    return max(candidates, key=merit)


def starts_as_table(source: Source, columns: Columns = USUAL_COLUMNS) -> bool:
    """Whether a text file is a table, as Excel's "Unicode text" is."""
    separator, header, grid = dialect(source, document_names(columns))
    names, *data = grid[header.place :]
    data = [cells for cells in data if any(cells)]
    fitting = sum(len(cells) in (len(names), len(names) + 1) for cells in data)
    if header.width < 2 or (header.place > 0 and header.known < 2):
        return False
    return (
        fitting > len(data) / 2
        if has_prose(names, columns)
        else separator == "\t" and fitting == len(data) > 2
    )


class _Parser:
    def __init__(self, source: Source, separator: str, width: int) -> None:
        self.source = source
        self.separator = separator
        self.width = width
        self.unread = source.lines()
        self.put_back: deque[tuple[int, str]] = deque()
        self.taken: list[tuple[int, str]] = []

    def _feed(self) -> Iterator[str]:
        while line := self.put_back.popleft() if self.put_back else next(self.unread, None):
            if self.taken or not CODE_FENCE.fullmatch(line[1]):
                self.taken.append(line)
                yield line[1]

    def _reader(self, text: Iterator[str] | list[str], **options: Any) -> Iterator[list[str]]:
        return csv.reader(text, delimiter=self.separator, skipinitialspace=True, **options)

    def lines(self) -> Iterator[Line | Skipped]:
        in_broken_row = False
        while True:
            try:
                for cells in self._reader(self._feed(), strict=True):
                    number = self.taken[0][0]
                    self.taken.clear()
                    if in_broken_row and any(cells) and len(cells) < self.width:
                        yield self.source.skip(number, "it follows a broken quote and is not a whole row")
                        continue
                    in_broken_row &= not cells
                    yield number, [restored(cell.strip()) for cell in cells]
                return
            except csv.Error as error:
                recovered = self._recover(error)
                in_broken_row = isinstance(recovered, Skipped)
                yield recovered

    def _recover(self, error: csv.Error) -> Line | Skipped:
        """Read the row's first line in the ways of sloppier writers, and go on from its second."""
        (number, text), *rest = self.taken
        has_last_newline = self.taken[-1][1].endswith("\n")
        self.taken.clear()
        self.put_back.extendleft(reversed(rest))
        for options in self._lenient_options(text):
            cells = next(self._reader([text], **options))
            if len(cells) == self.width:
                return number, [cell.strip() for cell in cells]
        is_last_row = not any(line.count(self.separator) >= max(1, self.width - 1) for _, line in rest)
        if "end of data" in str(error) and is_last_row and not has_last_newline:
            raise self.source.error("it is cut short inside a quoted cell", "export it again", number)
        return self.source.skip(number, 'a quote is not closed; inside a quoted cell, write " as ""')

    def _lenient_options(self, text: str) -> Iterator[dict[str, Any]]:
        if '\\"' in text:
            yield {"escapechar": "\\"}
        balanced = text.count('"') % 2 == 0
        if balanced and re.search(rf'" +(?:{re.escape(self.separator)}|$)', text):
            yield {}
        if balanced or self.separator == "\t":
            yield {"quoting": csv.QUOTE_NONE}
        if balanced:
            yield {}
