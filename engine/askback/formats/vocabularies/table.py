"""A table of names, with or without synonyms, ids, parents and kinds. With tree numbers, it is MeSH.

Columns that are named after languages hold translations. A table of nothing else is a word list.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from importlib import import_module
from itertools import chain, islice
from typing import Any

from askback.formats.detection import document_format
from askback.formats.identifiers import canonical_id
from askback.formats.source import Source
from askback.formats.tables.cells import written_list
from askback.formats.tables.fields import split_keywords, split_names
from askback.formats.tables.grid import HEADER_SEARCH_ROWS, find_header, is_filled, table_rows
from askback.formats.tables.names import listed, snake_case
from askback.formats.tables.rows import Row
from askback.formats.vocabularies.languages import LANGUAGE_COLUMNS, language_of
from askback.formats.vocabularies.mesh import Descriptor, from_descriptors
from askback.formats.vocabulary import ANY_KIND, Vocabulary
from askback.records import Skipped, VocabularyEntry

SPELLINGS = {
    "id": "id ui code identifier concept_id term_id descriptor_ui class_id uri",
    "name": "name term preferred_name preferred_term preferred_label pref_label label concept "
    "descriptor_name",
    "synonyms": "synonyms synonym aliases alias entry_terms alt_labels alt_label variants "
    "abbreviation other_names",
    "parents": "parents parent broader parent_id parent_name broader_term is_a",
    "kind": "kind type category class semantic_type",
    "tree_numbers": "tree_numbers tree_number",
    "obsolete": "obsolete is_obsolete deprecated",
}
ROLES = {spelling: role for role, spellings in SPELLINGS.items() for spelling in spellings.split()}
HEADER_NAMES = frozenset(ROLES)
_WITH_LANGUAGES = HEADER_NAMES.union(LANGUAGE_COLUMNS)
TREE_NUMBER = re.compile(r"[A-Z]\d\d(?:\.\d+)*")


@dataclass
class _Term:
    line: int
    name: str
    kind: str = ""
    synonyms: list[str] = field(default_factory=list)
    parents: list[str] = field(default_factory=list)
    tree_numbers: list[str] = field(default_factory=list)


def read(source: Source) -> Vocabulary:
    terms: dict[str, _Term] = {}
    skipped = []
    translations = []
    for row in _rows(source):
        if isinstance(row, Skipped):
            skipped.append(row)
            continue
        names = _by_language(row)
        if _is_word_list(row.header):
            if len(names) > 1:
                translations.append(names)
            elif names:
                skipped.append(source.skip(row.line, "it has no translation"))
            continue
        cells = _cells(source, row, is_first=not terms and not skipped and not translations)
        if not cells["name"]:
            skipped += [source.skip(row.line, "it has no name")] if any(cells.values()) else []
        elif cells["obsolete"] and cells["obsolete"][0].lower() in ("true", "yes", "1"):
            skipped.append(source.skip(row.line, f"{cells['name'][0]} is obsolete"))
        else:  # a term may take several rows, one for each synonym
            id = canonical_id((cells["id"] or cells["name"])[0])
            term = terms.setdefault(id, _Term(row.line, cells["name"][0]))
            term.kind = term.kind or snake_case("".join(cells["kind"][:1]))
            term.synonyms += cells["name"] + cells["synonyms"]
            term.parents += cells["parents"]
            term.tree_numbers += cells["tree_numbers"]
            if names and len(names := {"en": cells["name"] + cells["synonyms"]} | names) > 1:
                translations.append(names)
    if any(TREE_NUMBER.fullmatch(number) for term in terms.values() for number in term.tree_numbers):
        descriptors = [
            Descriptor(id, term.name, term.tree_numbers, term.synonyms) for id, term in terms.items()
        ]
        return replace(from_descriptors(descriptors, skipped), translations=translations)
    return Vocabulary("", _entries(terms), skipped, translations)


def _rows(source: Source) -> Iterator[Row | Skipped]:
    format = {"plain_text": "delimited"}.get(found := document_format(source), found)
    if format not in ("delimited", "workbook", "json", "parquet"):
        raise source.error("it holds documents, not a vocabulary", "give it to `askback load`")
    reader = import_module(f"askback.formats.readers.{format}")
    if format in ("json", "parquet"):
        yield from reader.rows(source, _WITH_LANGUAGES)
        return
    if found == "plain_text" and not (
        reader.dialect(source, HEADER_NAMES)[1].known
        or _heads_languages(reader.dialect(source, _WITH_LANGUAGES)[2])
    ):
        # In a bare list, a comma may belong to a name.
        lines = ((number, re.split(r"[\t|;]", line.strip())) for number, line in source.lines())
    else:
        lines = reader.lines(source, _WITH_LANGUAGES)
    first = list(islice(lines, HEADER_SEARCH_ROWS))
    grid = [line[1] for line in first if not isinstance(line, Skipped)]
    if _heads_languages(grid) or find_header(grid, HEADER_NAMES).known:
        yield from table_rows(chain(first, lines), _WITH_LANGUAGES, source.name)
        return
    for line in chain(first, lines):  # no header: a name, then its synonyms
        if isinstance(line, Skipped):
            yield line
        elif line[1] and not str(line[1][0]).startswith("#"):
            yield Row(line[0], ("name", "synonyms"), (line[1][0], line[1][1:]))


def _heads_languages(grid: list[list[Any]]) -> bool:
    """Whether the header names several languages. One that stands under a title must name nothing else."""
    rows = (_languages(tuple(str(cell) for cell in cells if is_filled(cell))) for cells in grid)
    return any(len(set(row) - {None}) > 1 and (not place or all(row)) for place, row in enumerate(rows))


@lru_cache(maxsize=256)
def _roles(header: tuple[str, ...]) -> list[str | None]:
    roles = [ROLES.get(re.sub(r"_?\d+$", "", snake_case(column))) for column in header]
    if "name" not in roles and "parents" in roles and "en" in _languages(header):
        roles[_languages(header).index("en")] = "name"
    return roles


@lru_cache(maxsize=256)
def _languages(header: tuple[str, ...]) -> list[str | None]:
    return list(map(language_of, header))


def _is_word_list(header: tuple[str, ...]) -> bool:
    return "name" not in _roles(header) and any(_languages(header))


def _by_language(row: Row) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for language, cell in zip(_languages(row.header), row.cells, strict=True):
        if language and (names := _values("synonyms", cell)):
            found.setdefault(language, []).extend(names)
    return found


def _cells(source: Source, row: Row, is_first: bool) -> dict[str, list[str]]:
    roles = _roles(row.header)
    if "name" not in roles and is_first:
        raise source.error(
            f"no column holds the terms' names; its columns are {listed(row.header)}",
            'call that column "name"; the others may be "synonyms", "id", "parent" and "kind"',
        )
    found: dict[str, list[str]] = {role: [] for role in SPELLINGS}
    for role, cell in zip(roles, row.cells, strict=True):
        if role:
            found[role] += _values(role, cell)
    return found


def _values(role: str, cell: Any) -> list[str]:
    if role in ("id", "name", "kind"):
        return split_names(cell, lambda text: [text])
    items = written_list(cell) if isinstance(cell, str) else None
    if items is None and role != "parents":
        return split_names(cell, split_keywords)
    return split_names(cell if items is None else items)


def _entries(terms: dict[str, _Term]) -> list[VocabularyEntry]:
    """A parent is given by id or by name. One without a row of its own becomes a term."""
    ids_by_name = {term.name.casefold(): id for id, term in reversed(terms.items())}
    parents_by_id: dict[str, list[str]] = {}
    for id, term in list(terms.items()):
        for parent in map(canonical_id, term.parents):
            parent_id = parent if parent in terms else ids_by_name.setdefault(parent.casefold(), parent)
            if any(map(str.isalpha, parent)):
                terms.setdefault(parent_id, _Term(term.line, parent, term.kind))
            parents_by_id.setdefault(id, []).append(parent_id)
    return [
        VocabularyEntry(
            id, term.name, term.kind or ANY_KIND, tuple(term.synonyms), tuple(parents_by_id.get(id, ()))
        )
        for id, term in terms.items()
    ]
