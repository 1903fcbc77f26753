"""Property values as JSON and back, without loss. No property is a map, so a map can name a type."""

import math
from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping
from datetime import UTC
from typing import Any

import pytz  # the driver's own zones
from neo4j import time
from neo4j.spatial import CartesianPoint, Point, WGS84Point

_PLAIN = (str, int, bool)
_LONGS = range(-(2**63), 2**63)
_POINTS = {7203: CartesianPoint, 9157: CartesianPoint, 4326: WGS84Point, 4979: WGS84Point}


def encoded(properties: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value if type(value) in _PLAIN else _encoded(value) for name, value in properties.items()}


def decoded(properties: Mapping[str, Any]) -> dict[str, Any]:
    """Raises `ValueError` for what `encoded` cannot have given."""
    try:
        return {name: value if type(value) is str else _decoded(value) for name, value in properties.items()}
    except (ArithmeticError, AttributeError, ImportError, LookupError, TypeError) as error:
        raise ValueError(str(error)) from None


def with_zone_utc(properties: dict[str, Any], names: list[str]) -> dict[str, Any]:
    """The driver reads the zone UTC as it reads the offset 0. `names` are the properties that have the zone."""
    return properties | {name: _encoded(properties[name], "UTC") for name in names} if names else properties


def _encoded(value: Any, utc: str | None = None) -> Any:
    match value:
        case str() | int() | dict():
            return value
        case float():
            return value if math.isfinite(value) else {"float": str(value)}
        case bytes() | bytearray():
            return {"bytes": b64encode(value).decode()}
        case time.Duration():
            return {"duration": [value.months, value.days, value.seconds, value.nanoseconds]}
        case Point():
            return {"point": [value.srid, *value]}
        case list():
            return value if value and type(value[0]) in _PLAIN else [_encoded(each, utc) for each in value]
        case time.Date():
            return {"date": value.to_ordinal()}
        case time.Time():
            return {"time": [value.ticks, _offset(value)]}
        case time.DateTime():
            # The offset tells apart the two hours that share a name when the clocks go back.
            zone = utc if value.tzinfo is pytz.UTC else getattr(value.tzinfo, "zone", None)
            return {"datetime": [value.date().to_ordinal(), value.time().ticks, _offset(value), zone]}
    return {"vector": [value.dtype.value, b64encode(value.raw()).decode()]}


def _offset(value: time.Time | time.DateTime) -> int | None:
    offset = value.utcoffset()
    return None if offset is None else int(offset.total_seconds())


def _decoded(value: Any) -> Any:
    if type(value) is list:
        kinds = set(map(type, value))
        if len(kinds) > 1 and kinds != {float, dict} or list in kinds:  # noqa: RUF021
            raise ValueError("a list of mixed values")
        return value if kinds == {str} else list(map(_decoded, value))
    if type(value) is dict:
        [(kind, parts)] = value.items()
        return _READERS[kind](*parts) if type(parts) is list else _READERS[kind](parts)
    if value is None or (type(value) is int and value not in _LONGS):
        raise ValueError(f"no property can be {value}")
    return value


def _zone(offset: int | None) -> Any:
    return None if offset is None else pytz.FixedOffset(offset // 60)


def _datetime(day: int, ticks: int, offset: int | None, zone: str | None) -> time.DateTime:
    local = time.DateTime.combine(time.Date.from_ordinal(day), time.Time.from_ticks(ticks))
    if zone is None:
        return local.replace(tzinfo=UTC if offset == 0 else _zone(offset))
    readings = [pytz.timezone(zone).localize(local.to_native(), is_dst) for is_dst in (False, True)]
    fitting = [reading for reading in readings if reading.utcoffset().total_seconds() == offset]
    return local.replace(tzinfo=(fitting or readings)[0].tzinfo)


def _vector(kind: str, data: str) -> object:
    from neo4j.vector import Vector  # only drivers from 6.0 have it

    return Vector.from_bytes(b64decode(data, validate=True), kind)  # type: ignore[arg-type]


_READERS: dict[str, Callable[..., Any]] = {
    "float": float,
    "bytes": lambda data: b64decode(data, validate=True),
    "duration": lambda months, days, seconds, nanoseconds: time.Duration(
        months=months, days=days, seconds=seconds, nanoseconds=nanoseconds
    ),
    "point": lambda system, x, y, *z: _POINTS[system](map(float, (x, y, *z))),
    "date": time.Date.from_ordinal,
    "time": lambda ticks, offset: time.Time.from_ticks(ticks, _zone(offset)),
    "datetime": _datetime,
    "vector": _vector,
}
