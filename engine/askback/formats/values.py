"""Any Python value as something that Neo4j can store as a property."""

import math
import re
import unicodedata
from collections.abc import Iterator, Mapping
from datetime import date, time
from decimal import Decimal
from typing import Any

from askback.formats.dates import iso_date
from askback.records import Value

SURROGATE = re.compile("[\ud800-\udfff]")
NO_PROSE = "it has neither title nor text"
INT_LIMIT = 1 << 63
NESTING_LIMIT = 30


def normal_text(text: str) -> str:
    """Compose accents, make no-break spaces plain, and replace lone surrogates, which nothing can store."""
    if text.isascii():
        return text
    if SURROGATE.search(text):
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return unicodedata.normalize("NFC", text).replace("\xa0", " ")


def one_line(text: str) -> str:
    return " ".join(text.split())


def storable(value: Any) -> Value | None:
    """A scalar or a list of one type. None where the value is empty."""
    if isinstance(value, str):
        return normal_text(str(value).strip()) or None
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, int):
        return int(value) if -INT_LIMIT <= value < INT_LIMIT else str(value)
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None if math.isnan(value) else str(value)
    if isinstance(value, dict):  # nested deeper than is flattened
        return normal_text(str(value)) if value else None
    if isinstance(value, list | tuple):
        return _storable_list(value)
    return storable(_plain(value))


def _plain(value: Any) -> object:
    if type(value).__name__ in ("NAType", "NaTType"):
        return None
    if type(value).__name__ == "datetime64":  # its tolist() gives a count of nanoseconds
        return value.astype("datetime64[us]").tolist()
    if isinstance(value, date | time):
        return iso_date(value.isoformat()) or value.isoformat()
    if isinstance(value, Decimal):
        return int(value) if value.is_finite() and value == value.to_integral_value() else float(value)
    if isinstance(value, bytes):
        return value.decode("utf-8", "replace")
    if isinstance(value, set | frozenset):
        return sorted(value, key=str)
    return value.tolist() if hasattr(value, "tolist") else str(value)


def _storable_list(values: list[Any] | tuple[Any, ...]) -> Value | None:
    items: list[Any] = []
    for item in map(storable, values):
        if isinstance(item, list):
            items += item
        elif item is not None:
            items.append(item)
    types = set(map(type, items))
    if len(types) > 1:
        items = list(map(float if types == {int, float} else as_text, items))
    return items or None


def as_text(value: Value, separator: str = "; ") -> str:
    if isinstance(value, list):
        return separator.join(map(as_text, value))
    if isinstance(value, bool):
        return str(value).lower()
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def is_nested(value: object) -> bool:
    if type(value) is str:
        return False
    if type(value) is list:
        return dict in map(type, value)
    return isinstance(value, dict)


def flattened(row: Mapping[Any, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Give `{"a": {"b": 1}}` as `a.b`, and a list of objects as one list for each of their keys."""
    for key, value in row.items():
        name = f"{prefix}{key}"
        if not is_nested(value) or prefix.count(".") > NESTING_LIMIT:
            yield name, value
        elif isinstance(value, dict):
            yield from flattened(value, f"{name}.")
        else:
            columns: dict[str, list[Any]] = {}
            for item in value:
                for inner_name, inner_value in flattened({"": item}, name):
                    columns.setdefault(inner_name, []).append(inner_value)
            yield from columns.items()
