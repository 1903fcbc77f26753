"""Which document is which."""

from collections.abc import Sequence
from typing import NamedTuple

from askback.formats import normal_id
from askback.language.words import name_key, tokenize
from askback.problems.load.entry import Entry, digest
from askback.records import BIBLIOGRAPHIC_FIELDS, Record

IDENTIFIERS = ("pmid", "doi")
# Many papers of one year are called "Editorial": so short a title needs more to agree.
_TELLING_TITLE = 4
_INDEX_KEY_BYTES = 8000
_SURELY_SHORT = 200  # characters, however they are encoded and folded

Known = Record | Entry


class Names(NamedTuple):
    """The ids under which a record may be known.

    A new document takes the first of `own`. A record without an id of the user's takes `spare` where that
    is taken: two tickets that both say "thanks", or two papers with one DOI.
    """

    own: list[str]
    spare: str = ""

    @property
    def to_seek(self) -> list[str]:
        return [*self.own, self.spare] if self.spare else self.own


def is_paper(record: Record) -> bool:
    """Whether `record` is known by a PMID, a DOI or its title and year, and by no id of the user's."""
    if not record.bibliographic:
        return False
    if record.id is not None:
        return normal_id(record.id) in _identifiers(record)
    return bool(_identifiers(record) or _title_name(record))


def is_no_paper(entry: Entry) -> bool:
    return not entry.bibliographic and not _identifiers(entry)


def record_digest(record: Record) -> str:
    return digest(record.title, record.text, record.fields, record.tags)


def names_of(record: Record, prefix: str = "") -> Names:
    names = _identifiers(record)
    if (names or record.bibliographic) and (title_name := _title_name(record)):
        names.append(title_name)
    if record.id is not None:
        if not names:
            return Names([prefix + record.id])
        names.insert(0, record.id)
    elif not (record.bibliographic and names):
        cited = record.bibliographic and {
            name: value for name, value in record.fields.items() if name in BIBLIOGRAPHIC_FIELDS
        }
        names.insert(0, "text-" + digest(record.title, record.text, cited))
    spare = f"{prefix}{'paper' if record.bibliographic else 'text'}-{record_digest(record)}"
    return Names([prefix + name for name in dict.fromkeys(names)], spare)


def too_long(kind: str, name: str) -> str | None:
    """Why Neo4j could not index `name`, if so."""
    if len(name) <= _SURELY_SHORT:
        return None
    size = max(len(spelling.encode()) for spelling in (name, name.casefold(), name_key(name)))
    if size <= _INDEX_KEY_BYTES:
        return None
    return f"its {kind} {name[:30]!r}… takes {size:,} bytes, and Neo4j can index {_INDEX_KEY_BYTES:,}"


def unstorable(record: Record, names: list[str]) -> str | None:
    if max(map(len, [*names, *record.fields, *(tag.name for tag in record.tags)])) <= _SURELY_SHORT:
        return None
    keys = {"id": names, "field name": record.fields, "tag": [tag.name for tag in record.tags]}
    return next(filter(None, (too_long(kind, name) for kind, own in keys.items() for name in own)), None)


def same_papers(record: Record, named: Sequence[Entry], source: str) -> list[Entry]:
    """Those of the entries that share a name with a paper that are that paper, the one to keep first."""
    given = record_digest(record)
    brought = [entry for entry in named if given in entry.digests(source)]
    same = [*brought, *(entry for entry in named if entry not in brought and _is_same_paper(entry, record))]
    return sorted(same, key=lambda entry: any(has_absorbed(other, entry) for other in same))


def has_absorbed(entry: Entry, other: Entry) -> bool:
    """Whether `other` is still there only because a load was interrupted."""
    return other.id in entry.aliases and not entry.digests().isdisjoint(other.digests())


def holder(id: str, named: Sequence[Entry]) -> Entry | None:
    """The entry that has `id` as its own, or from a record that was merged into it."""
    merged = (entry for entry in named if any(given.get("id") == id for given in entry.given.values()))
    return next((entry for entry in named if entry.id == id), None) or next(merged, None)


