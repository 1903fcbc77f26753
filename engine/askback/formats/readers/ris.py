"""RIS, in the dialects of databases and reference managers."""

import re
from collections.abc import Iterator
from typing import Any

from askback.formats import ris_remainder
from askback.formats.dates import year_of
from askback.formats.headings import parse_heading
from askback.formats.identifiers import normal_doi, normal_pmid
from askback.formats.notes import with_notes
from askback.formats.options import Columns
from askback.formats.papers import page_range, paper
from askback.formats.source import Source
from askback.formats.tagged import Entry, distinct
from askback.records import Record

FIRST_TAG = re.compile(r"^([ \t]*)TY( {1,2})-", re.M)
END = re.compile(r"\s*ER(?: *-.*)?\s*")
PUBMED_DATABASE = re.compile(r"(?:ovid )?(?:pubmed|medline|nlm)\b", re.I)
ISSN = re.compile(r"\b\d{4}-?\d{3}[\dX]\b(?!-)")


def read(source: Source, columns: Columns) -> Iterator[Record]:
    first = FIRST_TAG.search(source.opening)
    indent, gap = first.groups() if first else ("", "  ")
    tag_pattern = re.compile(rf"(?:{indent})?([A-Z][A-Z0-9])(?:  |{gap})-(?: |$)")
    entry = None
    for number, line in source.lines():
        if END.fullmatch(line):
            if entry:
                yield to_record(entry)
            entry = None
        elif tag := tag_pattern.match(line):
            if entry and tag[1] == "TY":  # the last record lacked its end, or those were stray tags
                if "TY" in entry:
                    yield to_record(entry)
                entry = None
            entry = entry or Entry(number)
            entry.add(tag[1], line[tag.end() :])
        elif entry:
            entry.continue_last(line)
    if entry and "TY" in entry:
        raise source.error("it is cut short: this record has no ER line", "export it again", entry.line)


def to_record(entry: Entry) -> Record:
    addresses = [word for line in entry.lines("UR", "L1", "L2", "L3", "LK") for word in line.split()]
    dois = map(normal_doi, [*entry.first("DO", "DI").split(), *addresses[:4], entry.first("M3")])
    year = year_of(entry.first("PY", "Y1", "DA"))
    date = entry.first("DA", "Y1", "PY")
    serial_number = entry.first("SN")
    issn = ISSN.search(serial_number)
    fields: dict[str, Any] = {
        "pmid": _pmid(entry, addresses),
        "doi": next(filter(None, dois), ""),
        "pmcid": next((value for value in entry.every("C2", "U2") if value.startswith("PMC")), ""),
        "year": year,
        "date": f"{year} {date}" if not year_of(date) else date if year_of(date) == year else "",
        "authors": entry.lines("AU", "A1"),
        "affiliations": distinct(entry.lines("AD")),
        "journal": entry.first("JF", "T2", "JO", "BT"),
        "journal_abbreviation": entry.first("J2", "JA", "JI", *(["JO"] if "JF" in entry else [])),
        "volume": entry.first("VL", "VO"),
        "issue": entry.first("IS"),
        "pages": page_range(entry.first("SP"), entry.first("EP")),
        "issn" if issn else "isbn": issn[0] if issn else serial_number,
        "publisher": entry.first("PB", "PU"),
        "language": entry.first("LA"),
        "publication_types": entry.every("PT") or entry.every("M3"),
        "keywords": distinct([word.lstrip("*") for line in entry.lines("KW") for word in line.split(";")]),
        "url": addresses[0] if addresses else "",
        "database": next(iter(entry.lines("DB")), ""),
        "accession": entry.first("AN"),
        "label": entry.every("LB"),
    }
    title = entry.first("TI", "T1", "CT", "TT", "ST") or (
        entry.first("BT") if "BOOK" in entry.first("TY") else ""
    )
    abstract = " ".join(distinct(entry.every("AB")) or distinct(entry.every("N2")))
    fields = with_notes(fields, entry.paragraphs("N1", "RN"))
    record = paper(entry.line, title, abstract, fields, map(parse_heading, entry.every("MH")))
    ris_remainder.restore(record, entry.first(ris_remainder.TAG))
    return record


def _pmid(entry: Entry, addresses: list[str]) -> str | None:
    """RIS has no tag for it. A number is taken only where this record's database is known to put it."""
    database = entry.first("DB", "DP")
    candidates = [entry.first("PM")]
    if PUBMED_DATABASE.match(database) or entry.first("DP") == "NLM":
        candidates.append(entry.first("AN"))
        if database.lower().startswith("ovid") or any("ovid" in address for address in addresses):
            candidates.append(entry.first("ID"))
    if "embase" in database.lower() or any("embase.com" in address for address in addresses):
        candidates.append(entry.first("C5"))
    if "scopus" in database.lower():
        candidates.append(entry.first("C2"))
    candidates += re.findall(r"\b(?:PUBMED|PMID|MEDLINE)[ :]+(\d+)", " ".join(entry.every("C3", "AN", "U1")))
    candidates += [address for address in addresses if not address[0].isdigit()]
    return next(filter(None, map(normal_pmid, candidates)), None)
