"""Files that came as a temporary copy. Neither the graph nor a message names the folder of that copy."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from askback.errors import Error
from askback.formats import Columns
from askback.problems.load.documents import load
from askback.problems.load.feeds import feeds_of
from askback.problems.load.result import LoadResult
from askback.problems.load.vocabulary import VocabularyResult, load_vocabulary
from askback.problems.subsets import select
from askback.records import Skipped
from askback.store import Store


@dataclass
class Members:
    """`weights` is a subset. `unknown` is what the file names and the corpus lacks."""

    weights: dict[str, float]
    unknown: list[str]
    notes: list[str]


def members(store: Store, file: Path) -> Members:
    with _errors_by_name(file):
        chosen = select(store, file)
    return Members(chosen.weights, chosen.unknown, [_by_name(note, file) for note in chosen.notes])


def load_upload(
    store: Store,
    file: Path,
    columns: tuple[str | None, str | None, str | None],
    set_name: str | None,
    prefix: str,
    overwrite: bool,
) -> LoadResult:
    with _errors_by_name(file):
        [feed] = feeds_of(file, Columns(*columns))
        result = load(
            store, [replace(feed, key=_key(file))], set_name=set_name, prefix=prefix, replace=overwrite
        )
    result.skipped = _skipped_by_name(result.skipped, file)
    return result


def load_uploaded_vocabulary(store: Store, file: Path, overwrite: bool) -> VocabularyResult:
    with _errors_by_name(file):
        result = load_vocabulary(store, file, overwrite, _key(file))
    result.skipped = _skipped_by_name(result.skipped, file)
    return result


def _key(file: Path) -> str:
    """Two files named export.csv are two sources, or the second would silently overwrite the first."""
    with file.open("rb") as content:
        return f"the upload {file.name} ({hashlib.file_digest(content, 'sha256').hexdigest()[:12]})"


@contextmanager
def _errors_by_name(file: Path) -> Iterator[None]:
    try:
        yield
    except Error as error:
        error.cause, error.fix = _by_name(error.cause, file), _by_name(error.fix, file)
        raise


def _skipped_by_name(skipped: list[Skipped], file: Path) -> list[Skipped]:
    return [Skipped(_by_name(each.file, file), each.line, _by_name(each.reason, file)) for each in skipped]


def _by_name(text: str, file: Path) -> str:
    return text.replace(f"{file.parent}{os.sep}", "")