def paper_of(record: Record, named: Sequence[Entry], source: str) -> Entry | None:
    """The paper that another source gave under another id. The paragraphs of a paper stay apart."""
    return next(
        (
            entry
            for entry in named
            if source not in entry.given
            and _is_same_paper(entry, record)
            and (entry.bibliographic or record.bibliographic or _shared_identifier(entry, record))
            and _shared_words(entry.text, record.text) > 0.6
        ),
        None,
    )


def is_same_document(entry: Entry, record: Record) -> bool:
    """Whether a record from another source, under the same id, can be the same document."""
    if identifier := _shared_identifier(entry, record):
        return _is_same_paper(entry, record) and (
            entry.bibliographic or _shared_words(entry.text, record.text) > 0.6 or identifier == "pmid"
        )
    pairs = [(entry.title, record.title), (entry.text, record.text)]
    agreements = [same_words(ours, theirs) for ours, theirs in pairs if ours and theirs]
    if entry.bibliographic and entry.title and record.title:
        return agreements[0] and _is_same_paper(entry, record)
    return bool(agreements) and all(agreements)


def can_be_one(entry: Entry, other: Entry, record: Record) -> bool:
    """Whether two documents that `record` both matches may be joined."""
    if not other.bibliographic or _shared_identifier(entry, other):
        return other.bibliographic and _is_same_paper(entry, other)
    identified = sum(bool(_shared_identifier(one, record)) for one in (entry, other))
    return identified == 2 or _is_same_paper(entry, other) or (identified == 1 and _is_telling(record.title))


def same_words(ours: str, theirs: str) -> bool:
    return ours == theirs or (tokenize(ours) or ours.split()) == (tokenize(theirs) or theirs.split())


def _is_same_paper(entry: Entry, other: Known) -> bool:
    if identifier := _shared_identifier(entry, other):
        # The abstracts of a conference may all have the DOI of the issue that holds them.
        only_doi = identifier == "doi" and _shared_words(entry.title, other.title) < 0.3
        return entry.fields[identifier] == other.fields[identifier] and not (
            only_doi and _other_author(entry, other)
        )
    title = tokenize(other.title)
    if not title:
        return same_words(entry.text, other.text)
    title_name = _title_name(other)
    if "".join(title) != "".join(tokenize(entry.title)) and not (
        title_name and any(name.endswith(title_name) for name in (entry.id, *entry.aliases))
    ):
        return False
    return _is_telling(other.title) or not (
        _other_author(entry, other)
        or any(_differ(entry, other, name) for name in ("volume", "issue", "pages"))
        or _shared_words(entry.text, other.text) < 0.3
    )


def _is_telling(title: str) -> bool:
    return len(tokenize(title)) >= _TELLING_TITLE


def _identifiers(paper: Known) -> list[str]:
    return [str(paper.fields[name]) for name in IDENTIFIERS if name in paper.fields]


def _shared_identifier(one: Known, other: Known) -> str | None:
    return next((name for name in IDENTIFIERS if name in one.fields and name in other.fields), None)


def _title_name(paper: Known) -> str | None:
    letters = "".join(tokenize(paper.title))
    return (
        "paper-" + digest(letters, str(paper.fields["year"])) if letters and "year" in paper.fields else None
    )


def _shared_words(ours: str, theirs: str) -> float:
    """From 0 to 1. An empty text contradicts nothing."""
    one, other = set(tokenize(ours)), set(tokenize(theirs))
    return len(one & other) / max(len(one), len(other)) if one and other else 1


def _first_words(paper: Known, name: str) -> list[str]:
    value = paper.fields.get(name, "")
    return tokenize(str(value[0] if isinstance(value, list) else value))


def _differ(one: Known, other: Known, name: str) -> bool:
    """By the first word only: `12-19` and `12-9` are the same pages."""
    ours, theirs = _first_words(one, name)[:1], _first_words(other, name)[:1]
    return bool(ours and theirs) and ours != theirs


def _other_author(one: Known, other: Known) -> bool:
    ours, theirs = (
        {word for word in _first_words(paper, "authors") if len(word) > 1} for paper in (one, other)
    )
    return bool(ours and theirs) and ours.isdisjoint(theirs)
