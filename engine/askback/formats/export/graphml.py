"""GraphML, as Gephi and Cytoscape read it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import IO, Any, NamedTuple

from lxml import etree

from askback.formats.export.table import NOT_XML
from askback.formats.values import as_text, one_line

_NAMESPACE = "http://graphml.graphdrawing.org/xmlns"
_LONGEST_LABEL = 80
_TYPES = {frozenset([bool]): "boolean", frozenset([int]): "long"} | dict.fromkeys(
    [frozenset([float]), frozenset([int, float])], "double"
)


class Node(NamedTuple):
    key: str
    type: str
    name: str
    properties: dict[str, Any]


class Edge(NamedTuple):
    source: str
    target: str
    type: str
    properties: dict[str, Any]


def write(graph: Callable[[], Iterable[Node | Edge]], file: IO[bytes]) -> None:
    """The graph is streamed twice, because the types of all attributes must stand before it."""
    types: dict[tuple[str, str], set[type]] = defaultdict(set)
    for part in graph():
        for name, value in _attributes(part):
            types[_domain(part), name].add(type(value))
    with etree.xmlfile(file, encoding="utf-8") as xml:
        xml.write_declaration()
        with xml.element("graphml", xmlns=_NAMESPACE):
            for (domain, name), found in sorted(types.items()):
                kind = _TYPES.get(frozenset(found), "string")
                key = {"id": _key(domain, name), "for": domain, "attr.name": name, "attr.type": kind}
                xml.write(etree.Element("key", key), pretty_print=True)
            with xml.element("graph", id="askback", edgedefault="directed"):
                for number, part in enumerate(graph()):
                    xml.write(_element(part, number), pretty_print=True)


def _element(part: Node | Edge, number: int) -> Any:
    names = (
        {"id": part.key}
        if isinstance(part, Node)
        else {"id": f"e{number}", "source": part.source, "target": part.target}
    )
    element = etree.Element(
        _domain(part), {name: NOT_XML.sub(_escaped, text) for name, text in names.items()}
    )
    for name, value in _attributes(part):
        etree.SubElement(element, "data", key=_key(_domain(part), name)).text = NOT_XML.sub(
            " ", as_text(value)
        )
    return element


def _attributes(part: Node | Edge) -> Iterator[tuple[str, Any]]:
    """Gephi shows `label`; Cytoscape shows `name` and `interaction`. Gephi drops an edge whose `weight` is 0."""
    if isinstance(part, Node):
        label = one_line(part.name[: _LONGEST_LABEL * 2])[:_LONGEST_LABEL]
        own = {"label": label, "name": label, "type": part.type}
    else:
        own = {"label": part.type, "interaction": part.type}
    yield from own.items()
    for name, value in part.properties.items():
        if value not in ("", [], None) and not (name == "name" and value == own.get(name)):
            is_reserved = name in own or name in ("id", "weight", "source", "target", "size", *"xyzrgb")
            yield f"{part.type.lower()}_{name}" if is_reserved else name, value


def _domain(part: Node | Edge) -> str:
    return "node" if isinstance(part, Node) else "edge"


def _key(domain: str, name: str) -> str:
    return name if domain == "node" else f"edge.{name}"


def _escaped(character: Any) -> str:
    return f"\\x{ord(character[0]):02x}"
