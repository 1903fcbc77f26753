from dataclasses import dataclass
from pathlib import Path

from askback.problems.backup.file import Contents


@dataclass
class Backup:
    """What went into a `file`, or came out of it. `neighbours` are other people's nodes that touch the corpus."""

    file: Path
    size: int
    documents: int
    nodes: int
    neighbours: int
    relationships: int
    rules: int
    notes: list[str]

    @classmethod
    def of(cls, file: Path, contents: Contents, notes: list[str]) -> "Backup":
        if contents.state.get("untidy"):
            notes = [*notes, "the backup holds a change that had not finished; that command can be run again"]
        counts = contents.documents, contents.nodes, contents.neighbours, contents.relationships
        return cls(file, file.stat().st_size, *counts, len(contents.rules), notes)
