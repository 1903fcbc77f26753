"""PubMed's "Abstract (text)" and "Summary (text)" exports, which are laid out for reading."""

import re
from collections.abc import Iterator

from askback.formats.options import Columns
from askback.formats.papers import paper
from askback.formats.source import Source
from askback.formats.values import one_line
from askback.records import Record, Skipped

NUMBER = re.compile(r"\d+[.:] ")
PMID = re.compile(r"\bPMID:\s+(\d+)")
DOI = re.compile(r"\bdoi:\s+(\S+)", re.I)
PMCID = re.compile(r"\bPMCID:\s+(\w+)")
CITATION = re.compile(r"(?P<journal>[^.]+)\. (?P<date>\d{4}[^;:.]*)")
SUMMARY = re.compile(r"(?P<authors>[^.]+)\. (?P<title>.+?[.?!]) (?P<citation>[^.?!]+\. \d{4}[ ;:.].*)")
NOT_ABSTRACT = re.compile(
    r"""Author\ information: | Collaborators: | DOI: | PMC?ID: | (?:Crown\ )?Copyright\b | ©
    | \(c\)\ | Published\ by
    | (?:Comment|Erratum|Update|Retraction|Republished|Expression\ of\ concern)\ (?:in|on|of|for|from)\b
    | Conflict\ of\ interest | This\ article\ is\ protected""",
    re.VERBOSE,
)


def read(source: Source, columns: Columns) -> Iterator[Record | Skipped]:
    lines: list[str] = []
    start = 0
    has_pmid = False
    for number, line in source.lines():
        if has_pmid and not lines[-1].strip() and NUMBER.match(line):
            yield _record(source, start, "".join(lines))
            lines, has_pmid = [], False
        if lines or line.strip():
            start = start if lines else number
            lines.append(line)
            has_pmid |= "PMID:" in line
    yield _record(source, start, "".join(lines))


def _record(source: Source, line: int, text: str) -> Record | Skipped:
    paragraphs = [one_line(part) for part in re.split(r"\n\s*\n", NUMBER.sub("", text, 1)) if part.strip()]
    if len(paragraphs) > 2:
        citation, title, *rest = paragraphs
        if title.startswith("RETRACTED ARTICLE"):
            title, *rest = rest
        rest = [part for part in rest if not part.startswith("[Article in ")]
        authors, *rest = rest or [""]
        ids = next((part for part in reversed(paragraphs) if re.match("DOI:|PMC?ID:", part)), "")
    elif summary := SUMMARY.fullmatch(paragraphs[0]):
        (authors, title, citation), rest = summary.groups(), []
        ids = citation
    else:
        return source.skip(line, 'its title cannot be told from its journal; export in the "PubMed" format')
    pmids = PMID.findall(ids)
    if not pmids:
        return source.skip(line, "it has no PMID, so it is cut short")
    cited = CITATION.match(citation)
    names = [] if NOT_ABSTRACT.match(authors) or authors.startswith("[") else re.split("[,;] ", authors)
    fields = {
        "pmid": pmids[-1],
        "doi": next(iter(DOI.findall(ids)), ""),
        "pmcid": next(iter(PMCID.findall(ids)), ""),
        "journal_abbreviation": cited and cited["journal"],
        "date": cited and cited["date"],
        "authors": [re.sub(r"\((?:\d+|#)\)|\.$", "", name) for name in names],
    }
    return paper(line, title, " ".join(part for part in rest if not NOT_ABSTRACT.match(part)), fields)
