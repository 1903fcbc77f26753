"""Documents as the rows of a table, in the spellings that the readers take back."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from askback.formats.headings import MESH, written_heading
from askback.formats.tables.cells import known_cell
from askback.formats.tables.fields import SETTERS
from askback.formats.values import as_text
from askback.records import Record, Value
from askback_grammar.resolved import Scalar

# What XML cannot hold, even as an entity.
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_FIRST = "id title text authors year journal pmid doi".split()


@dataclass
class Table:
    """A writer adds to `notes` whatever it could not carry over, and to `left_out` whole documents."""

    fields: list[str]
    records: Iterable[Record]
    size: int
    notes: list[str] = field(default_factory=list)
    left_out: int = 0

    @property
    def header(self) -> list[str]:
        names = {*_FIRST[:3], *self.fields}
        return [name for name in _FIRST if name in names] + sorted(names.difference(_FIRST))

    def rows(self) -> Iterator[list[Scalar | None]]:
        header = self.header
        for record in self.records:
            values = values_of(record)
            yield [_cell(name, values.get(name)) for name in header]


def values_of(record: Record) -> dict[str, Value]:
    """MeSH headings come with their stars and qualifiers."""
    values = {"id": str(record.id), "title": record.title, "text": record.text, **record.fields}
    if headings := [written_heading(tag) for tag in record.tags if tag.source == MESH]:
        values[MESH] = headings
    return values


def _cell(name: str, value: Value | None) -> Scalar | None:
    """A list is joined with semicolons where its column is read that way, and is JSON elsewhere."""
    if not isinstance(value, list):
        return value
    if name in SETTERS:
        for joined in (as_text(value), as_text(value) + ";"):
            read = Record(None, "", "")
            SETTERS[name](read, name, known_cell(joined))
            if values_of(read).get(name) == value:
                return joined
    return json.dumps(value, ensure_ascii=False)
