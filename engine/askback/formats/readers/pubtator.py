"""PubTator: `id|t|title` and `id|a|abstract`. The lines of annotations are not read."""

import re
from collections.abc import Iterator

from askback.formats.identifiers import canonical_id
from askback.formats.options import Columns
from askback.formats.source import Source
from askback.records import Record, Skipped

PASSAGE = re.compile(r"([^|\s]+)\|(\w+)\|(.*)")


def read(source: Source, columns: Columns) -> Iterator[Record | Skipped]:
    record = None
    for number, line in source.lines():
        if passage := PASSAGE.match(line):
            id, kind, text = canonical_id(passage[1]), passage[2], passage[3]
            if record is None or record.id != id or kind == "t":
                if record:
                    yield record
                record = Record(id, "", "", line=number)
            if kind == "t":
                record.title = text
            elif text.strip():
                record.text = f"{record.text} {text}" if record.text else text
        elif line.strip() and "\t" not in line:
            yield source.skip(number, "it is neither a passage nor an annotation")
    if record:
        yield record
