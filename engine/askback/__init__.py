"""Give it documents, get back the short Boolean query that finds them.

Names load on first use, so that the command line starts at once.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from askback.errors import (
    ClusterError,
    Error,
    FileError,
    LoadConflict,
    QueryError,
    ServerError,
    StoreError,
    UsageError,
)

if TYPE_CHECKING:
    from askback.corpus import Corpus, open
    from askback.problem import Problem
    from askback.problems.describe.clusters import label

__all__ = [
    "ClusterError",
    "Corpus",
    "Error",
    "FileError",
    "LoadConflict",
    "Problem",
    "QueryError",
    "ServerError",
    "StoreError",
    "UsageError",
    "label",
    "open",
]

_HOMES = {
    "Corpus": "askback.corpus",
    "open": "askback.corpus",
    "Problem": "askback.problem",
    "label": "askback.problems.describe.clusters",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'askback' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
