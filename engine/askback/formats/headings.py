"""MeSH headings as MEDLINE writes them: `*Brain Ischemia/diagnostic imaging/*surgery`."""

from collections.abc import Iterable
from functools import lru_cache

from askback.records import Tag

MESH = "mesh"


@lru_cache(maxsize=1 << 14)
def parse_heading(text: str) -> Tag:
    name, *rest = (part.strip(" *") for part in text.split("/"))
    qualifiers = tuple(part.lower().replace(" and ", " & ") for part in rest if part)
    return Tag(name, MESH, None, "*" in text, qualifiers)


def written_heading(tag: Tag) -> str:
    return "/".join(["*" * tag.major + tag.name, *tag.qualifiers])


def one_per_heading(tags: Iterable[Tag]) -> list[Tag]:
    """Some exports repeat a heading for each of its qualifiers."""
    merged: dict[str, Tag] = {}
    for tag in tags:
        if earlier := merged.get(tag.name):
            qualifiers = tuple(dict.fromkeys(earlier.qualifiers + tag.qualifiers))
            tag = earlier._replace(major=earlier.major or tag.major, qualifiers=qualifiers)
        if tag.name:
            merged[tag.name] = tag
    return list(merged.values())
