"""JATS, the XML of PubMed Central and of publishers. The text is the abstract and then the body."""

from collections.abc import Iterator

from askback.formats.dates import date_from_parts
from askback.formats.options import Columns
from askback.formats.papers import page_range, paper
from askback.formats.source import Source
from askback.formats.tagged import distinct
from askback.formats.xml_stream import Element, elements, text_of, texts_of
from askback.records import Record, Skipped

PARAGRAPHS = ("p", "title")
NOT_PROSE = ("table", "tex-math", "ref-list", "supplementary-material")


def read(source: Source, columns: Columns) -> Iterator[Record | Skipped]:
    for element in elements(source, "article", "error"):
        meta = element.find("front/article-meta")
        if element.tag == "error":
            yield source.skip(element.sourceline or 0, f"PubMed Central answered: {text_of(element)}")
        elif meta is None:
            yield source.skip(element.sourceline or 0, "it has no <article-meta>, so it is not JATS")
        else:
            yield _record(element, meta)


def _record(article: Element, meta: Element) -> Record:
    def text(path: str) -> str:
        return text_of(meta.find(path))

    for element in list(article.iter(*NOT_PROSE)):
        element.clear(keep_tail=True)
    ids = {element.get("pub-id-type"): text_of(element) for element in meta.iterfind("article-id")}
    dates = [date for date in meta.iterfind("pub-date") if date.get("pub-type") != "pmc-release"]
    date = max(dates, key=lambda date: (date.get("pub-type") == "ppub", len(date)), default=meta)
    fields = {
        "pmid": ids.get("pmid"),
        "doi": ids.get("doi"),
        "pmcid": ids.get("pmcid") or ids.get("pmc"),
        "date": date_from_parts(*(text_of(date.find(part)) for part in ("year", "month", "day"))),
        "authors": distinct(
            [_name(author) for author in meta.iterfind(".//contrib[@contrib-type='author']")]
        ),
        "affiliations": distinct([_affiliation(element) for element in meta.iter("aff")]),
        "journal": text("../journal-meta//journal-title"),
        "journal_abbreviation": text("../journal-meta/journal-id[@journal-id-type='nlm-ta']"),
        "issn": text("../journal-meta/issn"),
        "publisher": text("../journal-meta//publisher-name"),
        "volume": text("volume"),
        "issue": text("issue"),
        "pages": page_range(text("fpage"), text("lpage")) or text("elocation-id"),
        "language": article.get("{http://www.w3.org/XML/1998/namespace}lang"),
        "publication_types": distinct([article.get("article-type", "")]),
        "keywords": distinct(texts_of(meta, ".//kwd")),
    }
    parts = [*meta.iterfind("abstract"), *article.iterfind("body"), *article.iterfind("floats-group")]
    title = ": ".join(filter(None, [text("title-group/article-title"), text("title-group/subtitle")]))
    return paper(article.sourceline or 0, title, "\n\n".join(_paragraphs(parts)), fields)


def _paragraphs(parts: list[Element]) -> Iterator[str]:
    for part in parts:
        if part.tag in PARAGRAPHS or (part.text or "").strip():
            yield from filter(None, [text_of(part)])
        elif part.tag not in ("label", "object-id"):
            yield from _paragraphs(list(part))


def _name(author: Element) -> str:
    parts = (text_of(author.find(path)) for path in (".//surname", ".//given-names"))
    return text_of(author.find("collab")) or ", ".join(filter(None, parts))


def _affiliation(element: Element) -> str:
    for mark in list(element.iter("label", "sup", "institution-id")):
        mark.clear(keep_tail=True)
    return text_of(element)
