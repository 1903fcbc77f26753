"""JSON Lines, the format that keeps every value as it is."""

from typing import IO

import orjson

from askback.formats.export.table import Table, values_of


def write(table: Table, file: IO[bytes]) -> None:
    for record in table.records:
        file.write(orjson.dumps(values_of(record), option=orjson.OPT_APPEND_NEWLINE))
