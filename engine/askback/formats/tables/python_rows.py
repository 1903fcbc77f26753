"""The rows of data frames, dicts and strings."""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from askback.errors import UsageError
from askback.formats.tables.rows import Row, row_of
from askback.formats.values import is_nested
from askback.records import Skipped


def python_rows(rows: Any, name: str) -> Iterator[Row | Skipped]:
    if hasattr(rows, "itertuples"):
        yield from _frame_rows(rows, name)
        return
    if hasattr(rows, "iter_rows"):  # Polars
        rows = rows.iter_rows(named=True)
    elif hasattr(rows, "to_pylist"):  # Arrow
        rows = rows.to_pylist()
    elif isinstance(rows, Mapping | str):
        rows = [rows]
    elif not isinstance(rows, Iterable):
        raise UsageError(
            f"{name}: documents cannot be read from {type(rows).__name__}",
            "give a path, a data frame, or a list of dicts or strings",
        )
    for line, row in enumerate(rows, 1):
        yield row_of(_as_mapping(row), line, name)


def _as_mapping(row: Any) -> Any:
    if dataclasses.is_dataclass(row) and not isinstance(row, type):
        return dataclasses.asdict(row)
    if isinstance(row, float) and row != row:  # how a pandas Series of strings marks a gap
        return None
    return row._asdict() if hasattr(row, "_asdict") else row


def _frame_rows(frame: Any, name: str) -> Iterator[Row | Skipped]:
    if levels := [level for level in frame.index.names if level is not None and level not in frame.columns]:
        frame = frame.reset_index(levels)
    header = tuple(
        " ".join(map(str, column)) if isinstance(column, tuple) else str(column) for column in frame.columns
    )
    for line, cells in enumerate(frame.itertuples(index=False, name=None), 1):
        if any(map(is_nested, cells)):
            yield row_of(dict(zip(header, cells, strict=True)), line, name)
        else:
            yield Row(line, header, cells)
