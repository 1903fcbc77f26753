"""The fenced blocks of a page, and whether an output is the one that the page shows."""

import re
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@dataclass(frozen=True)
class Block:
    """`marks` are the words after the language on the opening fence."""

    line: int
    language: str
    marks: frozenset[str]
    text: str


def blocks_of(markdown):
    for token in MarkdownIt().parse(markdown):
        if token.type in ("fence", "code_block"):
            language, *marks = token.info.split() or [""]
            yield Block(token.map[0] + 1, language, frozenset(marks), token.content)


def shows(shown, output, whole=False):
    """Whether `shown` is a run of the output's lines, whatever the spacing. `…` stands for anything."""
    pattern = "".join(
        r"(?:.*\n)*?" if line == "…" else ".*".join(map(re.escape, line.split("…"))) + r"\n"
        for line in _lines(shown)
    )
    text = "".join(f"{line}\n" for line in _lines(output))
    return bool(re.fullmatch(pattern, text) if whole else re.search(f"^{pattern}", text, re.MULTILINE))


def _lines(text):
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]
