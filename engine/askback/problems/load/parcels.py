"""Has workers read a load's files. They are sent the bytes, so they need no access to the files."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from typing import NamedTuple

from askback import formats
from askback.errors import FileError
from askback.problems.batches import batched_by_size
from askback.problems.executors import Executor
from askback.problems.load.feeds import Feed, Item
from askback.records import Record

# A worker returns all of a file's records at once, so larger files are streamed by the client.
LARGEST_FILE = 128 << 20
MOST_CHARACTERS = 256 << 20
_PARCEL_BYTES = 4 << 20
_PARCEL_FILES = 256
# More would only wait for the client, which settles identities in order.
_PARCELS_AHEAD = 8


class _File(NamedTuple):
    path: PurePath
    columns: formats.Columns
    root: PurePath | None
    content: bytes


def read_by(executor: Executor, feeds: list[Feed]) -> Iterator[Feed]:
    """The same feeds. Those that a worker has not read, for whatever reason, are read here as usual."""
    parcels = list(batched_by_size(feeds, _PARCEL_FILES, _size_to_send, _PARCEL_BYTES))
    if len(parcels) < 2:
        yield from feeds
        return
    results = executor.map(_read_all, ([*map(_packed, parcel)] for parcel in parcels), _PARCELS_AHEAD)
    for parcel, read in zip(parcels, results, strict=True):
        for feed, items in zip(parcel, read, strict=True):
            yield feed if items is None else replace(feed, read=partial(iter, items))


def _size_to_send(feed: Feed) -> int:
    with suppress(OSError):
        # A pipe cannot be read a second time.
        if feed.file and feed.file.is_file() and (size := feed.file.stat().st_size) <= LARGEST_FILE:
            return size
    return 0


def _packed(feed: Feed) -> _File | None:
    with suppress(OSError):
        if feed.file and _size_to_send(feed):
            # Pure paths also unpickle on another operating system.
            return _File(
                PurePath(feed.file), feed.columns, feed.root and PurePath(feed.root), feed.file.read_bytes()
            )
    return None


def _read_all(files: list[_File | None]) -> list[list[Item] | None]:
    return [_read(file) if file else None for file in files]


def _read(file: _File) -> list[Item] | None:
    items, characters = [], 0
    with suppress(FileError):
        for item in formats.read_documents(*file):
            items.append(item)
            characters += len(item.title) + len(item.text) + 200 if type(item) is Record else 200
            if characters > MOST_CHARACTERS:
                return None
        return items
    return None
