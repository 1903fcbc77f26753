"""XML one record at a time. No DTD is fetched, and no entity reads a file or an address."""

import re
from collections.abc import Iterator
from html import unescape
from typing import TypeAlias

from lxml import etree

from askback.errors import FileError
from askback.formats.source import Source

Element: TypeAlias = etree._Element
CHUNK_SIZE = 1 << 16
BLOCKS = frozenset(["p", "title", "label", "list-item", "break", "br", "td", "th", "surname", "given-names"])
EXTERNAL_ENTITY = re.compile(r"<!ENTITY\s+(?:%\s+)?(\S+)\s+(?:SYSTEM|PUBLIC)")


def elements(source: Source, *tags: str) -> Iterator[Element]:
    """Yield each outermost element with one of the tags, and free it when the next is asked for."""
    for element in _finished(source, tags):
        if next(element.iterancestors(*tags), None) is not None:
            continue
        yield element
        element.clear()
        parent = element.getparent()
        while parent is not None and element.getprevious() is not None:
            del parent[0]


def _finished(source: Source, tags: tuple[str, ...]) -> Iterator[Element]:
    _refuse_external_entities(source)
    parser = etree.XMLPullParser(
        ("end",),
        tag=tags,
        resolve_entities="internal" if "<!ENTITY" in source.opening else False,
        no_network=True,
        load_dtd=False,
        remove_comments=True,
        remove_pis=True,
    )
    stream = source.binary()
    try:
        chunk = stream.read(CHUNK_SIZE).lstrip()  # an empty line before the declaration is common
        while chunk:
            parser.feed(chunk)
            yield from (element for _, element in parser.read_events())
            chunk = stream.read(CHUNK_SIZE)
    except etree.XMLSyntaxError as error:
        raise _explain(source, error) from None
    try:
        parser.close()
    except etree.XMLSyntaxError as error:
        raise source.error("the XML is cut short", "download or export it again", error.lineno or 0) from None
    yield from (element for _, element in parser.read_events())


def _refuse_external_entities(source: Source) -> None:
    if entity := EXTERNAL_ENTITY.search(source.opening):
        raise source.error(
            f"the XML entity {entity[1]!r} points outside the file, and askback follows no such pointer",
            "put the entity's text in its place",
            source.opening.count("\n", 0, entity.start()) + 1,
        )


def _explain(source: Source, error: etree.XMLSyntaxError) -> FileError:
    cause = re.sub(r", line \d+, column \d+$", "", error.msg).strip()
    if re.search("amplification|entity reference loop|entity nesting", cause, re.I):
        cause, fix = "its XML entities expand beyond all proportion", "put each entity's text in its place"
    elif "Extra content" in cause or "only at the start" in cause:
        cause, fix = "a second XML document starts here", "load the files one by one instead of joining them"
    else:
        cause, fix = f"the XML is broken ({cause})", "mend that line, or export the file again"
    return source.error(cause, fix, error.lineno or 0)


def text_of(element: Element | None) -> str:
    """All the text in an element, without its inline markup, on one line."""
    if element is None:
        return ""
    text = _marked_up_text(element) if len(element) else element.text or ""
    return " ".join(text.split()) if "\n" in text or "  " in text else text.strip()


def _marked_up_text(element: Element) -> str:
    parts = [element.text or ""]
    for child in element:
        if child.tag is etree.Entity:  # DTDs are not loaded, but those of publishers use HTML's names
            parts.append(unescape(child.text))
        elif child.tag.endswith("}math"):
            parts += (piece.strip() for piece in child.itertext())
        elif child.tag in BLOCKS:
            parts.append(f"\n{_marked_up_text(child)}\n")
        else:
            parts.append(_marked_up_text(child))
        parts.append(child.tail or "")
    return "".join(parts)


def texts_of(element: Element, path: str) -> list[str]:
    return [text for text in map(text_of, element.iterfind(path)) if text]


def local_name(tag: str) -> str:
    return tag.rpartition("}")[2]
