"""Files in, records out. Each format's module and library load when a file first needs them."""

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
    "read_rows",
    "read_vocabulary",
]
