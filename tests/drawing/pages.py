"""Reads a drawing as a browser would."""

import lxml.html

HOSTILE = '<img src=x onerror=alert(1)> costs $5 or $6 </pre></table><script>"'
_OURS = set(
    "html head meta title style body h1 h2 h3 p div span b br pre code mark details summary "
    "table thead tbody tr th td".split()
)


def parsed(html):
    """Fails on any element or attribute that could run or fetch something."""
    root = lxml.html.fromstring(html)
    assert {element.tag for element in root.iter()} <= _OURS
    names = {name for element in root.iter() for name in element.attrib}
    assert names <= {"class", "style", "title", "lang", "charset", "name", "content", "http-equiv"}
    assert "url(" not in html and "@import" not in html
    return root


def text_of(html):
    root = parsed(html)
    for style in root.findall(".//style"):
        style.drop_tree()
    return " ".join(root.text_content().split())


def blocks(html):
    """The lines of the diagrams: a label and its figures."""
    return [tuple(span.text_content().strip() for span in line) for line in parsed(html).find_class("line")]
