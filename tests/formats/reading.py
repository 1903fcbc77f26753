"""What the tests of the readers share."""

from pathlib import Path

import pytest

from askback.formats import Columns, read_documents
from askback.records import Record, Skipped

FIXTURES = Path(__file__).parent / "fixtures"
SHARED = Path(__file__).parents[3] / "shared" / "data"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the sample data is not beside the repository")


def write(folder, name, content):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def read(folder, name, content, **columns):
    return list(read_documents(write(folder, name, content), Columns(**columns)))


def contents(items):
    """Records without their lines, to compare files that are laid out differently."""
    return [
        (item.id, item.title, item.text, item.fields) if isinstance(item, Record) else item for item in items
    ]


def outline(items):
    """The title or text of each record, and the line of each that was skipped."""
    return [item.line if isinstance(item, Skipped) else item.title or item.text for item in items]
