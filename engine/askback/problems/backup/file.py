"""The backup file: gzipped lines of JSON. A header, the parts of the graph, and the SHA-256 of all before it."""

import gzip
import hashlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import astuple, dataclass, field
from itertools import count
from pathlib import Path
from typing import IO, Any, NamedTuple

import orjson
from isal import igzip, isal_zlib

from askback.errors import FileError
from askback.problems.backup.rules import Rule
from askback.problems.backup.statements import LOCK
from askback.store.typed_json import decoded, encoded
from askback_cypher.schema import FORMAT_VERSION, LABELS, MARKER

BACKUP_FORMAT = 1
LONGEST_LINE = 256 * 2**20
_HEADER_LENGTH = 4096
_BUFFER = 2**20


class Node(NamedTuple):
    """One without `own_labels` is a neighbour. If it is `borrowed`, it belongs to another corpus."""

    id: str
    own_labels: list[str]
    labels: list[str]
    borrowed: bool
    properties: dict[str, Any]


class Relationship(NamedTuple):
    start: str
    type: str
    end: str
    properties: dict[str, Any]


Part = Node | Relationship | Rule
_KINDS: dict[str, tuple[Callable[..., Part], tuple[type, ...]]] = {
    "node": (Node, (str, list, list, bool, dict)),
    "relationship": (Relationship, (str, str, str, dict)),
    "rule": (Rule, (str, str, bool, list, list, list, dict, str)),
}


@dataclass
class Contents:
    """What a backup holds, short of its nodes and relationships."""

    state: dict[str, Any] = field(default_factory=dict)
    documents: int = 0
    nodes: int = 0
    neighbours: int = 0
    relationships: int = 0
    rules: list[Rule] = field(default_factory=list)
    types: set[str] = field(default_factory=set)
    other_labels: set[str] = field(default_factory=set)  # those that a restore may put on nodes
    neighbour_labels: set[str | None] = field(default_factory=set)  # None: a neighbour has no label

    def add(self, part: Part) -> None:
        if isinstance(part, Relationship):
            self.relationships += 1
            self.types.add(part.type)
        elif isinstance(part, Rule):
            self.rules.append(part)
        elif MARKER in part.own_labels:
            self.state = part.properties
        else:
            self.nodes += bool(part.own_labels)
            self.documents += "Document" in part.own_labels
            self.other_labels.update(() if part.borrowed else part.labels)
            if not part.own_labels:
                self.neighbours += 1
                self.neighbour_labels.update(part.labels or [None])


def write(file: IO[bytes] | gzip.GzipFile, store_format: int, parts: Iterable[Part]) -> None:
    checksum = hashlib.sha256()
    with igzip.GzipFile("", "wb", 2, file) as packed:
        lines = bytearray(_line({"askback_backup": BACKUP_FORMAT, "store_format": store_format}))
        for part in parts:
            if isinstance(part, Rule):
                lines += _line(["rule", *astuple(part)])
            else:
                kind = "node" if isinstance(part, Node) else "relationship"
                lines += _line([kind, *part[:-1], encoded(part.properties)])
            if len(lines) > _BUFFER:
                checksum.update(lines)
                packed.write(lines)
                lines.clear()
        checksum.update(lines)
        packed.write(lines + _line(["end", checksum.hexdigest()]))


def _line(value: object) -> bytes:
    line = orjson.dumps(value, option=orjson.OPT_APPEND_NEWLINE)
    if len(line) > LONGEST_LINE:
        raise FileError(
            f"a node or relationship takes more than the {LONGEST_LINE >> 20} MB that a backup has for each",
            "split its properties, or use neo4j-admin",
        )
    return line


def verify(file: IO[bytes], path: Path, advance: Callable[[int], object]) -> Contents:
    """Read all of it. `advance` gets bytes of the file."""
    contents, place = Contents(), 0
    for number, (part, _) in enumerate(read(file, path)):
        contents.add(part)
        if number % 1000 == 0:
            advance(-place + (place := file.tell()))
    if type(contents.state.get("format")) is not int or type(contents.state.get("fields")) is not list:
        raise _damaged(path, "it holds no corpus")
    _check_format(path, "a corpus of format", contents.state["format"], FORMAT_VERSION)
    return contents


def read(file: IO[bytes], path: Path) -> Iterator[tuple[Part, int]]:
    """Each part with its size. Damage may show only at the end."""
    file.seek(0)
    is_packed = file.read(2) == b"\x1f\x8b"
    file.seek(0)
    lines = igzip.GzipFile("", "rb", fileobj=file) if is_packed else file
    try:
        checksum = hashlib.sha256(header := lines.readline(_HEADER_LENGTH))
        _check_header(header, path)
        for number in count(2):
            if not (line := lines.readline(LONGEST_LINE)).endswith(b"\n"):
                raise EOFError
            if line.startswith(b'["end"'):
                if line != _line(["end", checksum.hexdigest()]) or lines.read(1):
                    raise _damaged(path, "its checksum is wrong")
                return
            checksum.update(line)
            try:
                part = _part(orjson.loads(line))
            except ValueError:
                raise _damaged(path, f"line {number:,} cannot be read") from None
            if not isinstance(part, Relationship) and (new := {*part.own_labels} - ({*LABELS} - {LOCK})):
                raise FileError(
                    f"{path} has nodes of a kind that this askback does not know, {min(new)!r:.60}; "
                    "nothing was restored",
                    "upgrade askback; if it is the latest, the file is damaged",
                )
            yield part, len(line)
    except EOFError:
        raise _damaged(path, "it is cut short") from None
    except (gzip.BadGzipFile, isal_zlib.IsalError):  # type: ignore[misc]  # its stub is wrong
        raise _damaged(path, "it cannot be unpacked") from None


def _part(row: Any) -> Part:
    if type(row) is not list or not row or type(row[0]) is not str or row[0] not in _KINDS:
        raise ValueError
    (make, types), values = _KINDS[row[0]], row[1:]
    if tuple(map(type, values)) != types:
        raise ValueError
    if any(type(name) is not str for value in values if type(value) is list for name in value):
        raise ValueError
    return make(*values) if make is Rule else make(*values[:-1], decoded(values[-1]))


def _check_header(line: bytes, path: Path) -> None:
    try:
        header = orjson.loads(line)
        own, stores = int(header["askback_backup"]), int(header["store_format"])
    except (ValueError, LookupError, TypeError):
        raise FileError(
            f"{path} is not a backup of askback, or its start is damaged; nothing was restored",
            "name a file that askback db backup wrote; documents go in by askback load",
        ) from None
    _check_format(path, "a backup of format", own, BACKUP_FORMAT)
    _check_format(path, "a corpus of format", stores, FORMAT_VERSION)


def _check_format(path: Path, what: str, found: int, known: int) -> None:
    if found > known:
        raise FileError(
            f"{path} holds {what} {found}, and this askback reads {known}; nothing was restored",
            "upgrade askback",
        )


def _damaged(path: Path, how: str) -> FileError:
    return FileError(
        f"the backup {path} is damaged: {how}; nothing was restored", "copy it again, or use another backup"
    )
