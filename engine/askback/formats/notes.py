"""The notes of a citation, where users' decisions lie among the database's own remarks."""

import html
import re
from collections.abc import Iterable
from typing import Any

from askback.formats.identifiers import normal_doi
from askback.records import Value

DATABASE_REMARK = re.compile(
    r"""\A(?: export\ date | cited\ by | times\ cited | total\ times\ cited | L\d{7,} | id:\ | issn:
        | \d{4}-\d{3}[\dx]$ | (?:publisher\ )?copyright | © | funding\ information
        | publisher: | place: | _eprint: | zscc:
        | citation\ key: | number: | pmc?id: | doi: | accession\ number: | \d+\ citations | cited\ reference
        | isi\ document\ delivery | conference\ (?:name|code) | query\ date: | e?pub\ \d{4} )
    | ^(?:journal\ article|research\ support,.*)$""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
STATED_ID = re.compile(r"(?:^|[;.] |(?<=\d) )(PMID|PMCID|DOI): ?(\S+?)[;.]?(?=\s|$)", re.MULTILINE)
ASREVIEW = re.compile(r"\bASReview_(relevant|irrelevant|not_seen|prior|validate_\w+)\b")
ASREVIEW_FIELDS: dict[str, dict[str, Value]] = {
    "relevant": {"asreview_label": 1},
    "irrelevant": {"asreview_label": 0},
    "prior": {"asreview_prior": 1},
}
RAYYAN = re.compile(r"RAYYAN-([A-Z-]+): *(\{.*?\}|[^|\n]*)")
RAYYAN_DECISION = re.compile(r'"([^"]*)" *=> *"([^"]*)"')
PARAGRAPH = re.compile(r"</p>(?:; )?")
MARKUP = re.compile(r"</?(?:p|div|span|br|b|i|em|strong|h\d|ul|li)\b[^>]*>")


def read_notes(notes: Iterable[str]) -> dict[str, Value]:
    """The fields that notes hold: screening decisions, stated ids, and `notes` for what the user wrote."""
    fields: dict[str, Value] = {}
    written = []
    for marked_up in (part for note in notes for part in PARAGRAPH.split(note)):
        note = html.unescape(MARKUP.sub("", re.sub(r"<br ?/?>", "\n", marked_up))).strip()
        for mark in ASREVIEW.findall(note):
            fields |= ASREVIEW_FIELDS.get(mark, {})
        for kind, value in RAYYAN.findall(note):
            fields |= _rayyan_fields(kind, value)
        if DATABASE_REMARK.search(note):
            fields |= _stated_ids(note)
        elif rest := RAYYAN.sub("", ASREVIEW.sub("", note)).strip(" \n|;,[]'"):
            written.append(rest if "RAYYAN-" in note or "ASReview_" in note else note)
    return fields | ({"notes": "\n".join(dict.fromkeys(written))} if written else {})


def with_notes(fields: dict[str, Any], notes: Iterable[str]) -> dict[str, Any]:
    """The fields, with their gaps filled from the notes."""
    return fields | {name: value for name, value in read_notes(notes).items() if not fields.get(name)}


def _stated_ids(note: str) -> dict[str, Value]:
    stated = {kind.lower(): value for kind, value in reversed(STATED_ID.findall(note))}
    checked = {
        "pmid": stated.get("pmid", "").isdecimal() and stated["pmid"],
        "pmcid": stated.get("pmcid", "").startswith("PMC") and stated["pmcid"],
        "doi": normal_doi(stated.get("doi")),
    }
    return {name: value for name, value in checked.items() if value}


def _rayyan_fields(kind: str, value: str) -> dict[str, Value]:
    fields = {f"rayyan_{kind.lower().replace('-', '_')}": [part.strip() for part in value.split(",")]}
    if kind == "INCLUSION":
        decisions = RAYYAN_DECISION.findall(value)
        fields["rayyan_inclusion"] = sorted({decision for _, decision in decisions})
        fields["rayyan_decisions"] = [f"{reviewer}: {decision}" for reviewer, decision in decisions]
    return {name: names for name, names in fields.items() if any(names)}
