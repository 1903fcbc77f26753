"""What the E-utilities answer, and the many ways in which they say no."""

import io
import re
from dataclasses import dataclass
from html import unescape

from askback.errors import Error, FileError
from askback.formats.readers.pubmed_xml import parse_article
from askback.formats.source import Source
from askback.formats.values import normal_text
from askback.formats.xml_stream import Element, elements, text_of, texts_of
from askback.records import Record

_PASSING = re.compile(r"backend|temporar|try again|time[d ]*out|rate limit|unavailable|exception|EOF", re.I)
_JSON_ERROR = re.compile(r'"error"\s*:\s*"((?:[^"\\]|\\.)*)"', re.I)
_XML_ERROR = re.compile(r"<ERROR>(.*?)</ERROR>", re.S)
_PAGE = re.compile(r"<!doctype html|<html", re.I)
_PAGE_TITLE = re.compile(r"<title>(.*?)</title>", re.I | re.S)
_ROOT = re.compile(r"<([\w.-]+)")
_OPENING = 1 << 14
_WARNINGS = {
    "PhraseNotFound": "PubMed did not find {}, and may have searched without it",
    "QuotedPhraseNotFound": "PubMed's index lacks the phrase {}, so it may have searched for the single words",
    "FieldNotFound": "PubMed has no field {}, and ignored that tag",
    "PhraseIgnored": "PubMed ignored {}",
}


class ServiceError(Error):
    """PubMed could not be reached, or refused a request."""


class BadReply(Exception):
    """One attempt failed. Where the trouble is `passing`, another may succeed."""

    def __init__(self, cause: str, passing: bool, fix: str = "", wait: float = 0) -> None:
        super().__init__(cause)
        self.cause, self.passing, self.fix, self.wait = cause, passing, fix, wait


@dataclass
class Hits:
    """`count` is the true total, however few `ids` came. `translation` is the query as PubMed ran it."""

    count: int
    ids: list[str]
    translation: str
    warnings: list[str]


def stated_error(body: bytes) -> str:
    """What an error reply says, be it XML, JSON or a web page."""
    opening = _opening(body)
    said = _XML_ERROR.findall(opening) or _JSON_ERROR.findall(opening) or _PAGE_TITLE.findall(opening)
    return " ".join(unescape("; ".join(said)).split())


def parse(body: bytes, expected: str) -> Element:
    """The root of a reply that came with HTTP 200, which is no promise that it is the answer."""
    opening = _opening(body)
    root = _ROOT.search(opening)
    if _PAGE.search(opening[:500]):
        raise BadReply(
            f"it sent a web page instead of XML ({stated_error(body) or 'untitled'})",
            True,
            "check the address, and whether a proxy or a login page is in the way; or try again later",
        )
    if root is None or not opening.startswith("<"):
        said = stated_error(body)
        raise _refusal(said) if said else BadReply("its reply is empty, or no XML", True)
    try:
        reply = next(elements(Source(io.BytesIO(body), "the reply", "reply.xml"), root[1]))
    except (FileError, StopIteration):
        raise BadReply("its reply is cut short, or broken", True) from None
    if errors := texts_of(reply, "ERROR"):
        raise _refusal("; ".join(errors))
    if reply.tag != expected:
        raise BadReply(f"it sent <{reply.tag}> instead of <{expected}>", False, "check the address")
    return reply


def hits(reply: Element) -> Hits:
    count = text_of(reply.find("Count"))
    if not count.isdecimal() or len(count) > 18:
        raise BadReply("its reply to a search has no count", True)
    warnings = [
        _WARNINGS.get(item.tag, "PubMed says: {}").format(text_of(item))
        for item in reply.xpath("ErrorList/* | WarningList/*")
        if text_of(item) != "No items found."
    ]
    return Hits(int(count), texts_of(reply, "IdList/Id"), text_of(reply.find("QueryTranslation")), warnings)


def records(reply: Element) -> list[Record]:
    found = [parse_article(item) for item in reply.iterchildren("PubmedArticle", "PubmedBookArticle")]
    for record in found:
        record.title, record.text, record.line = normal_text(record.title), normal_text(record.text), 0
    return [record for record in found if "pmid" in record.fields and (record.title or record.text)]


def neighbours(reply: Element) -> dict[str, list[str]]:
    """For each paper the similar ones, the closest first."""
    found = {}
    for links in reply.iterfind("LinkSet"):
        paper = text_of(links.find("IdList/Id"))
        similar = links.xpath("LinkSetDb[LinkName='pubmed_pubmed']/Link")
        similar.sort(key=_score, reverse=True)
        found[paper] = [id for link in similar if (id := text_of(link.find("Id"))) != paper]
    return found


def _score(link: Element) -> int:
    score = text_of(link.find("Score"))
    return int(score[:18]) if score.isdecimal() else 0


def _opening(body: bytes) -> str:
    return body[:_OPENING].decode("utf-8-sig", "replace").lstrip()


def _refusal(said: str) -> BadReply:
    passing = bool(_PASSING.search(said))
    return BadReply(f"it answered: {said}", passing, "" if passing else "check the query or the ids")
