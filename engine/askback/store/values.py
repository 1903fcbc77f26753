"""The driver's values as Python's own."""

from typing import Any

from neo4j import Record
from neo4j.graph import Node, Path, Relationship
from neo4j.time import Duration


def plain(value: Any) -> Any:
    """A node or relationship is its properties, a point its coordinates, and a duration its ISO text."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Record | dict | Node | Relationship):
        return {name: plain(item) for name, item in value.items()}
    if isinstance(value, Path):
        steps = zip(value.relationships, value.nodes[1:], strict=True)
        return [plain(value.start_node), *(part for edge, node in steps for part in (edge.type, plain(node)))]
    if isinstance(value, Duration):
        return value.iso_format()
    if isinstance(value, list | tuple):
        return list(map(plain, value))
    try:
        return value.to_native() if hasattr(value, "to_native") else value
    except (ValueError, OverflowError):  # a year that Python cannot hold
        return str(value)
