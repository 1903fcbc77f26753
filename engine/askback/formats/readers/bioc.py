"""BioC, as XML or JSON."""

from collections.abc import Iterator
from typing import Any

from askback.formats.detection import xml_root
from askback.formats.options import Columns
from askback.formats.readers import json
from askback.formats.source import Source
from askback.formats.tables.rows import row_of, to_records
from askback.formats.xml_stream import Element, elements
from askback.records import Record, Skipped

PAPER_INFONS = {"article-id_pmid": "pmid", "article-id_doi": "doi", "article-id_pmc": "pmcid", "year": "year"}
TITLE_TYPES = ("title", "front")


def read(source: Source, columns: Columns) -> Iterator[Record | Skipped]:
    rows = (
        document if isinstance(document, Skipped) else row_of(_row(source, line, document), line, source.name)
        for line, document in documents(source)
    )
    return to_records(rows, columns, source.name)


def documents(source: Source) -> Iterator[tuple[int, Any]]:
    """Each with its line, in the shape of BioC's JSON."""
    return source.one_by_one(_xml_documents(source) if xml_root(source) else _json_documents(source))


def _json_documents(source: Source) -> Iterator[tuple[int, Any]]:
    for line, value in json.values(source, frozenset(["passages"])):
        is_collection = isinstance(value, dict) and isinstance(value.get("documents"), list)
        for document in value["documents"] if is_collection else [value]:
            yield line, document


def _xml_documents(source: Source) -> Iterator[tuple[int, Any]]:
    for element in elements(source, "document"):
        yield element.sourceline or 0, _as_json(element)


def _as_json(element: Element) -> dict[str, Any]:
    return {
        "id": element.findtext("id") or element.get("id"),
        "offset": element.findtext("offset"),
        "text": element.findtext("text"),
        "infons": {infon.get("key"): infon.text for infon in element.iterfind("infon")},
        "passages": [_as_json(passage) for passage in element.iterfind("passage")],
        "sentences": [_as_json(sentence) for sentence in element.iterfind("sentence")],
        "annotations": [_as_json(annotation) for annotation in element.iterfind("annotation")],
        "relations": [_as_json(relation) for relation in element.iterfind("relation")],
        "locations": [dict(location.attrib) for location in element.iterfind("location")],
        "nodes": [dict(node.attrib) for node in element.iterfind("node")],
    }


def _row(source: Source, line: int, document: Any) -> dict[str, Any]:
    try:
        row = {**(document.get("infons") or {}), "id": document.get("id"), "title": ""}
        paragraphs: list[str] = []
        for passage in document.get("passages") or ():
            infons = passage.get("infons") or {}
            text = passage.get("text") or " ".join(
                part["text"] or "" for part in passage.get("sentences") or ()
            )
            if infons.get("type") in TITLE_TYPES and not row["title"] and not paragraphs:
                row |= {"title": text} | {name: infons.get(infon) for infon, name in PAPER_INFONS.items()}
            elif text and infons.get("type") != "ref":
                paragraphs.append(text)
        return row | {"text": "\n\n".join(paragraphs)}
    except (AttributeError, KeyError, TypeError):
        raise source.error("this document does not have BioC's structure", "export it again", line) from None
