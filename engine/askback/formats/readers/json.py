"""JSON Lines, a JSON array, or an object that holds its documents in an array or under their ids."""

import json
import re
from collections.abc import Iterator
from typing import IO, Any

import orjson

from askback.formats.options import Columns
from askback.formats.source import Source
from askback.formats.tables.rows import Row, row_of, to_records
from askback.records import Record, Skipped


def read(source: Source, columns: Columns) -> Iterator[Record | Skipped]:
    return to_records(rows(source, columns), columns, source.name)


def rows(source: Source, columns: Columns = Columns()) -> Iterator[Row | Skipped]:
    for item in source.one_by_one(_lines(source)):
        yield item if isinstance(item, Skipped) else row_of(item[1], item[0], source.name)


def _lines(source: Source) -> Iterator[tuple[int, Any] | Skipped]:
    for number, line in source.lines():
        try:
            yield number, orjson.loads(line)
        except orjson.JSONDecodeError as error:
            if line.strip():
                yield source.skip(number, f"it is not JSON: {error.msg}")
