"""From rows, of a file or from Python, to records."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from askback.errors import FileError
from askback.formats.options import Columns
from askback.formats.tables.cells import ColumnHabits
from askback.formats.tables.layout import Layout, has_prose, named_column
from askback.formats.tables.names import listed
from askback.formats.values import NO_PROSE, flattened, is_nested, storable
from askback.records import Record, Skipped

NO_ID = "it has no id in the column {!r}"
LAYOUTS_KEPT = 1024
SAMPLE_ROWS = 1000
SAMPLE_CHARACTERS = 4_000_000


class Row(NamedTuple):
    line: int
    header: tuple[str, ...]
    cells: Sequence[Any]


def row_of(value: Any, line: int, file: str) -> Row | Skipped:
    """The row of a dict, or of a string that is a document's text."""
    if isinstance(value, dict | Mapping):
        if any(map(is_nested, value.values())):
            pairs = list(flattened(value))
            return Row(line, tuple(name for name, _ in pairs), [cell for _, cell in pairs])
        return Row(line, tuple(value), tuple(value.values()))
    if value is None or isinstance(value, str):
        return Row(line, ("text",), (value,))
    return Skipped(file, line, f"it is {repr(value)[:40]}, not an object with named fields")


RowOrSkipped = TypeVar("RowOrSkipped", bound=Row | Skipped)


def sampled(rows: Iterable[RowOrSkipped]) -> tuple[list[Row], Iterator[RowOrSkipped]]:
    """The first rows, to learn from, and then all rows from the start."""
    rows = iter(rows)
    first: list[RowOrSkipped] = []
    size = 0
    for row in rows:
        first.append(row)
        if isinstance(row, Row):
            size += sum(len(cell) for cell in row.cells if isinstance(cell, str | list))
        if len(first) >= SAMPLE_ROWS or size >= SAMPLE_CHARACTERS:
            break
    return [row for row in first if isinstance(row, Row)], chain(first, rows)


def all_columns(sample: list[Row]) -> list[str]:
    return list(dict.fromkeys(str(column) for row in sample for column in row.header))


def require_column(header: Sequence[str], wanted: str, option: str, file: str) -> int:
    place = named_column(header, wanted)
    if place is None:
        raise FileError(
            f"{file}: there is no column {wanted!r}; its columns are {listed(header)}",
            f"give one of those to --{option}",
        )
    return place


def check_columns(header: Sequence[str], columns: Columns, file: str) -> None:
    """Refuse a table that lacks a column that the user named, or has nothing to index."""
    for option, wanted in (("id", columns.id), ("title", columns.title), ("text", columns.text)):
        if wanted:
            require_column(header, wanted, option, file)
    if not has_prose(header, columns):
        raise FileError(
            f"{file}: no column holds a title or a text; its columns are {listed(header)}",
            "name the column with --text or --title (text= or title= in Python)",
        )


def to_records(
    rows: Iterable[Row | Skipped], columns: Columns, file: str, typed: bool = True
) -> Iterator[Record | Skipped]:
    """Cells that are not `typed`, as in CSV, are read as the numbers, dates and lists that they spell."""
    sample, rows = sampled(rows)
    if header := all_columns(sample):
        check_columns(header, columns, file)
    sampled_cells: dict[str, list[Any]] = defaultdict(list)
    for sampled_row in sample:
        for column, cell in zip(sampled_row.header, sampled_row.cells, strict=True):
            sampled_cells[column].append(cell)

    @lru_cache(maxsize=LAYOUTS_KEPT)
    def habits_of(column: str) -> ColumnHabits:
        return ColumnHabits(str(column), sampled_cells.get(column, ()), file, typed)

    @lru_cache(maxsize=LAYOUTS_KEPT)
    def layout_of(header: tuple[str, ...]) -> Layout:
        layout = Layout(list(map(str, header)), columns)
        layout.adopt(lambda place: habits_of(header[place]), typed)
        return layout

    for row in rows:
        if isinstance(row, Skipped):
            yield row
            continue
        record = layout_of(row.header).record(row.cells, row.line)
        if record.title or record.text:
            if columns.id and record.id is None:
                yield Skipped(file, row.line, NO_ID.format(columns.id))
            else:
                yield record
        elif any(storable(cell) is not None for cell in row.cells):
            yield Skipped(file, row.line, NO_PROSE)
