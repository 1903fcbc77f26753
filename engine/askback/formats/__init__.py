"""Files in, records out. Each format's module and library load when a file first needs them."""

from pathlib import Path

from askback.formats.documents import find_files, read_documents, read_rows
from askback.formats.identifiers import canonical_id, normal_doi, normal_id, normal_pmid
from askback.formats.options import Columns
from askback.formats.vocabulary import Vocabulary, read_vocabulary

__all__ = [
    "Columns",
    "Vocabulary",
    "canonical_id",
    "find_files",
    "normal_doi",
    "normal_id",
    "normal_pmid",
    "read_documents",
    "read_ids",
    "read_rows",
    "read_vocabulary",
    "read_weights",
]


def read_ids(path: Path) -> list[str] | None:
    """The ids that a file lists, in order and without repeats. None where it holds documents instead."""
    from askback.formats.id_lists import weighted_ids

    found = weighted_ids(path)
    return None if found is None else list(dict.fromkeys(id for id, _ in found))


def read_weights(path: Path) -> dict[str, float] | None:
    """Each id's weight or score, where the file is such a table. An id's first weight counts."""
    from askback.formats.id_lists import weighted_ids

    weights: dict[str, float] = {}
    for id, weight in weighted_ids(path) or ():
        if weight is not None:
            weights.setdefault(id, weight)
    return weights or None
