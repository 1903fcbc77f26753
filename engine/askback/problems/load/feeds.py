"""What the user asks to load, as streams of records."""

import os
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from askback import formats
from askback.errors import FileError, UsageError
from askback.problems.load.identity import PYTHON
from askback.problems.load.planner import Source
from askback.records import Deletion, Record, Skipped
from askback.store import Store

Feed = tuple[Source, Iterable[Record | Deletion | Skipped]]


def feeds_of(source: Any, columns: formats.Columns) -> list[Feed]:
    """Paths, dicts or a data frame, as records."""
    paths = [source] if isinstance(source, str | os.PathLike) else source
    if not isinstance(paths, Iterable):
        raise UsageError(f"cannot load a {type(source).__name__}", "pass paths, dicts or a data frame")
    if isinstance(paths, Iterator):
        paths = source = _peeked(paths)
    if (
        isinstance(paths, list | tuple)
        and paths
        and all(isinstance(path, str | os.PathLike) for path in paths)
    ):
        return [feed for path in paths for feed in _file_feeds(Path(path).expanduser(), columns)]
    rows = [source] if isinstance(source, dict) else source
    return [(Source(PYTHON, PYTHON), formats.read_rows(rows, columns))]


def _peeked(items: Iterator[Any]) -> Iterable[Any]:
    """A generator of paths as a list; one of rows stays a stream."""
    first = list(islice(items, 1))
    return [*first, *items] if first and isinstance(first[0], str | os.PathLike) else chain(first, items)


def _file_feeds(path: Path, columns: formats.Columns) -> Iterator[Feed]:
    for file in formats.find_files(path):
        records = formats.read_documents(file, columns, root=path if path.is_dir() else None)
        yield Source(str(file.resolve()), str(file)), _forgiving(file, records) if path.is_dir() else records


def _forgiving(
    file: Path, records: Iterator[Record | Deletion | Skipped]
) -> Iterator[Record | Deletion | Skipped]:
    """One unreadable file of a folder costs only itself."""
    try:
        yield from records
    except FileError as error:
        yield Skipped(str(file), 0, error.cause)


def cypher_feed(store: Store, statement: str, columns: formats.Columns) -> Feed:
    name = f"<{' '.join(statement.split())}>"
    return Source(name, "the statement"), formats.read_rows(store.connection.stream(statement), columns, name)
