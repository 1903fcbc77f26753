"""RIS, for reference managers and screening tools."""

from collections.abc import Iterator
from typing import IO

from askback.formats import ris_remainder
from askback.formats.export.table import Table, values_of
from askback.formats.readers.ris import to_record
from askback.formats.tagged import Entry
from askback.formats.values import as_text, one_line
from askback.records import Record

_TAGS = {
    "id": "ID",
    "title": "TI",
    "authors": "AU",
    "year": "PY",
    "date": "DA",
    "journal": "T2",
    "journal_abbreviation": "J2",
    "volume": "VL",
    "issue": "IS",
    "first_page": "SP",
    "last_page": "EP",
    "text": "AB",
    "doi": "DO",
    "pmcid": "C2",
    "accession": "AN",
    "database": "DB",
    "url": "UR",
    "issn": "SN",
    "isbn": "SN",
    "publisher": "PB",
    "language": "LA",
    "publication_types": "M3",
    "affiliations": "AD",
    "keywords": "KW",
    "mesh": "MH",
    "label": "LB",
    "notes": "N1",
}


def write(table: Table, file: IO[bytes]) -> None:
    for record in table.records:
        lines = list(_tagged(record))
        entry = Entry(0)
        for tag, text in lines:
            entry.add(tag, text)
        lines += [(ris_remainder.TAG, ris_remainder.written(record, to_record(entry))), ("ER", "")]
        file.write("".join(f"{tag}  - {text}\r\n" for tag, text in lines).encode() + b"\r\n")


def _tagged(record: Record) -> Iterator[tuple[str, str]]:
    """Each value is one line, so that no part of it can pass for a tag."""
    values = values_of(record)
    values["first_page"], _, values["last_page"] = as_text(values.get("pages", "")).partition("-")
    values["date"] = as_text(values.get("date", "")).replace("-", "/")
    if pmid := values.get("pmid"):  # RIS has no tag for it; managers know it in these two places
        values.setdefault("accession", pmid)
        values.setdefault("url", f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/")
    yield "TY", "JOUR" if "journal" in values or pmid else "GEN"
    for name, tag in _TAGS.items():
        value = values.get(name, "")
        for item in value if isinstance(value, list) else [value]:
            if text := one_line(as_text(item)):
                yield tag, text
