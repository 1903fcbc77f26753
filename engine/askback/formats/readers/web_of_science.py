"""Web of Science's plain text."""

import re
from collections.abc import Iterator

from askback.formats.options import Columns
from askback.formats.papers import page_range, paper
from askback.formats.source import Source
from askback.formats.tagged import Entry, distinct
from askback.records import Record

TAG = re.compile(r"([A-Z][A-Z0-9])(?: |$)")


def read(source: Source, columns: Columns) -> Iterator[Record]:
    entry = None
    for number, line in source.lines():
        tag = TAG.match(line)
        if entry and tag and tag[1] in ("ER", "PT"):
            yield _record(entry)
            entry = None
        if tag and tag[1] == "PT":
            entry = Entry(number)
        if entry and tag:
            entry.add(tag[1], line[tag.end() :])
        elif entry:
            entry.continue_last(line)
    if entry:
        raise source.error("it is cut short: this record has no ER line", "export it again", entry.line)


def _record(entry: Entry) -> Record:
    year = entry.first("PY", "EA")
    fields = {
        "pmid": entry.first("PM"),
        "doi": entry.first("DI"),
        "year": year,
        "date": f"{entry.first('PY')} {entry.first('PD')}",
        "authors": (entry.lines("AF") or entry.lines("AU")) + entry.lines("CA"),
        "affiliations": distinct([re.sub(r"^\[.*?\]", "", line) for line in entry.lines("C1")]),
        "journal": entry.first("SO"),
        "journal_abbreviation": entry.first("JI", "J9"),
        "volume": entry.first("VL"),
        "issue": entry.first("IS"),
        "pages": page_range(entry.first("BP"), entry.first("EP")),
        "issn": entry.first("SN", "EI"),
        "isbn": entry.first("BN"),
        "publisher": entry.first("PU"),
        "language": entry.first("LA"),
        "publication_types": distinct(entry.first("DT").split(";")),
        "keywords": distinct(";".join(entry.every("DE", "ID")).split(";")),
        "accession": entry.first("UT"),
    }
    return paper(entry.line, entry.first("TI"), " ".join(entry.every("AB")), fields)
