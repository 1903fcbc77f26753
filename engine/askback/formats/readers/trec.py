"""TREC collections: `<DOC>` elements in loose SGML, which no XML parser takes."""

import html
import re
from collections.abc import Iterator

from askback.formats.options import Columns
from askback.formats.source import Source
from askback.formats.tables.rows import Row, row_of, to_records
from askback.formats.values import one_line
from askback.records import Record, Skipped

BOUNDARY = re.compile(r"(</?DOC(?:\s[^>]*)?>)", re.I)
ELEMENT = re.compile(r"<([A-Z][\w-]*)(?:\s[^>]*)?>(.*?)</\1>", re.I | re.S)
MARKUP = re.compile(r"<!--.*?-->|<(script|style)\b.*?</\1>|</?[A-Z][^<>]*>", re.I | re.S)
TITLE = re.compile(r"<(title|headline|head|hl|ti|doctitle)(?:\s[^>]*)?>(.*?)</\1>", re.I | re.S)
NAMES = {"docno": "id"} | dict.fromkeys(["text", "body", "html", "lp", "leadpara"], "text")


def read(source: Source, columns: Columns) -> Iterator[Record | Skipped]:
    return to_records(source.one_by_one(_rows(source)), columns, source.name, typed=False)


def _rows(source: Source) -> Iterator[Row | Skipped]:
    start, parts = 0, []
    for number, line in source.lines():
        for place, part in enumerate(BOUNDARY.split(line)):
            if place % 2 == 0:
                parts += [part] if start else []
            elif part[1] != "/":
                if start:
                    yield source.skip(start, "its <DOC> is not closed")
                start, parts = number, []
            elif start:
                yield row_of(_columns("".join(parts)), start, source.name)
                start = 0
    if start:
        raise source.error("it is cut short: this <DOC> is not closed", "download it again", start)


def _columns(document: str) -> dict[str, str]:
    title = TITLE.search(document)
    found: dict[str, list[str]] = {"title": [one_line(_plain(title[2]))] if title else [], "text": []}
    document = document.replace(title[0], "", 1) if title else document
    for tag, content in ELEMENT.findall(document):
        found.setdefault(NAMES.get(tag.lower(), tag.lower()), []).append(_plain(content))
    found["text"].append(_plain(ELEMENT.sub("", document)))
    return {name: "\n\n".join(filter(None, texts)) for name, texts in found.items()}


def _plain(text: str) -> str:
    return html.unescape(MARKUP.sub(" ", text)).strip()
