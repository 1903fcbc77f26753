"""MEDLINE text: PubMed's "PubMed" format, and .nbib."""

import re
from collections.abc import Iterator

from askback.formats.dates import citation_date
from askback.formats.headings import parse_heading
from askback.formats.options import Columns
from askback.formats.papers import paper
from askback.formats.source import Source
from askback.formats.tagged import Entry, distinct
from askback.records import Record

# A wrapped line is indented, so one that looks like a tag never matches.
TAG = re.compile(r"(?=[A-Z][A-Z0-9 ]{3}-)([A-Z0-9]+) *-(?: |$)")
SUBSTANCE = re.compile(r"(?:EC )?\S+ \((.*)\)")


def read(source: Source, columns: Columns) -> Iterator[Record]:
    entry = None
    after_gap = False
    for number, line in source.lines():
        if tag := TAG.match(line):
            if entry is None or _starts_record(tag[1], entry, after_gap):
                if entry:
                    yield _record(entry)
                entry = Entry(number)
            entry.add(tag[1], line[tag.end() :])
        elif entry and (line[:1].isspace() or not after_gap):
            entry.continue_last(line)
        after_gap = not line.strip() or (after_gap and not tag and not line[0].isspace())
    if entry:
        yield _record(entry)


def _starts_record(tag: str, entry: Entry, after_gap: bool) -> bool:
    if tag == "PMC":  # PubMed Central puts this first
        return after_gap and ("PMC" in entry or "SO" in entry)
    return tag == "PMID" and "PMID" in entry


def _record(entry: Entry) -> Record:
    dois = (value.removesuffix("[doi]") for value in entry.every("AID", "LID") if value.endswith("[doi]"))
    entrez = [value for value in entry.every("PHST") if value.endswith("[entrez]")]
    fields = {
        "pmid": entry.first("PMID"),
        "doi": next(dois, ""),
        "pmcid": entry.first("PMC"),
        "date": entry.first("DP"),
        "entry_date": citation_date((entrez[0] if entrez else entry.first("EDAT", "CRDT")).partition(" ")[0]),
        "authors": (entry.every("FAU") or entry.every("AU")) + entry.every("CN"),
        "affiliations": distinct(entry.every("AD")),
        "journal": entry.first("JT", "BTI"),
        "journal_abbreviation": entry.first("TA"),
        "issn": entry.first("IS").partition(" ")[0],
        "isbn": entry.first("ISBN"),
        "publisher": entry.first("PB"),
        "volume": entry.first("VI"),
        "issue": entry.first("IP"),
        "pages": entry.first("PG"),
        "language": entry.first("LA"),
        "publication_types": entry.every("PT"),
        "keywords": [keyword.lstrip("*") for keyword in entry.every("OT")],
        "substances": [found[1] for found in map(SUBSTANCE.fullmatch, entry.every("RN")) if found],
    }
    title = entry.first("TI")
    if title in ("", "[Not Available]."):
        title = entry.first("TT", "BTI") or title
    abstract = " ".join(entry.every("AB")) or entry.first("OAB")
    return paper(entry.line, title, abstract, fields, map(parse_heading, entry.every("MH")))
