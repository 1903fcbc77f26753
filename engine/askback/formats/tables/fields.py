"""How a cell becomes a field, by what the field is."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from askback.formats.dates import citation_date, is_ambiguous_date, iso_date, spreadsheet_date, year_of
from askback.formats.headings import MESH, one_per_heading, parse_heading
from askback.formats.identifiers import normal_doi, normal_pmcid, pmid_in_column
from askback.formats.notes import read_notes
from askback.formats.tables.cells import is_gap
from askback.formats.tables.names import field_name
from askback.formats.values import as_text, storable
from askback.records import BIBLIOGRAPHIC_FIELDS, Record, Tag, Value

Setter = Callable[[Record, str, Any], None]
LABEL_FIELDS = ("labels", "label", "tags", "tag")
LIST_SEPARATOR = re.compile(r"[;|\n]")
TIGHT_COMMA = re.compile(r",(?=[^\W\d])")
NAME_WITH_INITIALS = re.compile(r"[^,]+ (?:[A-Z]\.?-?){1,4}(?: Jr| Sr| \d\w\w)?\.?")


def add(record: Record, name: str, value: Any) -> None:
    """Set a field. Where two columns mean the same field, the second value is kept beside the first."""
    earlier = record.fields.setdefault(name, value)
    if earlier is value or earlier == value:
        return
    if isinstance(earlier, list) and isinstance(value, list):
        both: list[Any] = [*earlier, *value]
        record.fields[name] = list(dict.fromkeys(both))
    elif not record.bibliographic or name not in BIBLIOGRAPHIC_FIELDS:
        record.fields[field_name(name, record.fields)] = value


def set_own(record: Record, name: str, value: Any) -> None:
    value = storable(value)
    if value is not None:
        record.fields[name] = (iso_date(value) or value) if type(value) is str else value


def split_names(value: Any, split: Callable[[str], list[str]] = LIST_SEPARATOR.split) -> list[str]:
    value = storable(value)
    if value is None:
        return []
    if isinstance(value, str):
        value = [name for name in map(str.strip, split(value)) if name]
    elif not isinstance(value, list):
        return [as_text(value)]
    return value if value and type(value[0]) is str else list(map(as_text, value))


def split_keywords(text: str) -> list[str]:
    return LIST_SEPARATOR.split(text) if LIST_SEPARATOR.search(text) else re.split(r",(?!\d)", text)


def _split_labels(text: str) -> list[str]:
    """A comma with a space after it may be part of a name, as in "Wounds, Penetrating"."""
    return LIST_SEPARATOR.split(text) if LIST_SEPARATOR.search(text) else TIGHT_COMMA.split(text)


def _split_authors(text: str) -> list[str]:
    if LIST_SEPARATOR.search(text):
        return LIST_SEPARATOR.split(text)
    parts = [part.strip() for part in text.split(",")]
    if all(map(NAME_WITH_INITIALS.fullmatch, parts)):
        return parts if "." in parts[0] else [part.rstrip(".") for part in parts]
    if " and " in text:
        return text.split(" and ")
    return parts if len(parts) > 2 and all(" " in part for part in parts) else [text]


def _list_setter(split: Callable[[str], list[str]]) -> Setter:
    def set_list(record: Record, name: str, value: Any) -> None:
        if names := split_names(value, split):
            add(record, name, names)

    return set_list


@lru_cache(maxsize=1 << 12)
def _label(name: str, source: str) -> Tag:
    return Tag(name, source)


def set_labels(record: Record, name: str, value: Any) -> None:
    if names := split_names(value, split_keywords if name == "tags" else _split_labels):
        known = record.fields.get(name, ())
        fresh = [label for label in dict.fromkeys(names) if label not in known]  # type: ignore[operator]
        add(record, name, fresh)
        record.tags += [_label(label, name) for label in fresh]


def _set_mesh(record: Record, name: str, value: Any) -> None:
    earlier = [tag for tag in record.tags if tag.source == MESH]
    if headings := one_per_heading([*earlier, *map(parse_heading, split_names(value, _split_labels))]):
        record.fields[MESH] = [heading.name for heading in headings]
        record.tags = [tag for tag in record.tags if tag.source != MESH] + headings


def _set_notes(record: Record, name: str, value: Any) -> None:
    if (value := storable(value)) is not None:
        for field, found in read_notes([as_text(value, "\n")]).items():
            add(record, field, found)


def _normalising(normal: Callable[[str], Value | None]) -> Setter:
    """A value that is not what its column promises is kept as written, under another name."""

    def set_normal(record: Record, name: str, value: Any) -> None:
        if (value := storable(value)) is None:
            return
        text = as_text(value)
        if is_gap(text):
            return
        if (clean := normal(text)) is not None:
            add(record, name, clean)
        elif not record.bibliographic or name == "date":
            add(record, f"{name}_text", text)

    return set_normal


def _year(text: str) -> int | None:
    if re.fullmatch(r"-?[0-9]{1,4}", text):
        return int(text)
    return year_of(text) or year_of(re.sub(r"^([12])[,.'’\s]([0-9]{3})$", r"\1\2", text))


def _date(text: str) -> str | None:
    if text.isdecimal() and len(text) > 4:
        return (
            iso_date(f"{text[:4]}-{text[4:6]}-{text[6:]}")
            if len(text) == 8
            else spreadsheet_date(int(text[:9]))
        )
    return None if is_ambiguous_date(text) else citation_date(text)


SETTERS: dict[str, Setter] = {
    "pmid": _normalising(pmid_in_column),
    "doi": _normalising(normal_doi),
    "pmcid": _normalising(normal_pmcid),
    "year": _normalising(_year),
    "date": _normalising(_date),
    "entry_date": _normalising(_date),
    "authors": _list_setter(_split_authors),
    "keywords": _list_setter(split_keywords),
    "mesh": _set_mesh,
    **dict.fromkeys(["affiliations", "publication_types", "substances"], _list_setter(LIST_SEPARATOR.split)),
    **dict.fromkeys(LABEL_FIELDS, set_labels),
    **dict.fromkeys(["journal", "journal_abbreviation", "issn", "isbn"], _normalising(str)),
}
# In a table of papers these are text, as in the other exports. Elsewhere `volume` may well be a number.
CITING_SETTERS = SETTERS | dict.fromkeys(
    """volume issue pages first_page last_page publisher language url database accession""".split(),
    _normalising(str),
)
PAPER_SETTERS = CITING_SETTERS | {"notes": _set_notes}
