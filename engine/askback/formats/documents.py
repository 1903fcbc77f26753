"""The way in for documents: from paths and from Python."""

import os
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from askback.errors import FileError
from askback.formats.identifiers import canonical_id
from askback.formats.options import USUAL_COLUMNS, Columns
from askback.records import BIBLIOGRAPHIC_FIELDS, Deletion, Record, Skipped

if TYPE_CHECKING:
    from askback.formats.source import Source


def find_files(path: Path) -> list[Path]:
    """The file itself, or the files under a folder whose extensions askback reads, sorted."""
    from askback.formats.detection import has_readable_name
    from askback.formats.unpacking import is_hidden
    from askback.server.folder import MARKER, Folder

    if not path.exists():
        raise FileError(f"{path}: there is no such file or folder", "check the path")
    if not path.is_dir():
        return [path]
    found = []
    for folder, subfolders, names in os.walk(path, onerror=_refuse_folder):
        if MARKER in names and Folder(folder).is_database():  # its password would pass for a text
            subfolders.clear()
            continue
        subfolders[:] = [name for name in subfolders if not is_hidden(name)]
        found += [Path(folder, name) for name in names if not is_hidden(name) and has_readable_name(name)]
    return sorted(file for file in found if file.is_file())


def _refuse_folder(error: OSError) -> None:
    raise FileError(f"{error.filename}: {error.strerror}", "check the folder's permissions")


def read_documents(
    path: PurePath,
    columns: Columns = USUAL_COLUMNS,
    root: PurePath | None = None,
    content: bytes | None = None,
) -> Iterator[Record | Deletion | Skipped]:
    """Stream a file's records. A broken record comes as `Skipped`; a broken file raises `FileError`.

    A file that is one document has its path relative to `root`, or else its name, as its id.
    """
    from askback.formats.unpacking import read_each
    from askback.formats.values import normal_text

    within_root = root is not None and root != path and path.is_relative_to(root)
    id = path.relative_to(root).as_posix() if root and within_root else path.name
    return read_each(path, normal_text(id), lambda source: _read(source, columns), content=content)


def _read(source: "Source", columns: Columns) -> Iterator[Record | Deletion | Skipped]:
    from askback.formats.detection import document_format, has_readable_name
    from askback.formats.values import NO_PROSE, normal_text

    if source.in_archive and not has_readable_name(source.id):
        return
    reader = import_module(f"askback.formats.readers.{document_format(source, columns)}")
    for item in source.one_by_one(reader.read(source, columns)):
        if type(item) is Record:
            item.title, item.text = normal_text(item.title), normal_text(item.text)
            if not item.title and not item.text:
                item = source.skip(item.line, NO_PROSE)
            elif columns.id and item.id is None:
                item = _with_field_as_id(item, columns.id, source)
        yield item


def _with_field_as_id(record: Record, field: str, source: "Source") -> Record | Skipped:
    """Citation formats have no columns, so the user names one of the fields that they all give."""
    from askback.formats.tables.rows import NO_ID, require_column

    fields = sorted(BIBLIOGRAPHIC_FIELDS)
    value = record.fields.get(fields[require_column(fields, field, "id", source.name)])
    if value is None:
        return source.skip(record.line, NO_ID.format(field))
    record.id = canonical_id(value)
    return record


def read_rows(
    rows: object, columns: Columns = USUAL_COLUMNS, name: str = "<python>"
) -> Iterator[Record | Skipped]:
    """Stream the records of a data frame, or of an iterable of dicts or strings. Lines count from 1."""
    from askback.formats.tables.python_rows import python_rows
    from askback.formats.tables.rows import to_records

    return to_records(python_rows(rows, name), columns, name)
