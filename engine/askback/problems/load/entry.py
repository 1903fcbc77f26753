"""A document with what is needed to merge into it."""

import hashlib
from dataclasses import dataclass, field
from typing import Any, NotRequired, TypedDict

import orjson

from askback.errors import UsageError
from askback.language.languages import language_of, stated_language
from askback.problems.load.odd_values import readable
from askback.records import Tag, Value


class Given(TypedDict):
    """What one source said of a document: the digests of its records, and the fields that it has a say in."""

    digests: list[str]
    fields: list[str]
    id: NotRequired[str]  # where the source has another id for it


@dataclass(slots=True)
class Entry:
    """`sources` is what earlier loads gave, and `claims` what the load under way gives, by source.

    `line` is where the latest source first brought it. `block` is None until it is stored.
    """

    id: str
    title: str
    text: str
    fields: dict[str, Value]
    tags: list[Tag]
    bibliographic: bool
    aliases: list[str] = field(default_factory=list)
    sources: dict[str, Given] = field(default_factory=dict)
    claims: dict[str, Given] = field(default_factory=dict)
    line: int = 0
    block: int | None = None

    @classmethod
    def from_stored(cls, properties: dict[str, Any], aliases: list[str]) -> "Entry":
        """A document that an analyst's own Cypher has made has no origin, and no block until `db check`."""
        origin = cls.origin_in(properties) or {"tags": [], "bibliographic": False, "sources": {}}
        own = {
            name: value if type(value) is str else readable(value)
            for name, value in properties.items()
            if not name.startswith("_")
        }
        return cls(
            id=own.pop("id"),
            title=own.pop("title", ""),
            text=own.pop("text", ""),
            fields=dict(sorted(own.items())),
            tags=_as_tags(origin["tags"]),
            bibliographic=origin["bibliographic"],
            aliases=sorted(aliases),
            sources=origin["sources"],
            block=properties.get("_block"),
        )

    @staticmethod
    def origin_in(properties: dict[str, Any]) -> dict[str, Any] | None:
        try:
            origin: dict[str, Any] = orjson.loads(properties["_origin"])
            return origin if origin.keys() >= {"tags", "bibliographic", "sources"} else None
        except (AttributeError, KeyError, ValueError):
            return None

    @classmethod
    def from_bytes(cls, packed: bytes) -> "Entry":
        entry = cls(*orjson.loads(packed))
        entry.tags = _as_tags(entry.tags)
        return entry

    def to_bytes(self) -> bytes:
        document = (self.id, self.title, self.text, self.fields, self.tags, self.bibliographic, self.aliases)
        return orjson.dumps((*document, self.sources, self.claims, self.line, self.block), default=tuple)

    @property
    def given(self) -> dict[str, Given]:
        """The last word of each source."""
        return self.sources | self.claims

    def digests(self, source: str | None = None) -> set[str]:
        """Those of the records that have brought it, earlier or now: from `source`, or from any."""
        said = [*self.sources.items(), *self.claims.items()]
        return {one for key, given in said if source in (key, None) for one in given["digests"]}

    def language(self, tokens: list[str]) -> str:
        return language_of(tokens, stated_language(self.fields, self.title))

    def origin(self) -> str:
        return _sorted_json(
            {"bibliographic": self.bibliographic, "sources": self.given, "tags": self.tags}
        ).decode()

    def content(self) -> str:
        """A digest of all that can be searched."""
        return digest(self.title, self.text, self.fields, sorted(self.tags, key=repr), self.aliases)


def unindexed(id: str) -> UsageError:
    return UsageError(
        f"the document {id} was made by Cypher of your own, and is not indexed yet",
        "run askback db check first",
    )


def digest(*values: object) -> str:
    return hashlib.sha256(_sorted_json(values)).hexdigest()[:16]


def _sorted_json(value: object) -> bytes:
    return orjson.dumps(value, default=tuple, option=orjson.OPT_SORT_KEYS)


def _as_tags(rows: list[Any]) -> list[Tag]:
    return [Tag(name, source, id, major, tuple(qualifiers)) for name, source, id, major, qualifiers in rows]
