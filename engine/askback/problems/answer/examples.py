"""Files of questions with their classes or their answers."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from askback.errors import FileError, UsageError
from askback.formats import Columns, read_documents
from askback.paths import user_path
from askback.problems.entities.gold import GoldFile
from askback.problems.wording import counted
from askback.records import Record, Skipped

_LABELLED_LINE = re.compile(r"([A-Z]+:[a-z]+) (.+)")
_CLASS_COLUMNS = ("label", "labels", "class", "classes")


class Example(NamedTuple):
    question: str
    kind: str
    answers: list[str]


def read_examples(file: GoldFile, notes: list[str]) -> list[Example]:
    if not isinstance(file, str | os.PathLike):
        raise UsageError(f"questions come as a file, not as a {type(file).__name__}", "give its path")
    path = user_path(file)
    found = _labelled_lines(path) or _table(path, notes)
    if not (usable := [example for example in found if example.kind or example.answers]):
        raise FileError(
            f"{path}: no question has a class or an answer",
            "write lines such as 'LOC:city Where is the Louvre?', or a table with the columns question and label or answer",
        )
    if len(usable) < len(found):
        notes.append(f"left out {counted(len(found) - len(usable), 'question')} without a class or an answer")
    return usable


def _labelled_lines(path: Path) -> list[Example]:
    """Li and Roth's own format, which is in Latin-1."""
    try:
        with path.open("rb") as file:
            if not _LABELLED_LINE.match(first := file.read(100).decode("latin-1")):
                return []
            content = first.encode("latin-1") + file.read()
    except OSError as error:
        raise FileError(f"cannot read {path}: {error.strerror}", "check its name") from None
    lines = (_LABELLED_LINE.match(line) or line for line in content.decode(errors="replace").splitlines())
    return [
        Example(line, "", []) if isinstance(line, str) else Example(line[2], line[1], [])
        for line in lines
        if line
    ]


def _table(path: Path, notes: list[str]) -> list[Example]:
    try:
        records = list(read_documents(path, Columns(text="question")))
    except FileError:
        records = list(read_documents(path))
    if skipped := [record for record in records if isinstance(record, Skipped)]:
        notes.append(
            f"left out {counted(len(skipped), 'row')}; the first is at line {skipped[0].line}: {skipped[0].reason}"
        )
    return [_example(record) for record in records if isinstance(record, Record)]


def _example(record: Record) -> Example:
    def values(*columns: str) -> list[str]:
        cells = [record.fields[column] for column in columns if column in record.fields]
        return [str(value) for cell in cells for value in (cell if isinstance(cell, list) else [cell])]

    labels = [*(tag.name for tag in record.tags), *values(*_CLASS_COLUMNS)]
    finest = max(labels, key=lambda label: ":" in label, default="")
    return Example(record.text or record.title, finest, values("answer", "answers"))
