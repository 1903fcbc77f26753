"""Entities, tags, frames and field values as terms. Each finds just what its query finds."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from askback.language.words import WILDCARDS
from askback.problems.compiled import Array
from askback.problems.describe.index.analysed_terms import (
    documents_by_entity,
    documents_by_frame,
    linked_documents,
)
from askback.problems.describe.index.lists import Lists
from askback.problems.describe.index.terms import Kind, TermGroup
from askback.problems.resolve.fields import PROSE_FIELDS
from askback.problems.resolve.resolver import all_entities
from askback.store import Store
from askback_grammar.tree import Concept, Query, Range, Text

_IDENTIFIERS = frozenset("pmid doi pmcid url accession isbn issn pages volume issue".split())
_LONGEST_VALUE = 100
_THRESHOLDS = 40


@dataclass(frozen=True)
class SourcedGroup(TermGroup):
    """`sources` has, for each term, the ids of the entities or the name of the field that it comes from."""

    sources: list[frozenset[str]]


def _group(kind: Kind, terms: list[Query], rows: list[Array], sources: list[frozenset[str]]) -> SourcedGroup:
    documents = Lists.sized(
        np.array([len(own) for own in rows], np.int64), np.concatenate([np.empty(0, np.int32), *rows])
    )
    return SourcedGroup(np.full(len(terms), kind, np.int8), documents, terms.__getitem__, sources)


def _rows(ids: list[str], row_of: Mapping[str, int]) -> Array:
    # A document that is being loaded right now has no row yet.
    return np.fromiter(filter((-1).__ne__, (row_of.get(id, -1) for id in ids)), np.int32)


def concept_terms(
    store: Store, kind: Literal["tag", "entity"], row_of: Mapping[str, int], among: list[str] | None
) -> SourcedGroup:
    """A term for each name, with the documents of all narrower concepts."""
    documents = linked_documents(store, True, among) if kind == "tag" else documents_by_entity(store, among)
    linked = {id: _rows(ids, row_of) for id, ids in documents.items()}
    entities = {entity[0]: entity for entity in all_entities(store)} if linked else {}
    below: dict[str, list[Array]] = defaultdict(list)
    for id, rows in linked.items():
        reached = [id]
        for lower in reached:
            reached += [broader for broader in entities[lower][4] if broader not in reached]
        for broader in reached:
            below[broader].append(rows)
    namesakes: dict[str, list[str]] = defaultdict(list)
    for id in sorted(below):
        namesakes[entities[id][1].casefold()].append(id)
    groups = [ids for name, ids in sorted(namesakes.items()) if name != "*"]
    return _group(
        Kind.TAG if kind == "tag" else Kind.ENTITY,
        [Concept(kind, entities[ids[0]][1]) for ids in groups],
        [_union([rows for id in ids for rows in below[id]]) for ids in groups],
        list(map(frozenset, groups)),
    )


def frame_terms(store: Store, row_of: Mapping[str, int]) -> SourcedGroup:
    found = list(documents_by_frame(store, list(row_of)))
    rows = [_rows(sorted(set(ids), key=lambda id: row_of.get(id, -1)), row_of) for _, _, ids in found]
    return _group(Kind.FRAME, [frame for frame, _, _ in found], rows, [known for _, known, _ in found])


def _union(lists: list[Array]) -> Array:
    rows = np.sort(np.concatenate(lists))
    return rows[np.diff(rows, prepend=-1) != 0]


def field_terms(store: Store, row_of: Mapping[str, int], among: list[str] | None) -> SourcedGroup:
    """Values that documents share, and open ranges of numbers. A field of tags is left to the tags."""
    terms: list[Query] = []
    rows: list[Array] = []
    fields = (
        set(store.state()["fields"]) - _IDENTIFIERS - PROSE_FIELDS - set(store.value("entities.tag_fields"))
    )
    statement = "documents.by_field_value" if among is None else "documents.some_by_field_value"
    for field in sorted(
        name for name in fields if not name.endswith("_id") and name not in ("tag", "entity", "major")
    ):
        values = [
            (row["value"], _rows(row["ids"], row_of)) for row in store.read(statement, field=field, ids=among)
        ]
        for term, lists in (*_value_terms(field, values), *_range_terms(field, values)):
            terms.append(term)
            rows.append(_union(lists))
    return _group(Kind.FIELD, terms, rows, [frozenset([str(getattr(term, "field", ""))]) for term in terms])


def _value_terms(field: str, values: list[tuple[object, Array]]) -> list[tuple[Query, list[Array]]]:
    spellings: dict[str, list[tuple[str, Array]]] = defaultdict(list)
    for value, rows in values:
        text = str(value).lower() if isinstance(value, bool) else str(value)
        if len(text) <= _LONGEST_VALUE and not any(wildcard in text for wildcard in WILDCARDS):
            spellings[text.casefold()].append((text, rows))
    return [
        (Text(min(text for text, _ in alike), field), [rows for _, rows in alike])
        for _, alike in sorted(spellings.items())
        if sum(len(rows) for _, rows in alike) > 1
    ]


def _range_terms(field: str, values: list[tuple[object, Array]]) -> list[tuple[Query, list[Array]]]:
    numbers = sorted(
        (
            (value, rows)
            for value, rows in values
            if isinstance(value, int | float) and not isinstance(value, bool)
        ),
        key=lambda pair: pair[0],
    )
    is_running_number = (
        all(type(value) is int and len(rows) == 1 for value, rows in numbers) and field != "year"
    )
    if len(numbers) < 3 or len(numbers) < len(values) or is_running_number:
        return []
    lists = [rows for _, rows in numbers]
    ranges: list[tuple[Query, list[Array]]] = []
    for cut in np.unique(np.linspace(1, len(numbers) - 1, _THRESHOLDS).astype(int)).tolist():
        low, high = (np.format_float_positional(numbers[index][0], trim="-") for index in (cut, cut - 1))
        ranges += [(Range(field, low, None), lists[cut:]), (Range(field, None, high), lists[:cut])]
    return ranges
