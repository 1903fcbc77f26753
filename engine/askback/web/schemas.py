"""The JSON Schema of what `serialise.to_json` makes of a type, for the OpenAPI description."""

import dataclasses
import inspect
from collections.abc import Iterable, Mapping
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from askback_grammar.tree import Query

Schema = dict[str, Any]

_SCALARS = {bool: "boolean", int: "integer", float: "number", str: "string", NoneType: "null"}

FAILURE: Schema = {
    "type": "object",
    "required": ["error"],
    "properties": {
        "error": {
            "type": "object",
            "required": ["cause", "fix"],
            "properties": {
                "cause": {"type": "string"},
                "fix": {"type": "string"},
                "code": {"type": "string"},
                "span": {
                    "description": "Half-open offsets into the query, in characters.",
                    "type": ["object", "null"],
                    "properties": {"start": {"type": "integer"}, "end": {"type": "integer"}},
                },
            },
        }
    },
}


class Schemas:
    """Pydantic would describe a query as its tree, and private attributes too."""

    def __init__(self) -> None:
        self.named: dict[str, Schema] = {"Failure": FAILURE}
        self._names: dict[type, str] = {}

    def of(self, kind: Any) -> Schema:
        origin, arguments = get_origin(kind) or kind, get_args(kind)
        if kind in _SCALARS:
            return {"type": _SCALARS[kind]}
        if origin in (Union, UnionType):
            return {"anyOf": [self.of(argument) for argument in arguments]}
        if origin is Literal:
            return {"enum": list(arguments)}
        if not isinstance(origin, type):
            return {}
        if issubclass(origin, Query):
            return {"type": "string", "description": "A query."}
        if dataclasses.is_dataclass(origin) or hasattr(origin, "_fields"):
            return reference(self._names.get(origin) or self._add(origin))
        if issubclass(origin, Mapping):
            return {"type": "object", "additionalProperties": self.of(arguments[1]) if arguments else {}}
        if origin is tuple and arguments and arguments[-1] is not ...:
            return {"type": "array", "prefixItems": [*map(self.of, arguments)], "items": False}
        if issubclass(origin, Iterable):
            return {"type": "array", "items": self._item(arguments[0]) if arguments else {}}
        return {}

    def _item(self, kind: Any) -> Schema:
        """A list of hits may hold those of sentences, which have more keys."""
        extended = kind.__subclasses__() if dataclasses.is_dataclass(kind) and kind is not Query else []  # type: ignore[union-attr]
        return {"anyOf": [*map(self.of, [kind, *extended])]} if extended else self.of(kind)

    def _add(self, kind: Any) -> str:
        name = kind.__name__
        if name in self.named:
            name = kind.__module__.split(".")[2].title() + name
        self._names[kind], self.named[name] = name, {}
        hints = get_type_hints(kind)
        keys = getattr(kind, "_fields", None) or [field.name for field in dataclasses.fields(kind)]
        properties = {key: self.of(hints[key]) for key in keys if not key.startswith("_")}
        self.named[name] = {"type": "object", "properties": properties, "required": list(properties)}
        if (text := inspect.cleandoc(kind.__doc__ or "")) and not text.startswith(f"{kind.__name__}("):
            self.named[name]["description"] = text
        return name


def reference(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}
