"""PubMed's XML: articles, books, and the deletions of update files.

Children are visited once and looked up by tag, which is several times faster than a path for each field.
"""

from collections.abc import Iterator
from typing import Any

from askback.formats.dates import date_from_parts
from askback.formats.headings import MESH
from askback.formats.options import Columns
from askback.formats.papers import page_range, paper
from askback.formats.source import Source
from askback.formats.xml_stream import Element, elements, text_of
from askback.records import Deletion, Record, Tag

Children = dict[str, Element]


def read(source: Source, columns: Columns) -> Iterator[Record | Deletion]:
    is_old_set = "<MedlineCitationSet" in source.opening
    article = "MedlineCitation" if is_old_set else "PubmedArticle"
    for element in elements(source, article, "PubmedBookArticle", "DeleteCitation", "DeleteDocument"):
        if element.tag.startswith("Delete"):
            yield from (Deletion(text_of(pmid), pmid.sourceline or 0) for pmid in element.iterfind("PMID"))
        else:
            yield parse_article(element)


def parse_article(element: Element) -> Record:
    """The record of a PubmedArticle or PubmedBookArticle."""
    top = _children(element)
    citation = top.get("MedlineCitation", top.get("BookDocument", element))
    parts = _children(citation)
    parts |= _children(parts.get("Article"))
    history = _children(top.get("PubmedData", top.get("PubmedBookData")))
    book = _children(parts.get("Book"))
    ids = _ids(parts, book, history)
    authors, affiliations = _authors(parts.get("AuthorList", book.get("AuthorList")))
    pages = _texts(parts.get("Pagination"))
    fields = {
        "pmid": text_of(parts.get("PMID")),
        "doi": ids.get("doi"),
        "pmcid": ids.get("pmc"),
        "entry_date": _entry_date(history.get("History")),
        "authors": authors,
        "affiliations": affiliations,
        "pages": pages.get("MedlinePgn") or page_range(pages.get("StartPage", ""), pages.get("EndPage", "")),
        "language": text_of(next(parts.get("Article", citation).iterchildren("Language"), None)),
        "publication_types": _all(parts.get("PublicationTypeList", citation), "PublicationType"),
        "keywords": [
            word for group in citation.iterchildren("KeywordList") for word in _all(group, "Keyword")
        ],
        "substances": _all(parts.get("ChemicalList"), "NameOfSubstance"),
    }
    fields |= _book_fields(book) if book else _journal_fields(parts)
    title = text_of(parts.get("ArticleTitle"))
    if title in ("", "[Not Available]."):
        title = text_of(parts.get("VernacularTitle")) or text_of(book.get("BookTitle")) or title
    abstract = _abstract(parts.get("Abstract")) or _abstract(parts.get("OtherAbstract"))
    return paper(element.sourceline or 0, title, abstract, fields, _headings(parts.get("MeshHeadingList")))


def _children(element: Element | None) -> Children:
    return {} if element is None else {child.tag: child for child in element}


def _texts(element: Element | None) -> dict[str, str]:
    return {} if element is None else {child.tag: (child.text or "").strip() for child in element}


def _all(element: Element | None, tag: str) -> list[str]:
    return [] if element is None else [text for text in map(text_of, element.iter(tag)) if text]


def _ids(*places: Children) -> dict[str, str]:
    ids = {}
    for place in places:
        if (location := place.get("ELocationID")) is not None:
            for element in location.getparent().iterchildren("ELocationID"):
                if element.get("ValidYN") != "N":
                    ids[element.get("EIdType")] = text_of(element)
        for element in place.get("ArticleIdList", ()):
            ids[element.get("IdType")] = text_of(element)
    return ids


def _journal_fields(parts: Children) -> dict[str, Any]:
    journal = _children(parts.get("Journal"))
    issue = _children(journal.get("JournalIssue"))
    abbreviation = _texts(parts.get("MedlineJournalInfo")).get("MedlineTA")
    return {
        "date": _date(issue.get("PubDate")),
        "journal": text_of(journal.get("Title")),
        "journal_abbreviation": abbreviation or text_of(journal.get("ISOAbbreviation")),
        "issn": text_of(journal.get("ISSN")),
        "volume": text_of(issue.get("Volume")),
        "issue": text_of(issue.get("Issue")),
    }


def _book_fields(book: Children) -> dict[str, Any]:
    return {
        "date": _date(book.get("PubDate")),
        "journal": text_of(book.get("BookTitle")),
        "publisher": _texts(book.get("Publisher")).get("PublisherName"),
        "isbn": text_of(book.get("Isbn")),
    }


def _date(element: Element | None) -> str:
    parts = _texts(element)
    return parts.get("MedlineDate") or date_from_parts(
        *(parts.get(tag, "") for tag in ("Year", "Month", "Day"))
    )


def _entry_date(history: Element | None) -> str:
    dates = {} if history is None else {date.get("PubStatus"): date for date in history}
    return _date(dates.get("entrez", dates.get("pubmed")))


def _authors(author_list: Element | None) -> tuple[list[str], list[str]]:
    if author_list is None:
        return [], []
    names: list[str] = []
    for part in author_list.iter("LastName", "ForeName", "CollectiveName"):
        if part.tag == "ForeName" and names:
            names[-1] += f", {text_of(part)}"
        else:
            names.append(text_of(part))
    return names, list(dict.fromkeys(_all(author_list, "Affiliation")))


def _abstract(abstract: Element | None) -> str:
    """Sections keep their labels, as in MEDLINE text, so that both exports give the same words."""
    sections = []
    for section in () if abstract is None else abstract.iterchildren("AbstractText"):
        label, text = section.get("Label"), text_of(section)
        sections.append(f"{label}: {text}".rstrip() if label and label != "UNLABELLED" else text)
    return " ".join(filter(None, sections))


def _headings(heading_list: Element | None) -> Iterator[Tag]:
    for heading in () if heading_list is None else heading_list:
        if names := list(heading):
            major = "Y" in [name.get("MajorTopicYN") for name in names]
            yield Tag(text_of(names[0]), MESH, names[0].get("UI"), major, tuple(map(text_of, names[1:])))
