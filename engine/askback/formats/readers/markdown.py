"""A Markdown file, which is one document. Its front matter gives fields."""

import re
from collections.abc import Iterator
from typing import Any

import yaml
from markdown_it import MarkdownIt

from askback.formats.options import USUAL_COLUMNS, Columns
from askback.formats.readers.html import title_and_text
from askback.formats.source import Source
from askback.formats.tables.layout import Layout
from askback.formats.values import flattened
from askback.records import Record

_MOST_BRACKETS = 500  # YAML's scanner takes the square of their depth
FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.S)
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def read(source: Source, columns: Columns) -> Iterator[Record]:
    front_matter, body = _split(source.text().read())
    row = dict(flattened(front_matter))
    stated_title = row.pop("title", None)
    heading, text = title_and_text(MARKDOWN.render(body))
    if stated_title and heading and heading != stated_title:
        text = f"{heading}\n\n{text}"
    header, cells = ["id", "title", "text", *row], [source.id, stated_title or heading, text, *row.values()]
    yield Layout(header, USUAL_COLUMNS).record(cells, 1)


def _split(text: str) -> tuple[dict[Any, Any], str]:
    """What is not plain YAML stays in the text. So do aliases, which can expand without bound."""
    if (found := FRONT_MATTER.match(text)) and found[1].count("[") + found[1].count("{") <= _MOST_BRACKETS:
        try:
            has_alias = any(isinstance(token, yaml.AliasToken) for token in yaml.scan(found[1]))
            fields = None if has_alias else yaml.safe_load(found[1])
        except (yaml.YAMLError, ValueError, RecursionError):
            fields = None
        if isinstance(fields, dict):
            return fields, text[found.end() :]
    return {}, text
