"""Excel workbooks. Every visible sheet with the columns of the main one is read."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import IO, Any

from askback.errors import FileError
from askback.formats.options import Columns
from askback.formats.source import Source
from askback.formats.tables.grid import HEADER_SEARCH_ROWS, Line, find_header, table_rows
from askback.formats.tables.names import document_names, snake_case
from askback.formats.tables.rows import Row, to_records
from askback.records import Record, Skipped

Sheets = dict[str, Callable[[], Iterator[list[Any]]]]


def read(source: Source, columns: Columns) -> Iterator[Record | Skipped]:
    return to_records(rows(source, document_names(columns)), columns, source.name, typed=False)


def rows(source: Source, known_names: frozenset[str]) -> Iterator[Row | Skipped]:
    for sheet in sheets(source, known_names):
        yield from [sheet] if isinstance(sheet, Skipped) else table_rows(sheet, known_names, source.name)


def lines(source: Source, known_names: frozenset[str]) -> Iterator[Line]:
    for sheet in sheets(source, known_names):
        if not isinstance(sheet, Skipped):
            yield from sheet


def sheets(source: Source, known_names: frozenset[str]) -> Iterator[Iterator[Line] | Skipped]:
    with source.seekable_file() as file, _explained(source):
        found = _xlsx_sheets(file) if source.head.startswith(b"PK") else _xls_sheets(file)
        names_by_sheet = {}
        for title, cells in found.items():
            grid = [row for _, row in islice(_lines(source, cells), HEADER_SEARCH_ROWS)]
            if (header := find_header(grid, known_names)).width:
                names_by_sheet[title] = {snake_case(str(name)) for name in grid[header.place]} & known_names
        main = max(names_by_sheet.values(), key=len, default=set())
        for title, names in names_by_sheet.items():
            if names == main or 2 * len(names & main) > len(main):
                yield _lines(source, found[title])
            else:
                yield source.skip(0, f"the sheet {title!r} lacks the columns of the main sheet")


def _lines(source: Source, cells: Callable[[], Iterator[list[Any]]]) -> Iterator[Line]:
    with _explained(source):
        for number, row in enumerate(cells(), 1):
            yield number, [_plain(cell) for cell in row]


def _plain(cell: Any) -> Any:
    if isinstance(cell, str):
        return cell.replace("_x000D_", "").replace("\r\n", "\n").strip()
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell


def _xlsx_sheets(file: IO[bytes]) -> Sheets:
    import openpyxl

    def cells(sheet: Any) -> Iterator[list[Any]]:
        sheet.reset_dimensions()  # many programs state them wrongly
        return map(list, sheet.iter_rows(values_only=True))

    warnings.filterwarnings("ignore", module="openpyxl")  # about styles and extensions, which are not read
    book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    return {sheet.title: partial(cells, sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"}


def _xls_sheets(file: IO[bytes]) -> Sheets:
    import io

    import xlrd

    book = xlrd.open_workbook(file_contents=file.read(), logfile=io.StringIO(), ragged_rows=True)

    def value(cell: Any) -> Any:
        if cell.ctype == xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(cell.value, book.datemode)
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
        return None if cell.ctype == xlrd.XL_CELL_ERROR else cell.value

    def cells(sheet: Any) -> Iterator[list[Any]]:
        return (list(map(value, row)) for row in sheet.get_rows())

    return {sheet.name: partial(cells, sheet) for sheet in book.sheets() if not sheet.visibility}


@contextmanager
def _explained(source: Source) -> Iterator[None]:
    try:
        yield
    except FileError:
        raise
    except Exception as error:  # the libraries raise whatever the damage leads them to
        raise source.error(
            f"it cannot be read as a workbook ({error}); it may be damaged or have a password",
            "open it in a spreadsheet and save it as xlsx or CSV, without a password",
        ) from None
