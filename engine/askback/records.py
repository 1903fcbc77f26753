"""What readers hand to the store, and what the store hands back."""

from dataclasses import dataclass, field
from typing import NamedTuple

from askback_grammar.resolved import Scalar

Value = Scalar | list[str] | list[int] | list[float] | list[bool]

# Fields on which exports of one paper may differ without being in conflict. Readers use these names.
BIBLIOGRAPHIC_FIELDS = frozenset(
    "pmid doi pmcid year date entry_date journal journal_abbreviation authors affiliations volume issue "
    "pages issn isbn publisher language publication_types keywords substances mesh url database accession".split()
)


class Tag(NamedTuple):
    """A heading or class that people assigned. `source` is the field it came from, such as "mesh"."""

    name: str
    source: str
    id: str | None = None
    major: bool = False
    qualifiers: tuple[str, ...] = ()


@dataclass(slots=True)
class Record:
    """One document as a file gives it.

    `id` is the user's own id, or None. A `bibliographic` record is a paper from a database or a reference
    manager: it is known by its `pmid` and `doi` fields, or its title and year, and never by a record number.
    Field names are lower-case identifiers other than id, title and text. No field is empty.
    """

    id: str | None
    title: str
    text: str
    fields: dict[str, Value] = field(default_factory=dict)
    tags: list[Tag] = field(default_factory=list)
    line: int = 0
    bibliographic: bool = False


@dataclass(frozen=True, slots=True)
class Deletion:
    """A PubMed update file's order to withdraw a paper."""

    pmid: str
    line: int = 0


@dataclass(frozen=True, slots=True)
class Skipped:
    file: str
    line: int
    reason: str


@dataclass(slots=True)
class Document:
    """A stored document. `tags` are names; `aliases` are its other ids."""

    id: str
    title: str
    text: str
    tags: list[str] = field(default_factory=list)
    fields: dict[str, Value] = field(default_factory=dict)
    aliases: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class VocabularyEntry:
    """A concept of a vocabulary. `broader` holds ids from the same vocabulary."""

    id: str
    name: str
    kind: str
    synonyms: tuple[str, ...] = ()
    broader: tuple[str, ...] = ()


class GoldMention(NamedTuple):
    """`entities` holds no id, one, or several where the mention is a composite."""

    start: int
    end: int
    kind: str
    entities: tuple[str, ...] = ()


class GoldRelation(NamedTuple):
    subject: str
    predicate: str
    object: str


@dataclass(slots=True)
class Annotated:
    """A document with gold annotations. `text` starts with the title, which runs to `title_end`."""

    id: str
    text: str
    title_end: int = 0
    mentions: list[GoldMention] = field(default_factory=list)
    relations: list[GoldRelation] = field(default_factory=list)
