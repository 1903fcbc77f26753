"""Which kind of result this is. All are read as their JSON, so a saved one is scored as a fresh one is."""

import dataclasses
import json
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import orjson

from askback.errors import UsageError
from askback.paths import user_path
from askback.problems.cluster.results import Cluster
from askback.records import Document
from askback.serialise import to_json

# Keys that only results of that kind have together.
_KEYS = {
    "hits": [{"query", "cypher"}],
    "ranking": [{"ids", "hits"}],
    "clusters": [{"clusters", "unclustered"}],
    "classes": [{"labels", "notes"}],
    "entities": [{"mentions", "entities"}],
    "relations": [{"relations", "documents"}],
    "answers": [{"question", "answer", "confidence"}],
    "parse": [{"sentences", "saved"}],
}
_ITEM_KEYS = {
    "ellipses": {"expansions"},
    "answers": {"question", "answer"},
    "summary": {"text", "score", "field"},
    "keywords": {"text", "score"},
}


def plain(value: Any) -> Any:
    """As JSON has it. A series is a dict, and a data frame a list of rows."""
    if hasattr(value, "to_dict") and hasattr(value, "ndim"):
        value = value.to_dict() if value.ndim == 1 else value.to_dict("records")
    elif hasattr(value, "tolist"):
        value = value.tolist()
    elif isinstance(value, Mapping):
        value = {str(key): each.tolist() if hasattr(each, "tolist") else each for key, each in value.items()}
    elif isinstance(value, Iterable) and not isinstance(value, str) and not dataclasses.is_dataclass(value):
        value = list(value)
    return orjson.loads(to_json(value))


def kind_of(result: Any) -> str | None:
    """Of a plain value. A dict may hold a result for each class or each document."""
    if isinstance(result, list):
        keys = result[0].keys() if result and isinstance(result[0], dict) else set()
        return next((kind for kind, own in _ITEM_KEYS.items() if own <= keys), None)
    if not isinstance(result, dict):
        return None
    if not all(isinstance(value, str) for value in result.values()):
        for kind, choices in _KEYS.items():
            if any(keys <= result.keys() for keys in choices):
                return kind
    first = next((value for value in result.values() if value), None)
    inner = kind_of(first) if isinstance(first, list | dict) else None
    return {"hits": "classes", "keywords": "keywords", "summary": "summary"}.get(inner or "")


def saved_result(path: Path) -> Any:
    """What a command printed with --json, or None where the file is no JSON."""
    with suppress(OSError, ValueError, RecursionError), path.open("rb") as file:
        if (start := file.read(64)).strip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1] in (b"{", b"["):
            return from_json(start + file.read(), str(path))
    return None


def from_json(content: bytes, name: str) -> Any:
    saved = json.loads(content)  # which also reads the UTF-16 that PowerShell's > writes
    if isinstance(saved, dict) and isinstance(error := saved.get("error"), dict) and "cause" in error:
        raise UsageError(f"{name} holds an error, not a result: {error['cause']}", "run that command again")
    return saved


def as_result(given: Any, kind: str | None) -> Any:
    """A plain result, or a subset as it was given. None where `given` can only be topics."""
    if isinstance(given, str | os.PathLike):
        path = user_path(given)
        if not os.path.exists(path):
            is_subset = isinstance(given, str) and (given.startswith("@") or kind is not None)
            return given if is_subset else path if kind else None
        saved = saved_result(path)
        if saved is not None and (kind_of(saved) or saved == [] or kind not in (None, "hits", "ranking")):
            return saved
        return path if kind else None
    if isinstance(given, Mapping) and not kind and all(isinstance(each, str) for each in given.values()):
        return None
    if getattr(given, "ndim", None) == 1 and kind in (None, "hits", "ranking"):
        given = given.tolist()
    if isinstance(given, list) and all(isinstance(each, Document) for each in given):
        given = [each.id for each in given]
    if isinstance(given, Cluster):
        given = given.ids
    return plain(given)
