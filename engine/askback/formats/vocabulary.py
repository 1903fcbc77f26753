"""The way in for vocabularies."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from askback.records import Skipped, VocabularyEntry


@dataclass
class Vocabulary:
    """Concepts and their hierarchy. `name` is "mesh" for MeSH, and otherwise the file's."""

    name: str
    entries: list[VocabularyEntry] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)


def read_vocabulary(path: Path) -> Vocabulary:
    from askback.formats.unpacking import read_each
    from askback.formats.vocabularies.mesh import read_json

    return list(read_each(path, path.name, lambda source: iter([read_json(source)])))[0]
