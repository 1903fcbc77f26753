"""Which format a file has. Content decides; the extension only settles what content leaves open."""

import re
from pathlib import PurePosixPath

from askback.formats.options import USUAL_COLUMNS, Columns
from askback.formats.source import Source
from askback.formats.unpacking import ARCHIVE_SUFFIXES, without_compression

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls")
TABLE_SUFFIXES = (".csv", ".tsv", ".tab")
JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
MARKDOWN_SUFFIXES = (".md", ".markdown")
HTML_SUFFIXES = (".html", ".htm", ".xhtml")
PROSE_SUFFIXES = (".txt", ".text", ".rst", "")
CITATION_SUFFIXES = (".ris", ".nbib", ".medline", ".ciw", ".enw", ".bib", ".bibtex")
READABLE_SUFFIXES = frozenset(
    [".xml", ".nxml", ".bioc", ".pubtator", ".trec", ".sgml", ".parquet", ".pdf"]
).union(
    ARCHIVE_SUFFIXES,
    WORKBOOK_SUFFIXES,
    TABLE_SUFFIXES,
    JSON_SUFFIXES,
    MARKDOWN_SUFFIXES,
    HTML_SUFFIXES,
    PROSE_SUFFIXES,
    CITATION_SUFFIXES,
)
OLE_MAGIC = b"\xd0\xcf\x11\xe0"
FORMATS_FIX = "give it as CSV, xlsx, JSON Lines, RIS, MEDLINE, PubMed XML, text, HTML or PDF"

# Tried in order on the first lines, so that an export's preamble does no harm.
TAGGED_FORMATS = {
    "medline": re.compile(r"^PMID- *\d+\s*\n[A-Z][A-Z ]{3}- ", re.M),
    "ris": re.compile(r"^[ \t]*TY {1,2}- ?.*\n\s*[A-Z][A-Z0-9] {1,2}-", re.M),
    "web_of_science": re.compile(r"\A\s*(?:FN .*\nVR |PT [A-Z]\s*\n(?:AU|TI|AF|BA|CA|GP) )"),
    "pubmed_text": re.compile(
        r"\A\s*1[.:] (?=.{3,900}?\.\s\d{4}[ ;:.]).*?\bPMID:\s+\d+(?:\.|;| +\[|\s*\n\n|\s*\Z)", re.S
    ),
    "endnote": re.compile(r"\A\s*%0 \w.*\n%\S "),
    "pubtator": re.compile(r"\A\s*[^|\s]+\|t\|"),
    "bibtex": re.compile(r"^[ \t]*@\w+\s*[{(][^\n=]*,\s*[\w-]+\s*=", re.M),
}
PREAMBLE_SIZE = 4000
PREAMBLE_LINES = 6
XML_ROOT = re.compile(
    r"\s*(?:(?:<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>)\s*)*+<([\w:.-]+)", re.S | re.I
)
XML_FORMATS = {
    "pubmed_xml": "PubmedArticleSet PubmedBookArticleSet PubmedArticle PubmedBookArticle MedlineCitationSet",
    "jats": "article pmc-articleset",
    "bioc": "collection",
    "eutils_reply": "eSearchResult ePostResult eSummaryResult eFetchResult eLinkResult eInfoResult",
}
JSON_START = re.compile(r'\s*(?:\{\s*["}]|\[\s*\{\s*["}]|\[\s*\]\s*\Z)')


def has_readable_name(name: str) -> bool:
    return PurePosixPath(without_compression(name)).suffix.lower() in READABLE_SUFFIXES


def xml_root(source: Source) -> str | None:
    """The name of the first element, without its prefix, where the file starts as markup."""
    found = XML_ROOT.match(source.opening)
    return found[1].rpartition(":")[2] if found else None


def document_format(source: Source, columns: Columns = USUAL_COLUMNS) -> str:
    """The name of the module in `readers` that reads the source."""
    return _binary_format(source) or _markup_format(source) or _text_format(source, columns)


def _binary_format(source: Source) -> str | None:
    if source.head.startswith(b"%PDF-") or (source.suffix == ".pdf" and b"%PDF-" in source.head[:1024]):
        return "pdf"
    if source.head.startswith(b"PAR1") and b"\x00" in source.head:
        return "parquet"
    if source.head.startswith((b"PK\x03\x04", OLE_MAGIC)):
        if source.suffix in (".doc", ".docx", ".ppt", ".pptx", ".odt"):
            raise source.error(
                "it is a word processor's or presentation file", "save it as PDF or plain text"
            )
        if source.suffix in (".ods", ".xlsb"):
            raise source.error(f"askback does not read {source.suffix} workbooks", "save it as xlsx or CSV")
        return "workbook"
    if "\x00" in source.opening[:PREAMBLE_SIZE] and source.suffix not in TABLE_SUFFIXES:
        raise source.error("it is a binary file of a kind that askback does not read", FORMATS_FIX)
    return None


def _markup_format(source: Source) -> str | None:
    root = xml_root(source)
    if root is None or source.suffix in MARKDOWN_SUFFIXES:
        return None
    if root.lower() == "doc" and re.search("<docno>", source.opening, re.I):
        return "trec"
    if source.suffix in HTML_SUFFIXES or root.lower() in ("html", "head", "body"):
        return "html"
    for name, roots in XML_FORMATS.items():
        if root in roots.split() and (name != "bioc" or "<passage" in source.opening):
            return name
    return "xml_rows" if source.suffix not in PROSE_SUFFIXES or "<?xml" in source.opening[:100] else None


def _is_quoted(source: Source, start: int) -> bool:
    """Whether a citation is only quoted in a text, as in a README, and is not what the file is for."""
    preamble = [line for line in source.opening[:start].split("\n") if line.strip() and line[0] != "%"]
    return source.suffix in PROSE_SUFFIXES and len(preamble) > PREAMBLE_LINES


def _text_format(source: Source, columns: Columns) -> str:
    from askback.formats.readers.delimited import starts_as_table

    if source.suffix in MARKDOWN_SUFFIXES:
        return "markdown"
    if not source.opening.strip() and source.suffix not in PROSE_SUFFIXES:
        raise source.error("it is empty", "export it again")
    if JSON_START.match(source.opening):
        is_bioc = re.search(r'"passages"\s*:\s*\[', source.opening) and '"infons"' in source.opening
        return "bioc" if is_bioc else "json"
    start = source.opening[:PREAMBLE_SIZE]
    if source.suffix in TABLE_SUFFIXES and starts_as_table(source, columns):
        return "delimited"
    for name, pattern in TAGGED_FORMATS.items():
        found = pattern.search(source.opening)
        if found and found.start() < PREAMBLE_SIZE and not _is_quoted(source, found.start()):
            return name
    if source.suffix in JSON_SUFFIXES and not starts_as_table(source, columns):
        return "json"
    if source.suffix in (".bib", ".bibtex"):
        return "bibtex"
    if source.suffix in HTML_SUFFIXES:
        return "html"
    if source.suffix in TABLE_SUFFIXES or starts_as_table(source, columns):
        return "delimited"
    if source.suffix in READABLE_SUFFIXES and source.suffix not in PROSE_SUFFIXES:
        cause = f"its name ends in {source.suffix}, but it starts with {start.strip()[:40]!r}"
        raise source.error(cause, "export it again, or give it its right extension")
    return "plain_text"
