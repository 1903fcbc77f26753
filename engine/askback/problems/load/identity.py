"""Which document is which, and what a second record of one document changes."""

import hashlib
from dataclasses import dataclass, field
from typing import Any

import orjson

from askback.language.words import tokenize
from askback.records import BIBLIOGRAPHIC_FIELDS, Record, Tag, Value

PYTHON = "<python>"
# Many papers of one year are called "Editorial": so short a title needs the authors to agree too.
_TELLING_TITLE = 4


@dataclass(slots=True)
class Entry:
    """A document with what is needed to merge into it.

    `sources` has, for each file that brought it, the `digests` of that file's records of it and the
    `fields` they filled. `block` is None until it is stored.
    """

    id: str
    title: str
    text: str
    fields: dict[str, Value]
    tags: list[Tag]
    bibliographic: bool
    sources: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    aliases: list[str] = field(default_factory=list)
    block: int | None = None

    @classmethod
    def from_stored(cls, properties: dict[str, Any], aliases: list[str]) -> "Entry":
        origin = orjson.loads(properties["_origin"])
        own = {name: value for name, value in properties.items() if not name.startswith("_")}
        return cls(
            id=own.pop("id"),
            title=own.pop("title", ""),
            text=own.pop("text", ""),
            fields=own,
            tags=as_tags(origin["tags"]),
            bibliographic=origin["bibliographic"],
            sources=origin["sources"],
            aliases=sorted(aliases),
            block=properties["_block"],
        )

    def origin(self) -> str:
        return to_json(
            {"bibliographic": self.bibliographic, "sources": self.sources, "tags": self.tags}
        ).decode()

    def content(self) -> tuple[object, ...]:
        return self.title, self.text, dict(self.fields), sorted(map(tuple, self.tags), key=repr)


def as_tags(rows: list[list[Any]]) -> list[Tag]:
    return [Tag(name, source, id, major, tuple(qualifiers)) for name, source, id, major, qualifiers in rows]


def to_json(value: object) -> bytes:
    return orjson.dumps(value, default=tuple)


def digest(*values: object) -> str:
    return hashlib.sha256(orjson.dumps(values, default=tuple, option=orjson.OPT_SORT_KEYS)).hexdigest()[:16]


def names_of(record: Record, prefix: str = "") -> list[str]:
    """The ids under which `record` may be known. The first is the one that a new document takes."""
    names = [str(record.fields[name]) for name in ("pmid", "doi") if name in record.fields]
    if record.id is not None:
        names.insert(0, record.id)
    if (record.bibliographic or names[1:]) and record.title and "year" in record.fields:
        names.append("paper-" + digest("".join(tokenize(record.title)), str(record.fields["year"])))
    if record.id is None and not (record.bibliographic and names):
        names.insert(0, content_id(record))
    return [prefix + name for name in dict.fromkeys(names)]


def content_id(record: Record) -> str:
    return "text-" + digest(record.title, record.text, record.bibliographic and record.fields.get("authors"))


def is_same_paper(entry: Entry, other: Record | Entry) -> bool:
    """Whether a bibliographic record that shares a name with `entry` is that paper."""
    for identifier in ("pmid", "doi"):
        if identifier in entry.fields and identifier in other.fields:
            return str(entry.fields[identifier]) == str(other.fields[identifier])
    title = tokenize(other.title)
    if "".join(title) != "".join(tokenize(entry.title)):
        return False
    ours, theirs = _first_author(entry), _first_author(other)
    if len(title) < _TELLING_TITLE and ours and theirs:
        return bool(ours & theirs)
    return bool(title) or entry.text == other.text


def _first_author(paper: Record | Entry) -> set[str]:
    authors = paper.fields.get("authors", "")
    return {
        name for name in tokenize(str(authors[0] if isinstance(authors, list) else authors)) if len(name) > 1
    }


def is_same_document(entry: Entry, record: Record) -> bool:
    """Whether a record from another file, under the same id, can be the same document."""
    pairs = [(entry.title, record.title), (entry.text, record.text)]
    agreements = [tokenize(ours) == tokenize(theirs) for ours, theirs in pairs if ours and theirs]
    if entry.bibliographic and record.title and entry.title:
        return agreements[0]
    return bool(agreements) and all(agreements)


def conflicting_field(entry: Entry, other: Record | Entry, source: str) -> str | None:
    """A field that `other` would overwrite, although another file filled it."""
    own = entry.sources.get(source, {}).get("fields", ())
    for name, value in other.fields.items():
        guarded = name not in BIBLIOGRAPHIC_FIELDS and name not in own
        if guarded and not _same_value(entry.fields.get(name, value), value):
            return name
    return None


def _same_value(ours: Value, theirs: Value) -> bool:
    def members(value: Value) -> set[object]:
        return {
            item.casefold() if isinstance(item, str) else item
            for item in (value if isinstance(value, list) else [value])
        }

    return members(ours) == members(theirs)


def update(entry: Entry, record: Record, source: str) -> None:
    """A new version of a document that is not a paper: what its source no longer says is gone."""
    others = {name for file, given in entry.sources.items() if file != source for name in given["fields"]}
    entry.fields = {name: value for name, value in entry.fields.items() if name in others} | record.fields
    entry.title, entry.text = record.title, record.text
    entry.tags = [tag for tag in entry.tags if tag.source in others and tag.source not in record.fields]
    entry.tags += record.tags


def merge(entry: Entry, other: Record | Entry, overrule: bool) -> None:
    """Fill what `entry` lacks. With `overrule`, filled values replace its own too."""
    entry.title = _better_text(entry.title, other.title, overrule)
    entry.text = _better_text(entry.text, other.text, overrule)
    taken = {name: value for name, value in other.fields.items() if overrule or name not in entry.fields}
    ours, theirs = entry.fields.get("keywords"), other.fields.get("keywords")
    if isinstance(ours, list) and isinstance(theirs, list):
        taken["keywords"] = list(dict.fromkeys(map(str, [*ours, *theirs])))
    # Headings with ids, qualifiers and major topics beat the same headings as bare names.
    for source in {tag.source for tag in other.tags}:
        old, new = ([tag for tag in paper.tags if tag.source == source] for paper in (entry, other))
        same_names = {tag.name for tag in old} == {tag.name for tag in new}
        if _detail(new) > _detail(old) if same_names and _detail(new) != _detail(old) else source in taken:
            entry.tags = [tag for tag in entry.tags if tag.source != source] + new
    entry.fields |= taken


def _detail(tags: list[Tag]) -> tuple[bool, bool]:
    return any(tag.major or tag.qualifiers for tag in tags), any(tag.id for tag in tags)


def _better_text(ours: str, theirs: str, overrule: bool) -> str:
    """An export that cuts abstracts short never wins."""
    if ours.startswith(theirs.rstrip(".… ")) and len(theirs) < len(ours):
        return ours
    return theirs if overrule or theirs.startswith(ours.rstrip(".… ")) else ours
