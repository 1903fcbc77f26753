"""What the user asks to load, as streams of records."""

import os
import pickle
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from askback import formats
from askback.errors import FileError, UsageError
from askback.paths import user_path
from askback.problems.batches import batched_by_size
from askback.problems.load.entry import digest
from askback.records import Deletion, Record, Skipped
from askback.store import Row, Store

PYTHON = "<python>"
STATEMENT = "the Cypher statement"
STATEMENT_KEY = "<Cypher "
_BATCH_RECORDS = 1024
_BATCH_CHARACTERS = 8_000_000

Item = Record | Deletion | Skipped


@dataclass(frozen=True)
class Feed:
    key: str  # the same whenever the file is loaded again
    name: str  # as the user knows it
    columns: formats.Columns
    read: Callable[[], Iterator[Item]]
    mirrored: bool = False  # what it brings no longer leaves the corpus
    file: Path | None = None
    root: Path | None = None  # the folder that the file was found in

    def batches(self) -> Iterator[list[Item]]:
        return batched_by_size(self.read(), _BATCH_RECORDS, _characters, _BATCH_CHARACTERS)


def _characters(item: Item) -> int:
    return len(item.text) if type(item) is Record else 0


def feeds_of(source: Any, columns: formats.Columns) -> list[Feed]:
    """Paths, dicts or a data frame, as records."""
    if isinstance(source, str | os.PathLike):
        source = [source]
    elif isinstance(source, Iterator):
        first = list(islice(source, 1))
        if not _are_paths(first):
            rows = formats.read_rows(chain(first, source), columns)
            return [Feed(PYTHON, PYTHON, columns, _repeatable(rows))]
        source = [*first, *source]
    if source is None or isinstance(source, bytes):
        raise UsageError(f"cannot load {source!r:.40}", "pass paths, dicts or a data frame, or cypher=")
    if not _are_paths(source):
        return [Feed(PYTHON, PYTHON, columns, partial(formats.read_rows, source, columns))]
    paths = sorted(source, key=str) if isinstance(source, set) else source
    feeds = (feed for path in paths for feed in _file_feeds(user_path(path), columns))
    return list({feed.key: feed for feed in feeds}.values())


def _are_paths(source: Any) -> bool:
    is_listing = isinstance(source, list | tuple | set) and bool(source)
    return is_listing and all(isinstance(path, str | os.PathLike) for path in source)


def _repeatable(items: Iterator[Item]) -> Callable[[], Iterator[Item]]:
    """A generator runs once, but a load that another has overtaken reads again."""
    spool = TemporaryFile()  # noqa: SIM115 - lives as long as the feed

    def read() -> Iterator[Item]:
        spool.seek(0)
        while spool.peek(1):
            yield pickle.load(spool)
        for item in items:
            pickle.dump(item, spool)
            yield item

    return read


def _file_feeds(path: Path, columns: formats.Columns) -> Iterator[Feed]:
    files = formats.find_files(path)
    if not files:
        raise FileError(f"{path}: it holds no files in a format that askback reads", "check the path")
    for file in files:
        read = partial(_in_folder, root=path) if path.is_dir() else formats.read_documents
        key = os.fsencode(file.resolve()).decode(errors="backslashreplace")
        yield Feed(key, str(file), columns, partial(read, file, columns), file=file, root=path)


def _in_folder(file: Path, columns: formats.Columns, root: Path) -> Iterator[Item]:
    """One unreadable file of a folder costs only itself."""
    try:
        yield from formats.read_documents(file, columns, root)
    except FileError as error:
        yield Skipped(str(file), 0, error.cause.removeprefix(str(file)).lstrip(":, "))


def cypher_feed(store: Store, statement: str, columns: formats.Columns) -> Feed:
    def read() -> Iterator[Item]:
        return formats.read_rows(map(_unwrapped, store.connection.stream(statement)), columns, STATEMENT)

    key = f"{STATEMENT_KEY}{digest(statement.strip().rstrip(';').split())}>"
    return Feed(key, STATEMENT, columns, read, mirrored=True)


def _unwrapped(row: Row) -> Row:
    """The columns of `RETURN node` are the node's properties."""
    only = next(iter(row.values())) if len(row) == 1 else None
    return only if isinstance(only, dict) else row
