"""What the commands that take a query share: its argument, its dialect, and marked text."""

from __future__ import annotations

import re
import shutil
import sys
import textwrap
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from askback.errors import FileError
from askback.paths import user_path

if TYPE_CHECKING:
    from askback.problems.snippets import Excerpt, Hit

DIALECTS = ("askback", "pubmed", "ovid")

dialect_option = click.option(
    "--dialect", type=click.Choice(DIALECTS, case_sensitive=False), help="The language of the query."
)


def query_argument(function: Callable[..., Any]) -> Callable[..., Any]:
    """`words` and `file`, which `query_text` makes one."""
    file = click.option(
        "--file",
        type=click.Path(path_type=Path),
        metavar="FILE",
        help="Read the query from a file; - is standard input.",
    )
    return click.argument("words", nargs=-1, metavar="QUERY")(file(function))


def query_text(words: tuple[str, ...], file: Path | None) -> str:
    if bool(words) == bool(file):
        raise click.UsageError("give a query, or else --file FILE")
    if len(words) > 1 and any(" " in word for word in words):
        raise click.UsageError(
            "your shell took the query's quotes away; put all of it in single quotes: '\"heart attack\" AND mice'"
        )
    if words == ("-",) or file == Path("-"):
        return _decoded(sys.stdin.buffer.read(), "standard input")
    return _decoded(user_path(file).read_bytes(), str(file)) if file else " ".join(words)


def _decoded(content: bytes, name: str) -> str:
    """As Notepad and Word save plain text, too."""
    for encoding in ["utf-16"] if content[:2] in (b"\xff\xfe", b"\xfe\xff") else ["utf-8-sig", "cp1252"]:
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n")
    raise FileError(f"{name} is not plain text", "save the query as a text file")


def marked(excerpt: Excerpt) -> str:
    """Matches in colour or, where there is none, between «guillemets»."""
    in_colour = sys.stdout.isatty()
    pieces, position = [], 0
    for start, end in excerpt.marks:
        match = excerpt.text[start:end]
        pieces += [
            excerpt.text[position:start],
            click.style(match, fg="yellow", bold=True) if in_colour else f"«{match}»",
        ]
        position = end
    return "".join(pieces) + excerpt.text[position:]


def hit_text(hit: Hit, score: str = "") -> str:
    margin = len(hit.id) + 2 + (len(score) + 2 if score else 0)
    title = marked(_wrapped(hit.title, margin)).replace("\n", "\n" + " " * margin)
    scored = f"{click.style(score, dim=True)}  " if score else ""
    heading = f"{click.style(hit.id, fg='cyan')}  {scored}{title}".rstrip()
    below = [marked(_wrapped(hit.snippet, 4))] if hit.snippet.text else []
    below += [click.style(reason, dim=True) for reason in hit.reasons[:2]]
    return "\n".join([heading, *(textwrap.indent(text, "    ") for text in below)])


def _wrapped(excerpt: Excerpt, margin: int) -> Excerpt:
    """On a terminal, spaces become line breaks, which leaves the marks where they are."""
    if not sys.stdout.isatty():
        return excerpt
    width = max(20, shutil.get_terminal_size().columns - margin - 2)
    return replace(excerpt, text=re.sub(rf"(?=.{{{width + 1}}})(.{{1,{width}}}) ", "\\1\n", excerpt.text))
