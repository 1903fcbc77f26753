"""What columns are called, and what their names mean."""

import re
import unicodedata
from collections.abc import Collection, Container, Iterable
from functools import lru_cache

from askback.formats.options import Columns

ID_NAMES = ["id", "doc_id", "docid", "document_id", "docno", "uid", "uuid", "identifier"]
TITLE_NAMES = """title article_title document_title primary_title title_primary paper_title ti headline subject
    titel titre titulo título""".split()
TEXT_NAMES = """text abstract abstract_note abstract_text notes_abstract ab body content contents full_text
    fulltext body_text document description passage paragraph sentence message review_text review comment
    tweet summary""".split()
SPELLINGS_BY_FIELD = {
    "pmid": "pubmed_id pub_med_id pubmedid medline_pmid pubmed pmids",
    "doi": "dois doi_link doi_url",
    "pmcid": "pmc_id pmc",
    "year": "publication_year published_year pub_year year_published pubyear",
    "date": "publication_date pub_date date_published date_of_publication published_date",
    "entry_date": "entrez_date edat",
    "journal": "source_title publication_title journal_title journal_name journal_book",
    "journal_abbreviation": "journal_abbrev abbreviated_source_title",
    "authors": "author_s author_names authors_name",
    "affiliations": "author_affiliations",
    "volume": "",
    "issue": "",
    "pages": "",
    "issn": "issns",
    "isbn": "isbns",
    "publication_types": "publication_type",
    "keywords": "key_words author_keywords",
    "substances": "",
    "mesh": "mesh_terms mesh_term mesh_headings mesh_heading mesh_descriptors meshterms mesh_name",
    "labels": "labels_name",
    "label": "",
    "tags": "tags_name",
    "tag": "",
}
KNOWN_FIELDS = {
    spelling: field
    for field, spellings in SPELLINGS_BY_FIELD.items()
    for spelling in [field, *spellings.split()]
}
ROW_NUMBER = re.compile(r"|unnamed_0(?:_\d+)?|index_level_0")
WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])")


def document_names(columns: Columns) -> frozenset[str]:
    """The names by which a table's header row is known."""
    named = [snake_case(name) for name in (columns.id, columns.title, columns.text) if name]
    return frozenset([*ID_NAMES, *TITLE_NAMES, *TEXT_NAMES, *KNOWN_FIELDS, *named])


@lru_cache(maxsize=4096)
def snake_case(column: str) -> str:
    """Give "Ticket Status" and "ticketStatus" as "ticket_status"."""
    spaced = WORD_START.sub("_", unicodedata.normalize("NFKC", column).replace("MeSH", "Mesh"))
    kept = "".join(letter if f"a{letter}".isidentifier() else "_" for letter in spaced.lower())
    return "_".join(filter(None, kept.split("_")))


def field_name(name: str, taken: Collection[str]) -> str:
    """A free identifier for a snake-case name."""
    base = name if name.isidentifier() else f"column_{name}"
    name, count = base, 1
    while name in taken or name in ("id", "title", "text"):
        count = max(count + 1, len(taken) * (count == 100))  # thousands of one name must not count anew
        name = f"{base}_{count}"
    return name


def find_column(names: list[str], wanted: Iterable[str], taken: Container[int | None] = ()) -> int | None:
    """The place of the first wanted name that is among the names."""
    places = (place for name in wanted for place, other in enumerate(names) if other == name)
    return next((place for place in places if place not in taken), None)


def listed(columns: Iterable[str], limit: int = 60) -> str:
    names = [repr(column[:60]) for column in columns if column]
    return ", ".join(names[:limit]) + (f" and {len(names) - limit} more" if len(names) > limit else "")
