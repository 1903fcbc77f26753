"""CSV, TSV and their kin."""

import csv
from collections.abc import Iterator

from askback.formats.options import Columns
from askback.formats.source import Source
from askback.formats.tables.rows import Row, to_records
from askback.records import Record, Skipped


def starts_as_table(source: Source) -> bool:
    return False


def read(source: Source, columns: Columns) -> Iterator[Record | Skipped]:
    csv.field_size_limit(1 << 30)
    reader = csv.reader(source.text(), delimiter=max(",;\t", key=source.opening.partition("\n")[0].count))
    header = tuple(next(reader, ()))
    rows = (
        Row(reader.line_num, header, [int(c) if c.isdecimal() and c[0] != "0" else c for c in cells])
        for cells in source.one_by_one(reader)
        if len(cells) == len(header)
    )
    return to_records(rows, columns, source.name)
