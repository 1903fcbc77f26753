"""Reports: pages that need no other file, and their way to the disk."""

import os
from pathlib import Path

from askback.errors import FileError, UsageError
from askback.formats.safe_writing import check_target, whole_or_not_at_all

MOST_IDS = 5000


def page(template: str, **values: object) -> str:
    from importlib.metadata import version

    from askback.problems.drawing.rendering import render

    return render(template, version=version("askback"), MOST_IDS=MOST_IDS, **values)


def write_report(path: Path, html: str, replace: bool) -> None:
    with whole_or_not_at_all(path, replace) as file:
        file.write(html.encode())


def checked_path(path: Path, replace: bool) -> Path:
    if path.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"a report is a web page, and {path} is not named like one", "end the name in .html")
    check_target(path, replace)
    if not os.access(path.resolve().parent, os.W_OK):
        raise FileError(f"cannot write into the folder of {path}", "choose another folder")
    return path
