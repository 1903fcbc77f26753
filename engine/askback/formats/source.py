"""One stream of bytes to read, with the limits that keep it from filling memory."""

import io
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import IO, Any, TypeVar

from askback.errors import FileError
from askback.records import Skipped

MEGABYTE = 1 << 20
HEAD_SIZE = MEGABYTE
RECORD_LIMIT = 32 * MEGABYTE
# With more legacy encodings to choose from, Western text that has few accents gets misread.
ENCODINGS = [
    "utf_8",
    "utf_8_sig",
    "utf_16",
    "utf_32",
    "utf_16_le",
    "utf_16_be",
    "cp1252",
    "cp932",
    "gb18030",
]

Item = TypeVar("Item")


class Source(io.RawIOBase):
    """A file, or a member of an archive, that is read once from start to end.

    `name` is for messages. `id` names the document where the whole file is one. `path` is set where the
    bytes lie on disk as they are. `size_limit` caps what a compressed file may unpack to.
    """

    def __init__(
        self, stream: IO[bytes], name: str, id: str, path: Path | None = None, size_limit: int | None = None
    ) -> None:
        self.name = name
        self.id = id
        self.path = path
        self.size_limit = size_limit
        self.suffix = PurePosixPath(id).suffix.lower()
        self.in_archive = False
        self.head = stream.read(HEAD_SIZE)
        self._unread_head = io.BytesIO(self.head)
        self._stream = stream
        self.size_read = 0
        self._record_start: int | None = None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._unread_head.read(len(buffer)) or self._stream.read(len(buffer))
        buffer[: len(data)] = data
        self.size_read += len(data)
        self.check_unpacked_size(self.size_read)
        if self._record_start is not None and self.size_read - self._record_start > RECORD_LIMIT:
            raise self.error(
                f"the record at byte {self._record_start:,} is larger than {RECORD_LIMIT // MEGABYTE} MB",
                "split it into smaller documents",
            )
        return len(data)

    def check_unpacked_size(self, size: int) -> None:
        if self.size_limit is not None and size > self.size_limit:
            raise self.error(
                f"it unpacks to more than {self.size_limit // MEGABYTE:,} MB, out of proportion to its size",
                "if you trust it, unpack it yourself and load the result",
            )

    def one_by_one(self, items: Iterable[Item]) -> Iterator[Item]:
        """Pass on items that are read from this source, holding each to the limit for one record."""
        self._record_start = self.size_read
        for item in items:
            yield item
            self._record_start = self.size_read

    def next_record(self, read: Callable[[], Item]) -> Item:
        """Hold one call to the limit for one record."""
        self._record_start = self.size_read
        item = read()
        self._record_start = None
        return item

    @cached_property
    def encoding(self) -> str:
        return text_encoding(self.head)

    @cached_property
    def opening(self) -> str:
        """The first characters, by which the format is told."""
        text = self.head[: HEAD_SIZE // 8].decode(self.encoding, "replace")
        return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")

    def binary(self) -> IO[bytes]:
        return io.BufferedReader(self, HEAD_SIZE // 4)

    def text(self) -> IO[str]:
        """The characters, without a byte-order mark, and with every line ending as a newline."""
        return io.TextIOWrapper(self.binary(), self.encoding)

    def lines(self) -> Iterator[tuple[int, str]]:
        """Numbered lines. Files that were joined have a byte-order mark at each seam."""
        for number, line in enumerate(self.text(), 1):
            yield number, line.removeprefix("\ufeff")

    @contextmanager
    def seekable_file(self) -> Iterator[IO[bytes]]:
        """The bytes as a real file, for formats that keep their index at the end."""
        self._record_start = None
        with self.path.open("rb") if self.path else tempfile.TemporaryFile() as file:
            if not self.path:
                shutil.copyfileobj(self, file)
                file.seek(0)
            yield file

    def error(self, cause: str, fix: str, line: int = 0) -> FileError:
        return FileError(f"{self.name}, line {line}: {cause}" if line else f"{self.name}: {cause}", fix)

    def skip(self, line: int, reason: str) -> Skipped:
        return Skipped(self.name, line, reason)


def text_encoding(head: bytes) -> str:
    import chardet

    return chardet.detect(head, max_bytes=HEAD_SIZE, include_encodings=ENCODINGS)["encoding"] or "utf-8"
