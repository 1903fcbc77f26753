"""BibTeX. Entries are parsed one at a time, so a malformed one costs only itself."""

import logging
import re
from collections.abc import Iterator
from typing import Any

import bibtexparser
from bibtexparser.middlewares.names import split_multiple_persons_names
from bibtexparser.model import Entry, ParsingFailedBlock, String
from pylatexenc.latex2text import LatexNodes2Text

from askback.formats.headings import parse_heading
from askback.formats.notes import with_notes
from askback.formats.options import Columns
from askback.formats.papers import paper
from askback.formats.source import Source
from askback.formats.tables.fields import split_keywords
from askback.formats.tagged import distinct
from askback.formats.values import one_line
from askback.records import Record, Skipped

# Their failures are reported as skipped entries instead.
for library in ("bibtexparser", "pylatexenc"):
    logging.getLogger(library).addHandler(logging.NullHandler())

ENTRY_START = re.compile(r"\s*@(\w+)\s*(?:[{(]|$)")
VALUE_TOKEN = re.compile(r'\\.|[{}"#]', re.S)
MATH = re.compile(r"\$(?:[^$\s]|[^$\s][^$]*[^$\s])\$(?!\d)")
LATEX = LatexNodes2Text()
SYNONYMS = {
    "pmid": "pmid pubmed_id pubmed-id pubmedid",
    "doi": "doi",
    "pmcid": "pmcid pmc",
    "year": "year",
    "journal": "journal journaltitle booktitle",
    "journal_abbreviation": "journal-abbreviation abbrev_source_title shortjournal journal-iso",
    "volume": "volume",
    "issue": "number issue",
    "issn": "issn",
    "isbn": "isbn",
    "publisher": "publisher",
    "language": "language",
    "url": "url",
}
VERBATIM = ("doi", "url", "pages")


def read(source: Source, columns: Columns) -> Iterator[Record | Skipped]:
    strings: dict[str, str] = {}
    for line, text in _chunks(source):
        blocks = bibtexparser.parse_string(text, parse_stack=[]).blocks
        if not any(isinstance(block, Entry | String | ParsingFailedBlock) for block in blocks):
            yield source.skip(line, "the entry is malformed: it does not open with a brace")
        for block in blocks:
            if isinstance(block, ParsingFailedBlock) and block.ignore_error_block:
                block = block.ignore_error_block  # only repeated field names, as Scopus writes
            try:
                if isinstance(block, String):
                    strings[block.key.lower()] = _value(block.value, strings)
                elif isinstance(block, Entry):
                    values = {
                        field.key.lower(): _value(field.value, strings) for field in reversed(block.fields)
                    }
                    yield _record(line + (block.start_line or 0), values)
                elif isinstance(block, ParsingFailedBlock):
                    raise ValueError("a brace, quote, comma or = is missing")
            except ValueError as error:
                yield source.skip(
                    line, f"the entry {text.strip().partition(chr(10))[0][:60]!r} is malformed: {error}"
                )


def _chunks(source: Source) -> Iterator[tuple[int, str]]:
    start = 0
    lines: list[str] = []
    for number, line in source.lines():
        if found := ENTRY_START.match(line):
            if start:
                yield start, "".join(lines)
            start, lines = (0 if found[1].lower() in ("comment", "preamble") else number), []
        if start:
            lines.append(line)
    if start:
        yield start, "".join(lines)


def _value(raw: str, strings: dict[str, str]) -> str:
    """Join the parts of `{a} # name # "b"`."""
    parts, start, depth, quoted = [], 0, 0, False
    for token in VALUE_TOKEN.finditer(raw):
        depth += (token[0] == "{") - (token[0] == "}")
        quoted ^= token[0] == '"' and not depth
        if token[0] == "#" and not depth and not quoted:
            parts.append(raw[start : token.start()].strip())
            start = token.end()
        elif token[0] in '}"' and not depth and not quoted and re.match(r"\s*[^\s#]", raw[token.end() :]):
            raise ValueError("a comma is missing between two fields")
    parts.append(raw[start:].strip())
    return "".join(part[1:-1] if part[:1] in '{"' else strings.get(part.lower(), part) for part in parts)


def _plain(latex: str) -> str:
    """Databases write % & $ and ~ as themselves, though LaTeX would not have it."""
    if "\\" not in latex and not MATH.search(latex):
        return one_line(re.sub(r"(?<=\S)~(?=\S)", " ", latex.replace("{", "").replace("}", "")))
    literal = "%&#" if MATH.search(latex) else "%&#$"
    return one_line(LATEX.latex_to_text(re.sub(rf"(?<!\\)[{literal}]", r"\\\g<0>", latex)))


def _record(line: int, values: dict[str, str]) -> Record:
    def first(names: str) -> str:
        name = next((name for name in names.split() if values.get(name)), "")
        return re.sub(r"[\\{}]", "", values[name]) if name in VERBATIM else _plain(values.get(name, ""))

    fields: dict[str, Any] = {field: first(names) for field, names in SYNONYMS.items()}
    if first("eprinttype").lower() in ("pubmed", "pmid"):
        fields["pmid"] = first("eprint")
    keywords = (first(name) for name in ("keywords", "author_keywords", "keywords-plus", "keyword"))
    month = first("month")
    fields |= {
        "date": first("date") or f"{first('year')}{'-' if month.isdecimal() else ' '}{month}",
        "pages": re.sub(r"\s*-+\s*", "-", first("pages")),
        "authors": [_plain(name) for name in split_multiple_persons_names(values.get("author", ""))],
        "affiliations": distinct(first("affiliation affiliations").split(";")),
        "keywords": distinct([word for text in keywords for word in split_keywords(text)]),
        "publication_types": distinct(split_keywords(first("pubtype document_type"))),
        "groups": distinct(first("groups").split(",")),
    }
    fields = with_notes(fields, map(first, ("note", "annote", "annotation", "comment")))
    headings = map(parse_heading, distinct(first("mesh mesh_terms").split(";")))
    return paper(line, first("title"), first("abstract"), fields, headings)
