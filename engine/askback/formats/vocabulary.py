"""The way in for vocabularies."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from importlib import import_module
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from askback.errors import FileError
from askback.records import Skipped, VocabularyEntry

if TYPE_CHECKING:
    from askback.formats.source import Source

ANY_KIND = "concept"
SIGNS = {
    "mesh": r"<DescriptorRecordSet\b|<SupplementalRecordSet\b",
    "obo": r"(?m)^(?:format-version:|\[Term\]\s*$)",
    "skos": r"(?mi)<(?:\w+:)?RDF\b|^[ \t]*(?:@prefix|@base|prefix\s+\S*:\s*<|<http\S+>\s+<http)",
}


@dataclass
class Vocabulary:
    """Concepts and their hierarchy. `name` is "mesh" for MeSH, an ontology's own name, or else the file's.

    Each of `translations` has the names of one concept, by language. A word list has only these.
    """

    name: str
    entries: list[VocabularyEntry] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    translations: list[dict[str, list[str]]] = field(default_factory=list)

    @property
    def languages(self) -> list[str]:
        return sorted({language for group in self.translations for language in group})


def read_vocabulary(path: Path) -> Vocabulary:
    """Read MeSH, OBO, SKOS or a table of names. Obsolete terms are among `skipped`."""
    from askback.formats.unpacking import read_each

    parts = list(read_each(path, path.name, _read, streamed=False))
    entries = {entry.id: entry for part in parts for entry in part.entries}
    skipped = [item for part in parts for item in part.skipped]
    translations = [group for part in parts for group in part.translations]
    if not entries and not translations:
        why = f" (line {skipped[0].line}: {skipped[0].reason})" if skipped else ""
        raise FileError(f"{path}: it holds no terms{why}", "give MeSH, OBO, SKOS, or a table of names")
    tidied = [_tidied(entry, entries) for entry in entries.values()]
    return Vocabulary(parts[0].name, tidied, skipped, translations)


def _read(source: "Source") -> Iterator[Vocabulary]:
    if source.in_archive and re.match("readme|licen[cs]e|changelog", PurePosixPath(source.id).name, re.I):
        return
    format = next((name for name, sign in SIGNS.items() if re.search(sign, source.opening)), "table")
    vocabulary = import_module(f"askback.formats.vocabularies.{format}").read(source)
    vocabulary.name = vocabulary.name or PurePosixPath(source.id).stem.lower()
    yield vocabulary


def _tidied(entry: VocabularyEntry, entries: dict[str, VocabularyEntry]) -> VocabularyEntry:
    """Without repeats, and without links to terms that are obsolete or in another vocabulary."""
    synonyms = tuple(name for name in dict.fromkeys(entry.synonyms) if name and name != entry.name)
    broader = tuple(id for id in dict.fromkeys(entry.broader) if id in entries and id != entry.id)
    if (synonyms, broader) == (entry.synonyms, entry.broader):
        return entry
    return replace(entry, synonyms=synonyms, broader=broader)
