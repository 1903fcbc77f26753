"""A web page, which is one document: its title, and the text that a reader sees."""

import re
from collections.abc import Iterator

from lxml import etree

from askback.formats.options import Columns
from askback.formats.readers.eutils_reply import FETCH_INSTEAD
from askback.formats.source import Source
from askback.formats.values import one_line
from askback.records import Record

UNSEEN = ("head", "script", "style", "template", "noscript", "svg", "nav", "select", "button")
BLOCKS = """p div section article header footer aside main h1 h2 h3 h4 h5 h6 li dt dd tr pre blockquote br hr
    figcaption caption table ul ol address details summary""".split()
BREAK = "\u2029"


def read(source: Source, columns: Columns) -> Iterator[Record]:
    title, text = title_and_text(source.text().read())
    if title == "PmFetch response":
        raise source.error("it is a web page with PubMed's ASN.1 notation, not PubMed XML", FETCH_INSTEAD)
    if source.suffix in (".xml", ".nxml", ".csv", ".tsv", ".json", ".jsonl", ".ris", ".nbib", ".bib", ".pdf"):
        raise source.error(
            f"it is a web page ({(title or text)[:80]!r}), not {source.suffix}", "download it again"
        )
    yield Record(source.id, title, text, line=1)


def title_and_text(markup: str) -> tuple[str, str]:
    """The title is the page's own, or else its first heading, which is then not repeated in the text."""
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(markup.encode(), parser) if markup.strip() else None
    if root is None:
        return "", ""
    title = one_line(root.findtext("head/title") or "")
    etree.strip_elements(root, *UNSEEN, with_tail=False)
    heading = root.find(".//h1")
    if heading is not None and title in ("", heading_text := one_line("".join(heading.itertext()))):
        title = heading_text
        heading.clear(keep_tail=True)
    for element in root.iter(*BLOCKS, "td", "th"):
        gap = " " if element.tag in ("td", "th") else BREAK
        element.text, element.tail = gap + _writable(element.text), gap + _writable(element.tail)
    main = root.find(".//main")
    paragraphs = "".join((root if main is None else main).itertext()).split(BREAK)
    return title, "\n\n".join(filter(None, map(one_line, paragraphs)))


def _writable(text: str | None) -> str:
    """lxml reads control characters from HTML, but refuses to set them."""
    return re.sub("[\x00-\x08\x0b-\x1f\ufffe\uffff]", " ", text or "")
