"""Records out, files in their place. Each format's module loads when it is first written."""

import gzip
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import IO, Any

from askback.effects import before_effect
from askback.errors import FileError, UsageError

GRAPH_FORMAT = "graphml"
# The module and function that write each format.
_WRITERS = {
    "ris": "ris.write",
    "csv": "delimited.write_csv",
    "tsv": "delimited.write_tsv",
    "xlsx": "workbook.write",
    "jsonl": "json_lines.write",
    "ids": "id_list.write_ids",
    "pmids": "id_list.write_pmids",
    "dois": "id_list.write_dois",
    GRAPH_FORMAT: "graphml.write",
}
_SPELLINGS = {"txt": "ids", "ndjson": "jsonl", "tab": "tsv"}


def format_of(path: Path, wanted: str | None) -> str:
    ending = Path(path.name.lower().removesuffix(".gz")).suffix
    name = (wanted or ending).lower().lstrip(".")
    name = _SPELLINGS.get(name, name)
    if name not in _WRITERS:
        cause = (
            f"askback cannot write {wanted!r}"
            if wanted
            else f"the name {path} tells no format that askback writes"
        )
        raise UsageError(cause, f"pass --format with one of {', '.join(_WRITERS)}")
    return name


def check_target(path: Path, replace: bool) -> None:
    if path.exists() and not path.is_file():
        raise FileError(f"{path} is not a regular file", "name a file to write")
    if path.exists() and not replace:
        raise FileError(f"{path} exists already", "choose another name, or pass --replace")
    if not path.parent.is_dir():
        raise FileError(f"there is no folder {path.parent}", "make it, or check the path")


def write(path: Path, format: str, content: Any, replace: bool) -> None:
    """`content` is a `Table` or, for GraphML, a function that streams the graph."""
    module, _, function = _WRITERS[format].partition(".")
    with whole_or_not_at_all(path, replace) as file:
        getattr(import_module(f"{__name__}.{module}"), function)(content, file)


@contextmanager
def whole_or_not_at_all(path: Path, replace: bool, packs: bool = True) -> Iterator[IO[bytes] | gzip.GzipFile]:
    target = path.resolve()
    draft = target.with_name(f".askback-{uuid.uuid4().hex[:8]}.part")
    try:
        with draft.open("xb") as file:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            if packs and path.suffix.lower() == ".gz":
                with gzip.GzipFile(path.name, "wb", 6, file) as packed:
                    yield packed
            else:
                yield file
            file.flush()
            os.fsync(file.fileno())  # or a crash could leave an empty file in the old one's place
        before_effect()
        check_target(path, replace)
        os.replace(draft, target)
    except OSError as error:
        raise FileError(
            f"cannot write {path}: {error.strerror}",
            "check that you may write there and that the disk has room",
        ) from None
    finally:
        draft.unlink(missing_ok=True)
