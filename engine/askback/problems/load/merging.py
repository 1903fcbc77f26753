"""What a second record of one document changes."""

import re
from collections.abc import Collection
from typing import Any

from askback.formats.values import as_text, one_line
from askback.problems.load.entry import Entry
from askback.problems.load.identity import Known, same_words
from askback.records import BIBLIOGRAPHIC_FIELDS, Record, Tag, Value

# Each export of a paper has its own, so they add up.
_JOINED = frozenset(
    "notes keywords groups tags label rayyan_labels rayyan_decisions rayyan_exclusion_reasons".split()
)
# What a reader makes of a second column for one field, or of a value that is not what its column promises.
_VARIANT = re.compile(r"_(\d+|text)$")
_VERDICT = re.compile(r"-?[01]|true|false|yes|no|maybe|(in|ex)clu\w+|(ir|not )?relevant", re.IGNORECASE)
_TRUTH = {"true": "1", "false": "0"}


def conflicts(entry: Entry, other: Known) -> list[str]:
    """The user's own fields on which the two disagree."""
    return [
        name
        for name, value in other.fields.items()
        if name in entry.fields
        and not _same_value(entry.fields[name], value)
        and _VARIANT.sub("", name) not in BIBLIOGRAPHIC_FIELDS
        and not _is_joined(entry, other, name)
    ]


def outranks(record: Record, entry: Entry) -> bool:
    """PubMed's own record is the best, and its later one is a revision."""
    from_pubmed = "pmid" in record.fields and "database" not in record.fields
    return from_pubmed and ("entry_date" in record.fields or "entry_date" not in entry.fields)


def update(entry: Entry, record: Record, source: str) -> None:
    """A new version of a document: what only its source said, and says no longer, is gone."""
    others = [given for key, given in entry.given.items() if key != source]
    kept = {name for given in others for name in given["fields"]}.difference(record.fields)
    entry.fields = {name: value for name, value in entry.fields.items() if name in kept} | record.fields
    entry.tags = [tag for tag in entry.tags if tag.source in kept] + record.tags
    entry.title = record.title or (entry.title if others else "")
    entry.text = record.text or (entry.text if others else "")


def merge(entry: Entry, other: Known, overrule: bool = False, winning: Collection[str] = ()) -> None:
    """Fill what `entry` lacks. The `winning` fields replace its own; with `overrule`, all filled values do."""
    entry.title = _better_text(entry.title, other.title, overrule)
    entry.text = _better_text(entry.text, other.text, overrule)
    for name, value in other.fields.items():
        old_tags, new_tags = ([tag for tag in one.tags if tag.source == name] for one in (entry, other))
        if name not in entry.fields:
            tags = new_tags
        elif _same_value(entry.fields[name], value):
            value = entry.fields[name]
            if _detail(new_tags) <= _detail(old_tags) and not (
                overrule and _detail(new_tags) == (True, True)
            ):
                continue
            tags = new_tags
        elif name not in winning and _is_joined(entry, other, name):
            value, tags = _joined(entry.fields[name], value), list(dict.fromkeys(old_tags + new_tags))
        elif name in winning or overrule:
            tags = new_tags
        else:
            continue
        entry.fields[name] = value
        entry.tags = [tag for tag in entry.tags if tag.source != name] + tags


def _is_joined(entry: Entry, other: Known, name: str) -> bool:
    if not (entry.bibliographic or other.bibliographic) or _VARIANT.sub("", name) not in _JOINED:
        return False
    both = [*_items(entry.fields[name]), *_items(other.fields[name])]
    return name != "label" or not any(map(_VERDICT.fullmatch, both))


def _joined(ours: Value, theirs: Value) -> Value:
    if isinstance(ours, list) or isinstance(theirs, list):
        return list(dict.fromkeys([*_items(ours), *_items(theirs)]))
    said = f" {one_line(as_text(ours))} "
    more = [
        line for line in as_text(theirs).splitlines() if line.strip() and f" {one_line(line)} " not in said
    ]
    return "\n".join([as_text(ours), *more])


def _items(value: Any) -> list[str]:
    return list(map(as_text, value if isinstance(value, list) else [value]))


def _same_value(ours: Value, theirs: Value) -> bool:
    """As a table would have them: `1`, `1.0`, `"1"` and `TRUE` are one value."""

    def members(value: Value) -> set[str]:
        texts = (
            re.sub(r"(?<=\d)\.0+$|(\.\d+?)0+$", r"\1", one_line(item).casefold()) for item in _items(value)
        )
        return {_TRUTH.get(text, text) for text in texts}

    return ours == theirs or members(ours) == members(theirs)


def _detail(tags: list[Tag]) -> tuple[bool, bool]:
    """Headings with qualifiers, major topics and ids beat the same headings as bare names."""
    return any(tag.major or tag.qualifiers for tag in tags), any(tag.id for tag in tags)


def _better_text(ours: str, theirs: str, overrule: bool) -> str:
    """An export that cuts abstracts short never wins."""
    if not theirs or same_words(ours, theirs) or _is_cut_from(theirs, ours):
        return ours
    return theirs if overrule or not ours or _is_cut_from(ours, theirs) else ours


def _is_cut_from(short: str, whole: str) -> bool:
    return len(short.rstrip(".… ")) < len(whole.rstrip(".… ")) and whole.startswith(short.rstrip(".… "))
