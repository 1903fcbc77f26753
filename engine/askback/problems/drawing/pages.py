"""Reports: pages that need no other file, and their way to the disk."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from askback.errors import FileError, UsageError
from askback.formats.export import check_target, whole_or_not_at_all

MOST_IDS = 5000
ReportPath = str | os.PathLike[str] | None


def page(template: str, **values: object) -> str:
    from importlib.metadata import version

    from askback.problems.drawing.rendering import render

    return render(template, version=version("askback"), MOST_IDS=MOST_IDS, **values)


def reporter(report: ReportPath, replace: bool) -> Callable[[Any], Any]:
    """Refuses a bad path now, before the long work. What it returns writes a result's page, and passes it on."""
    path = None if report is None else _checked(Path(report).expanduser(), replace)

    def write(result: Any) -> Any:
        if path is not None:
            with whole_or_not_at_all(path, replace) as file:
                file.write(result.to_html().encode())
        return result

    return write


def _checked(path: Path, replace: bool) -> Path:
    if path.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"a report is a web page, and {path} is not named like one", "end the name in .html")
    check_target(path, replace)
    if not os.access(path.resolve().parent, os.W_OK):
        raise FileError(f"cannot write into the folder of {path}", "choose another folder")
    return path
