"""A text file, which is one document."""

from collections.abc import Iterator

from askback.formats.identifiers import normal_doi, normal_id
from askback.formats.options import Columns
from askback.formats.source import Source
from askback.records import Record, Skipped

SHORTEST_ID_LIST = 3


def read(source: Source, columns: Columns) -> Iterator[Record | Skipped]:
    text = source.text().read()
    first_lines = list(filter(None, map(normal_id, text[:1000].split("\n")[:-1])))
    if len(first_lines) >= SHORTEST_ID_LIST and all(id.isdecimal() or normal_doi(id) for id in first_lines):
        yield source.skip(1, "it lists ids, not documents; use it as a subset, or with `askback pubmed`")
    else:
        yield Record(source.id, "", text.strip(), line=1)
