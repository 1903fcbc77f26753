"""Any other XML that lists records: each repeated element is a row, and its children are the columns."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from lxml import etree

from askback.formats.options import Columns
from askback.formats.source import Source
from askback.formats.tables.names import document_names, snake_case
from askback.formats.tables.rows import Row, row_of, to_records
from askback.formats.xml_stream import Element, elements, local_name, text_of
from askback.records import Record, Skipped

OTHER_CONTENT = {
    r"<records>\s*<record>.*<rec-number>": (
        "it is EndNote's XML",
        'export with the style "RefMan (RIS) Export"',
    ),
    "<DescriptorRecordSet|<rdf:RDF": ("it is a vocabulary, not documents", "give it to `askback vocabulary`"),
}


def read(source: Source, columns: Columns) -> Iterator[Record | Skipped]:
    for sign, (cause, fix) in OTHER_CONTENT.items():
        if re.search(sign, source.opening, re.S):
            raise source.error(cause, fix)
    return to_records(rows(source, document_names(columns)), columns, source.name, typed=False)


def rows(source: Source, known_names: frozenset[str]) -> Iterator[Row | Skipped]:
    for element in source.one_by_one(elements(source, _row_tag(source, known_names))):
        yield row_of(_columns(element, known_names), element.sourceline or 0, source.name)


def _row_tag(source: Source, known_names: frozenset[str]) -> str:
    """The element with the most children of known names, or else with the most children."""
    parser = etree.XMLParser(recover=True, resolve_entities=False, no_network=True, encoding="utf-8")
    root = etree.fromstring(source.opening.strip().encode(), parser)
    known: Counter[str] = Counter()
    others: Counter[str] = Counter({"*": 0})
    for element in () if root is None else root.iter(etree.Element):
        names = {snake_case(local_name(name)) for name in element.attrib}
        names.update(snake_case(local_name(child.tag)) for child in element.iterchildren(etree.Element))
        known[element.tag] += len(names & known_names) ** 2
        others[element.tag] += len(names)
    return max(others, key=lambda tag: (known[tag], others[tag]))


def _columns(element: Element, known_names: frozenset[str]) -> dict[str, Any]:
    found: dict[str, list[Any]] = {local_name(name): [value] for name, value in element.attrib.items()}
    for child in element.iterchildren(etree.Element):
        name = local_name(child.tag)
        found.setdefault(name, []).append(_cell(child, snake_case(name) in known_names, known_names))
    if (element.text or "").strip():
        found.setdefault("text", [text_of(element)])
    return {name: cells[0] if len(cells) == 1 else cells for name, cells in found.items()}


def _cell(element: Element, is_known: bool, known_names: frozenset[str]) -> Any:
    children = list(element.iterchildren(etree.Element))
    if not children or any((text or "").strip() for text in [element.text, *(c.tail for c in children)]):
        return text_of(element)
    if is_known or len({child.tag for child in children}) == 1:
        return [text_of(child) for child in children]
    return _columns(element, known_names)
