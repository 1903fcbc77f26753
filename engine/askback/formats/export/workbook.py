"""An Excel workbook of one sheet."""

from typing import IO, Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell

from askback.errors import FileError
from askback.formats.export.table import NOT_XML, Table
from askback.formats.formulas import defused
from askback_grammar.resolved import Scalar

MOST_ROWS = 1_048_575
LONGEST_CELL = 32_767  # UTF-16 code units
LARGEST_NUMBER = 10**15 - 1
_OTHER_FORMAT = "export to .csv or .jsonl, which have no such limit"


def write(table: Table, file: IO[bytes]) -> None:
    if table.size > MOST_ROWS:
        raise FileError(f"a worksheet holds {MOST_ROWS:,} documents, not {table.size:,}", _OTHER_FORMAT)
    book = Workbook(write_only=True)
    sheet = book.create_sheet("documents")
    sheet.freeze_panes = "B2"
    sheet.column_dimensions["B"].width = sheet.column_dimensions["C"].width = 60
    header, cleaned = table.header, 0
    sheet.append(header)
    try:
        for row in table.rows():
            texts = {name: cell for name, cell in zip(header, row, strict=True) if isinstance(cell, str)}
            _check_lengths(texts)
            cleaned += any(map(NOT_XML.search, texts.values()))
            sheet.append([_cell(sheet, value) for value in row])
    except BaseException:
        sheet.close()
        raise
    book.save(file)
    if cleaned:
        table.notes.append(
            f"xlsx cannot hold control characters; in {cleaned:,} of the documents they became spaces"
        )


def _check_lengths(texts: dict[str, str]) -> None:
    for name, text in texts.items():
        if (length := len(text.encode("utf-16-le")) // 2) > LONGEST_CELL:
            raise FileError(
                f"the {name} of {texts['id']} has {length:,} characters, and an xlsx cell holds {LONGEST_CELL:,}; "
                "nothing was written",
                _OTHER_FORMAT,
            )


def _cell(sheet: Any, value: Scalar | None) -> Any:
    if isinstance(value, int) and abs(value) > LARGEST_NUMBER:
        value = str(value)  # Excel would round it
    if not isinstance(value, str):
        return value
    cell = WriteOnlyCell(sheet, NOT_XML.sub(" ", value))
    cell.data_type = "s"
    if defused(value) != value:
        cell.quotePrefix = True  # so that it stays text when it is edited
    return cell
