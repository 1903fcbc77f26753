"""Results as JSON: the keys are the attributes' names, and a query is its text."""

import dataclasses

import orjson

from askback.credentials import without_passwords
from askback_grammar.errors import Error, QueryError
from askback_grammar.tree import Query


def to_json(result: object) -> bytes:
    options = orjson.OPT_PASSTHROUGH_DATACLASS | orjson.OPT_NON_STR_KEYS | orjson.OPT_INDENT_2
    return orjson.dumps(result, default=_plain, option=options)


def failure(error: Error) -> dict[str, object]:
    place = {"code": error.code, "span": error.span} if isinstance(error, QueryError) else {}
    cause, fix = without_passwords(error.cause), without_passwords(error.fix)
    return {"error": {"cause": cause, "fix": fix, **place}}


def _plain(value: object) -> object:
    if dataclasses.is_dataclass(value) and not isinstance(value, Query):
        names = [field.name for field in dataclasses.fields(value) if not field.name.startswith("_")]
        return {name: getattr(value, name) for name in names}
    if isinstance(value, tuple | set | frozenset):
        return value._asdict() if hasattr(value, "_asdict") else list(value)
    return value.item() if hasattr(value, "item") else str(value)
