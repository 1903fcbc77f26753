"""From a path to the streams in it, through compression and archives. Members never become files."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path, PurePath, PurePosixPath
from typing import IO, TypeVar

from askback.errors import FileError
from askback.formats.source import MEGABYTE, Source

EXPANSION_LIMIT = 200
EXPANSION_FLOOR = 256 * MEGABYTE
NESTING_LIMIT = 4
COMPRESSIONS = {
    b"\x1f\x8b": "isal.igzip",
    **{b"BZh%d" % level: "bz2" for level in range(1, 10)},
    b"\xfd7zXZ\x00": "lzma",
}
COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz")
ARCHIVE_SUFFIXES = (".zip", ".tar", ".tgz")
ZIP_MAGIC = (b"PK\x03\x04", b"PK\x05\x06")
OFFICE_PARTS = {
    "xl/workbook.xml": ".xlsx",
    "xl/workbook.bin": ".xlsb",
    "word/document.xml": ".docx",
    "ppt/presentation.xml": ".pptx",
}
GET_AGAIN = "download or export it again"

Item = TypeVar("Item")


def is_hidden(name: str) -> bool:
    """Whether a file or folder is a program's own: dot files, Office's locks, macOS's resource forks."""
    return name.startswith((".", "~$")) or name == "__MACOSX"


def without_compression(name: str) -> str:
    return name.rpartition(".")[0] if name.lower().endswith(COMPRESSED_SUFFIXES) else name


def allowance(packed_size: int) -> int:
    """The most that a file may unpack to."""
    return max(EXPANSION_FLOOR, EXPANSION_LIMIT * packed_size)


def read_each(
    path: PurePath,
    id: str,
    read: Callable[[Source], Iterator[Item]],
    streamed: bool = True,
    content: bytes | None = None,
) -> Iterator[Item]:
    """Run `read` on the file, or on each member if it is an archive.

    What is held in memory instead of being `streamed` may unpack to a quarter as much.
    Given its `content`, the file need not be on this machine.
    """
    here = Path(path)
    with _explained(str(path)), here.open("rb") if content is None else io.BytesIO(content) as file:
        source = Source(file, str(path), id, here if content is None and here.is_file() else None)
        size = here.stat().st_size if content is None else len(content)
        yield from _Unpacker(allowance(size) // (1 if streamed else 4)).read(source, read, depth=0)


def read_text(path: Path) -> str:
    return "".join(read_each(path, path.name, Source.text, streamed=False))


class _Unpacker:
    def __init__(self, allowance: int) -> None:
        self.allowance = allowance
        self.members_size = 0

    def read(self, source: Source, read: Callable[[Source], Iterator[Item]], depth: int) -> Iterator[Item]:
        if depth > NESTING_LIMIT:
            raise source.error(f"it is packed more than {NESTING_LIMIT} times over", "unpack it first")
        with _explained(source.name):
            if module := _compression(source.head):
                with import_module(module).open(source.binary()) as stream:
                    inner = Source(stream, source.name, without_compression(source.id), None, self.allowance)
                    inner.in_archive = source.in_archive
                    yield from self.read(inner, read, depth + 1)
                    if source.in_archive:
                        self._charge(source, inner.size_read)
            elif source.head.startswith(ZIP_MAGIC):
                yield from self._read_zip(source, read, depth)
            elif source.head[257:263] in (b"ustar\x00", b"ustar "):
                yield from self._read_tar(source, read, depth)
            else:
                yield from read(source)

    def _read_zip(
        self, source: Source, read: Callable[[Source], Iterator[Item]], depth: int
    ) -> Iterator[Item]:
        import zipfile

        with source.seekable_file() as file, zipfile.ZipFile(file) as archive:
            self._charge(source, sum(member.file_size for member in archive.infolist()))
            if suffix := _office_suffix(archive.namelist(), source.suffix):
                file.seek(0)
                office = Source(file, source.name, source.id, source.path)
                office.suffix, office.in_archive = suffix, source.in_archive
                yield from read(office)
                return
            for member in sorted(archive.infolist(), key=lambda member: member.filename):
                if member.flag_bits & 1:
                    raise source.error("it is protected by a password", "unpack it first")
                if not member.is_dir() and _is_wanted(member.filename):
                    with archive.open(member) as stream:
                        yield from self.read(self._member(source, member.filename, stream), read, depth + 1)

    def _read_tar(
        self, source: Source, read: Callable[[Source], Iterator[Item]], depth: int
    ) -> Iterator[Item]:
        import tarfile

        with tarfile.open(fileobj=source.binary(), mode="r|") as archive:
            while member := source.next_record(archive.next):
                archive.members.clear()  # type: ignore[attr-defined]  # tarfile would remember them all
                self._charge(source, member.size)
                if member.isfile() and (stream := archive.extractfile(member)):
                    if _is_wanted(member.name):
                        yield from self.read(self._member(source, member.name, stream), read, depth + 1)
                    while stream.read(MEGABYTE):  # or what is left would count against the next header
                        pass

    def _charge(self, source: Source, size: int) -> None:
        self.members_size += size
        source.size_limit = self.allowance
        source.check_unpacked_size(self.members_size)

    def _member(self, archive: Source, name: str, stream: IO[bytes]) -> Source:
        inner = PurePosixPath(name.lstrip("/")).as_posix()
        id = (PurePosixPath(archive.id).parent / inner).as_posix()
        member = Source(stream, f"{archive.name}/{inner}", id, None, self.allowance)
        member.in_archive = True
        return member


def _compression(head: bytes) -> str | None:
    return next((module for magic, module in COMPRESSIONS.items() if head.startswith(magic)), None)


def _office_suffix(names: list[str], suffix: str) -> str | None:
    if "content.xml" in names and "mimetype" in names:
        return ".ods" if suffix == ".ods" else ".odt"
    return next((kind for part, kind in OFFICE_PARTS.items() if part in names), None)


def _is_wanted(name: str) -> bool:
    return not any(map(is_hidden, PurePosixPath(name).parts))


@contextmanager
def _explained(name: str) -> Iterator[None]:
    """Turn the failures of the disk, the decompressors and the decoder into messages."""
    import lzma
    import tarfile
    import zipfile
    import zlib

    inflate_error = import_module("isal.isal_zlib").error

    try:
        yield
    except UnicodeDecodeError as error:
        place = error.object[max(0, error.start - 40) : error.end + 20].decode(error.encoding, "replace")
        raise FileError(
            f"{name}: it mixes encodings, or is damaged, at {place!r}", "save it again as UTF-8"
        ) from None
    except EOFError:
        raise FileError(f"{name}: it is cut short", GET_AGAIN) from None
    except (lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile, zlib.error, inflate_error) as error:
        raise FileError(f"{name}: it is damaged or cut short ({error})", GET_AGAIN) from None
    except NotImplementedError as error:
        raise FileError(f"{name}: it cannot be unpacked ({error})", "unpack it first") from None
    except OSError as error:
        if error.errno is None:  # gzip and bzip2 report bad data so
            raise FileError(f"{name}: it is damaged ({error})", GET_AGAIN) from None
        raise FileError(f"{name}: {error.strerror}", "check the path and its permissions") from None
