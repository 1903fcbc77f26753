"""PubTator: `id|t|title` and `id|a|abstract`. Lines with tabs are annotations."""

import re
from collections.abc import Iterator

from askback.formats.identifiers import canonical_id
from askback.formats.options import Columns
from askback.formats.source import Source
from askback.records import Record, Skipped

PASSAGE = re.compile(r"([^|\s]+)\|(\w+)\|(.*)")


# The number of a line, and its cells.
Annotation = tuple[int, list[str]]


def read(source: Source, columns: Columns) -> Iterator[Record | Skipped]:
    return (item if isinstance(item, Skipped) else item[0] for item in annotated_records(source))


def annotated_records(source: Source) -> Iterator[tuple[Record, list[Annotation]] | Skipped]:
    record = None
    annotations: list[Annotation] = []
    for number, line in source.lines():
        if passage := PASSAGE.match(line):
            id, kind, text = canonical_id(passage[1]), passage[2], passage[3]
            if record is None or record.id != id or kind == "t":
                if record:
                    yield record, annotations
                record, annotations = Record(id, "", "", line=number), []
            if kind == "t":
                record.title = text
            elif text.strip():
                record.text = f"{record.text} {text}" if record.text else text
        elif "\t" in line:
            annotations.append((number, line.rstrip("\n").split("\t")))
        elif line.strip():
            yield source.skip(number, "it is neither a passage nor an annotation")
    if record:
        yield record, annotations
