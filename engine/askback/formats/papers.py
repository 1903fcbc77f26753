"""The fields of a paper, in one shape whichever export they came from."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from askback.formats.dates import citation_date, year_of
from askback.formats.headings import MESH, one_per_heading
from askback.formats.identifiers import normal_doi, normal_pmcid, normal_pmid
from askback.records import Record, Tag

NO_ABSTRACT = re.compile(r"\[?no abstract(?: is)?(?: available)?\.?\]?", re.I)


def page_range(first: str, last: str) -> str:
    return f"{first}-{last}" if first and last and first != last and "-" not in first else first or last


def paper(
    line: int, title: str, text: str, fields: Mapping[str, Any], headings: Iterable[Tag] = ()
) -> Record:
    """A bibliographic record. Ids and dates may be in any spelling; empty fields are left out."""
    found = {name: value for name, value in fields.items() if value or value == 0}
    date = citation_date(found.get("date", ""))
    normal = {
        "pmid": normal_pmid(found.get("pmid", "")),
        "doi": normal_doi(found.get("doi", "")),
        "pmcid": normal_pmcid(found.get("pmcid", "")),
        "year": year_of(str(found.get("year", ""))) or year_of(date or ""),
        "date": date if date and len(date) > len("2000") else None,
    }
    tags = one_per_heading(headings)
    found |= normal | {MESH: [tag.name for tag in tags]}
    kept = {name: value for name, value in found.items() if value or value == 0}
    tags += [Tag(name, "label") for name in found.get("label", ())]
    return Record(None, title, "" if NO_ABSTRACT.fullmatch(text) else text, kept, tags, line, True)
