"""The labels, indexes and stored statements of one corpus."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from askback_cypher import escape

FORMAT_VERSION = 2
MARKER = "AskbackCorpus"
LABELS = (
    MARKER,
    "AskbackLock",
    "Document",
    "DocumentSet",
    "Entity",
    "Term",
    "Query",
    "Alias",
    "WordBlock",
    "SDA",
    "Sentence",
    "Mention",
    "Frame",
    "Lesson",
    "Outdated",
    "WordList",
    "Profile",
    "ProfileClass",
    "Route",
)

# Stands between the title's tokens and the text's, so that no phrase runs from one into the other.
BOUNDARY = "|"

_LABEL = re.compile(
    rf"(?<=:)({'|'.join(LABELS)})\b|\b(?<=INDEX )(askback_\w+)|\b(?<=CONSTRAINT )(askback_\w+)"
)


@dataclass(frozen=True)
class Schema:
    prefix: str = ""

    @property
    def labels(self) -> list[str]:
        return [self.prefix + label for label in LABELS]

    @property
    def word_index(self) -> str:
        return f"{self.prefix}askback_words"

    def label(self, label: str) -> str:
        return escape.name(self.prefix + label)

    def statement(self, name: str, /, **parts: str) -> str:
        """A statement of `statements/*.cypher`, named `file.statement`, on this corpus's labels.

        `parts` are Cypher, escaped already, for the places in angle brackets.
        """
        file, _, statement = name.partition(".")
        text = _LABEL.sub(lambda match: self.label(match[0]), _statements(file)[statement])
        return re.sub(r"<(\w+)>", lambda place: parts[place[1]], text) if parts else text


def statement_names(file: str) -> list[str]:
    return [f"{file}.{name}" for name in _statements(file)]


@cache
def _statements(file: str) -> dict[str, str]:
    source = (Path(__file__).parent / "statements" / f"{file}.cypher").read_text("utf-8")
    pieces = re.split(r"^// name: (\w+)\n", source, flags=re.MULTILINE)
    return {name: text.strip().rstrip(";") for name, text in zip(pieces[1::2], pieces[2::2], strict=True)}
