"""Papers as people name them: by PMID, DOI or title, in a list, a file or a saved set."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from askback import formats
from askback.errors import UsageError
from askback.formats.detection import document_format
from askback.formats.id_lists import BULLET, COMMENT, LABEL
from askback.formats.source import Source
from askback.formats.unpacking import read_each
from askback.paths import user_path
from askback.problems.documents import documents
from askback.problems.subsets import select
from askback.records import Document, Record, Skipped
from askback.store import Store

_LABELLED_PMID = re.compile(r"(?:\bpmid\W{0,3}|pubmed\.ncbi\.nlm\.nih\.gov/)(\d{1,9})\b", re.I)
_DOI_IN_TEXT = re.compile(r"\b10\.\d{4,9}/\S+")
_PROSE = re.compile(r"[^\W\d]{2,},? [^\W\d]+,? [^\W\d]{2,}")
_TABLES = (".csv", ".tsv", ".tab")


@dataclass(frozen=True)
class Reference:
    """With neither PMID, DOI nor title, it is something that names no paper; `given` says what."""

    given: str
    pmid: str | None = None
    doi: str | None = None
    title: str | None = None
    year: int | None = None


def references(store: Store, source: Any) -> list[Reference]:
    items = [source] if isinstance(source, str | int | os.PathLike) else getattr(source, "ids", source)
    if (
        not isinstance(items, Iterable)
        or isinstance(items, bytes | Mapping)
        or getattr(items, "ndim", 1) != 1
    ):
        raise UsageError(
            f"a value of type {type(source).__name__} names no papers",
            "pass a Path, or a list of PMIDs, DOIs and titles",
        )
    found = list(dict.fromkeys(reference for item in items for reference in _of_item(store, item)))
    if not found:
        raise UsageError("no papers are named", "give PMIDs, DOIs or titles, one a line")
    return found


def are_ids(text: str) -> bool:
    return bool(_ids(text))


def _of_item(store: Store, item: Any) -> Iterable[Reference]:
    if isinstance(item, os.PathLike):
        return _of_file(user_path(item))
    if isinstance(item, str) and item.startswith("@"):
        return map(_of_paper, documents(store, select(store, item).ids))
    return _of_lines(formats.canonical_id(item).splitlines())


def _of_file(path: Path) -> Iterator[Reference]:
    for file in formats.find_files(path):
        lines = [line for line in read_each(file, file.name, _plain_lines, streamed=False) if line]
        # A list of ids may have a heading and remarks, so its reader would drop titles without a word.
        if any(_PROSE.search(line) for line in lines):
            yield from _of_lines(lines)
        elif (ids := formats.read_ids(file)) is not None:
            yield from _of_lines(ids)
        elif lines:
            yield from _of_lines(lines)
        else:
            for item in formats.read_documents(file):
                if isinstance(item, Record):
                    yield _of_paper(item)
                elif isinstance(item, Skipped):
                    yield Reference(f"{item.file}, line {item.line} ({item.reason})")


def _plain_lines(source: Source) -> Iterator[str]:
    """The lines of a file that is neither an export nor a table."""
    if not source.opening.strip() or source.suffix in _TABLES:
        return
    format = document_format(source)
    has_header = re.search(r"(?:^|[,;\t])\"?(?:title|pmid|doi)\"?(?:[,;\t]|$)", _first_line(source), re.I)
    if format in ("plain_text", "markdown") or (format == "delimited" and not has_header):
        yield from (BULLET.sub("", COMMENT.sub("", line)).strip() for _, line in source.lines())


def _first_line(source: Source) -> str:
    return source.opening.lstrip().partition("\n")[0]


def _of_lines(lines: Iterable[str]) -> Iterator[Reference]:
    for line in filter(None, map(str.strip, lines)):
        yield from _ids(line) or [_of_citation(line)]


def _ids(text: str) -> list[Reference]:
    """Nothing, unless the text is all PMIDs and DOIs."""
    for pieces in ([text], re.split(r"[\s,;]+", LABEL.sub(r"\1:", text))):
        found = [
            Reference(piece, formats.normal_pmid(piece), formats.normal_doi(piece))
            for piece in pieces
            if piece
        ]
        if all(each.pmid or (each.doi and ",10." not in each.doi) for each in found):
            return found
    return []


def _of_citation(line: str) -> Reference:
    if pmid := _LABELLED_PMID.search(line) or re.match(r"(\d{6,9})\b", line):
        return Reference(line, pmid=formats.normal_pmid(pmid[1]))
    if doi := _DOI_IN_TEXT.search(line):
        return Reference(line, doi=formats.normal_doi(doi[0]))
    return Reference(line, title=line if " " in line else None)


def _of_paper(paper: Record | Document) -> Reference:
    """A document's own id may be a row number, so it is never taken for a PMID."""
    pmid, doi = formats.normal_pmid(paper.fields.get("pmid")), formats.normal_doi(paper.fields.get("doi"))
    year = paper.fields.get("year")
    given = pmid or paper.title or doi or paper.id or paper.text[:60]
    return Reference(given, pmid, doi, paper.title or None, year if isinstance(year, int) else None)
