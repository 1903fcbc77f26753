"""JSON Lines, a JSON array, or an object that holds its rows in an array, under their ids or by column."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

import orjson

from askback.formats.json_stream import DECODER, JsonStream
from askback.formats.options import Columns
from askback.formats.source import Source
from askback.formats.tables.names import TEXT_NAMES, document_names, snake_case
from askback.formats.tables.rows import Row, row_of, to_records
from askback.formats.values import INT_LIMIT
from askback.records import Record, Skipped

Values = Iterator[tuple[int, Any]]
TWO_OBJECT_LINES = re.compile(r"\s*\{.*\}[ \t]*,?\n\s*\{")
SPREAD_VALUE = re.compile(r"\s*(?:\[|\{\s*\n)")
ARRAY_OF_OBJECTS = re.compile(r"\[\s*\{")
WRAPPERS = frozenset(
    """data documents docs records results items rows articles papers hits response result
    entries value""".split()
)
ABOUT_THE_FILE = frozenset(["meta", "metadata", "info", "header", "schema"])
NOT_DATA = re.compile(r"\s*(?:```\w*|//.*|#.*)?\s*")


def read(source: Source, columns: Columns) -> Iterator[Record | Skipped]:
    return to_records(rows(source, document_names(columns)), columns, source.name)


def rows(source: Source, known_names: frozenset[str]) -> Iterator[Row | Skipped]:
    for line, value in values(source, known_names):
        yield value if type(value) is Skipped else row_of(value, line, source.name)


def values(source: Source, known_names: frozenset[str]) -> Values:
    """Each value that stands for a row, with its line. `known_names` tell rows from what surrounds them."""
    named_lines = source.suffix in (".jsonl", ".ndjson") and not SPREAD_VALUE.match(source.opening)
    if named_lines or TWO_OBJECT_LINES.match(source.opening):
        return source.one_by_one(_lines(source))
    return source.one_by_one(_whole(JsonStream(source), known_names))


def _lines(source: Source) -> Values:
    for number, line in source.lines():
        try:
            value = orjson.loads(line)
        except orjson.JSONDecodeError:
            if not NOT_DATA.fullmatch(line):
                yield number, _lenient(source, number, line)
        else:
            yield number, _lenient(source, number, line) if _has_rounded_number(value) else value


def _has_rounded_number(value: Any) -> bool:
    """orjson reads an integer beyond 64 bits as a float, which could make two ids one."""
    if type(value) is not dict or float not in map(type, value.values()):
        return False
    return any(type(cell) is float and abs(cell) >= INT_LIMIT for cell in value.values())


def _lenient(source: Source, number: int, line: str) -> Any:
    """Python itself writes NaN and halves of surrogate pairs, which strict JSON forbids."""
    try:
        return DECODER.decode(line.rstrip().removesuffix(","))
    except (ValueError, RecursionError) as error:
        return source.skip(number, f"it is not JSON: {str(error).replace('line 1 ', '').partition(' (')[0]}")


def _whole(stream: JsonStream, known_names: frozenset[str]) -> Values:
    while start := stream.peek():
        if start == "[":
            yield from stream.items()
        elif start == "{":
            yield from _object(stream, known_names)
        else:
            yield stream.line, stream.value()
        stream.take(",")


def _object(stream: JsonStream, known_names: frozenset[str], depth: int = 0) -> Values:
    """The rows that an object holds; failing those, the object itself."""

    def is_row(value: Any) -> bool:
        return isinstance(value, dict) and not known_names.isdisjoint(map(snake_case, value))

    start = stream.line
    rest: dict[str, Any] = {}
    holds_rows = is_keyed = False
    for key in stream.keys():  # noqa: SIM118
        name, line = snake_case(key), stream.line
        is_document = any(snake_case(other) in TEXT_NAMES[:2] for other in rest)
        may_hold_rows = not is_document and not is_keyed and (name in WRAPPERS or name not in known_names)
        if may_hold_rows and ARRAY_OF_OBJECTS.match(stream.peek(200)):
            items = stream.items()
            first = next(items)
            if name in WRAPPERS or (is_row(first[1]) and known_names.isdisjoint(map(snake_case, rest))):
                holds_rows = True
                yield from chain([first], items)
            else:
                rest[key] = [item for _, item in chain([first], items)]
        elif may_hold_rows and name in WRAPPERS and stream.peek() == "{" and depth < 3 and "id" not in rest:
            holds_rows = True
            yield from _object(stream, known_names, depth + 1)
        else:
            value = stream.value()
            is_keyed |= not rest and may_hold_rows and name not in ABOUT_THE_FILE and is_row(value)
            if isinstance(value, Skipped):
                yield line, value
            elif is_keyed:
                has_id = not isinstance(value, dict) or "id" in map(snake_case, value)
                yield line, value if has_id else {"id": key, **value}
            else:
                rest[key] = value
    if not holds_rows and not is_keyed:
        yield from ((start, row) for row in _by_column(rest, known_names) or [rest])


def _by_column(table: dict[str, Any], known_names: frozenset[str]) -> list[dict[str, Any]]:
    """The rows of a table as pandas writes it: by column, or with the header split off."""
    if isinstance(table.get("columns"), list) and isinstance(table.get("data"), list):
        return [
            dict(zip(table["columns"], row, strict=False)) for row in table["data"] if isinstance(row, list)
        ]
    if known_names.isdisjoint(map(snake_case, table)):
        return []
    if all(isinstance(column, list) for column in table.values()):
        table = {name: dict(enumerate(column)) for name, column in table.items()}
    columns = list(table.values())
    if not all(isinstance(column, dict) and column.keys() == columns[0].keys() for column in columns):
        return []
    return [{name: column[key] for name, column in table.items()} for key in columns[0]]
