"""Lists of ids, as people keep them."""

import math
import re
from collections.abc import Iterator, Sequence
from importlib import import_module
from itertools import chain, islice
from pathlib import Path
from typing import Any

from askback.errors import FileError
from askback.formats.detection import document_format, has_readable_name
from askback.formats.identifiers import normal_doi, normal_id, normal_pmid, pmid_in_column
from askback.formats.options import USUAL_COLUMNS
from askback.formats.source import Source
from askback.formats.tables.cells import is_gap, number
from askback.formats.tables.grid import (
    HEADER_SEARCH_ROWS,
    ROW_OF_TOTALS,
    Line,
    find_header,
    is_filled,
    table_rows,
)
from askback.formats.tables.layout import has_prose
from askback.formats.tables.names import (
    ID_NAMES,
    KNOWN_FIELDS,
    document_names,
    find_column,
    listed,
    snake_case,
)
from askback.formats.tables.rows import Row, row_of
from askback.formats.unpacking import read_each
from askback.formats.values import as_text, storable
from askback.records import Skipped

Weighted = list[tuple[str, float | None]]
PAPER_ID_NAMES = [name for field in ("pmid", "doi") for name, known in KNOWN_FIELDS.items() if known == field]
ID_COLUMNS = [*ID_NAMES, "ids", *PAPER_ID_NAMES, "key", "file", "filename", "path"]
WEIGHT_COLUMNS = ["weight", "score", "relevance", "probability"]
HEADER_NAMES = document_names(USUAL_COLUMNS).union(ID_COLUMNS, WEIGHT_COLUMNS)
COMMENT = re.compile(r"^\s*(?:#(?!\d)|//|```).*|(?<!\s)\s+#\s.*")
BULLET = re.compile(r"^\s*(?:[-*•]|\d{1,4}[.):])\s+(?=\S)")
LABEL = re.compile(r"\b(pmid|doi|pubmed id)s?(?:\s*[:#=]\s*|\s+)", re.I)
# An old DOI may hold a semicolon, as in 10.1002/(sici)1097-0258(19980430)17:8<857::aid-sim777>3.0.co;2-e.
SEPARATOR = re.compile(r"[,\t|]|(?<!\.[cC][oO]);| OR ")
MOST_WORDS = 3
HEADING_LINES = 3


def weighted_ids(path: Path) -> Weighted | None:
    """Each listed id with its weight, if it has one. None for a file or folder of documents."""
    if path.is_dir():
        return None
    found: Weighted = []
    for part in read_each(path, path.name, lambda source: iter([_read_source(source)]), streamed=False):
        if part is None:
            return None
        found += part
    return found


def _read_source(source: Source) -> Weighted | None:
    if not source.opening.strip() or (source.in_archive and not has_readable_name(source.id)):
        return []
    format = document_format(source)
    if format not in ("plain_text", "delimited", "workbook", "json", "parquet", "eutils_reply"):
        return None
    reader = import_module(f"askback.formats.readers.{'delimited' if format == 'plain_text' else format}")
    if format == "eutils_reply":
        return [(id, None) for id in reader.listed_ids(source)]
    if format == "parquet":
        return _from_table(source, reader.rows(source, HEADER_NAMES))
    if format == "json":
        return _from_json(source, reader.values(source, HEADER_NAMES))
    if format == "workbook":
        return _from_grid(source, reader.lines(source, HEADER_NAMES))
    known_names = _header_names(re.split(r"[,;\t|]", source.opening.partition("\n")[0]))
    _, header, grid = reader.dialect(source, known_names)
    if header.known and _is_header(grid[header.place]):
        return _from_table(source, reader.rows(source, known_names))
    return _from_lines(source, (line for _, line in source.lines()), is_table=format == "delimited")


def _header_names(first_row: list[Any]) -> frozenset[str]:
    """The usual names, and any such as "Ticket ID" in the first row."""
    return HEADER_NAMES.union(name for name in map(snake_case, map(str, first_row)) if name.endswith("_id"))


def _is_header(cells: list[Any]) -> bool:
    """A line such as "PMID, 123, 456" has a known name too, but is the list itself."""
    return not any(_is_paper_id(cell) for cell in cells)


def _from_grid(source: Source, lines: Iterator[Line]) -> Weighted | None:
    first = list(islice(lines, HEADER_SEARCH_ROWS))
    known_names = _header_names(first[0][1] if first else [])
    if find_header([cells for _, cells in first], known_names).known:
        return _from_table(source, table_rows(chain(first, lines), known_names, source.name))
    texts = ("\t".join(str(cell) for cell in cells if is_filled(cell)) for _, cells in chain(first, lines))
    return _from_lines(source, texts, is_table=True)


def _from_json(source: Source, values: Iterator[tuple[int, Any]]) -> Weighted | None:
    first = next(values, None)
    if first is None:
        return []
    if isinstance(first[1], dict | Skipped):
        rows = (
            value if isinstance(value, Skipped) else row_of(value, line, source.name)
            for line, value in chain([first], values)
        )
        return _from_table(source, rows)
    ids = [id for _, value in chain([first], values) for id in _cell_ids(value, split=False)]
    return [(id, None) for id in ids] if _mostly(map(_could_be_id, ids)) else None


def _from_table(source: Source, rows: Iterator[Row | Skipped]) -> Weighted | None:
    found: Weighted = []
    broken = header = None
    for row in rows:
        if isinstance(row, Skipped):
            broken = broken or (row if row.line and row.reason != ROW_OF_TOTALS else None)
            continue
        if row.header != header:
            header = row.header
            if has_prose(header, USUAL_COLUMNS):
                return None
            names = [snake_case(name) for name in header]
            places = [names.index(name) for name in ID_COLUMNS if name in names]
            places = places or [place for place, name in enumerate(names) if name.endswith("_id")][:1]
            weight_place = find_column(names, WEIGHT_COLUMNS)
            if not places:
                raise _no_id_column(source, header)
        cells = (_pmid_or_cell(names[place], row.cells[place]) for place in places)
        ids = next(filter(None, (_cell_ids(cell, split=len(header) == 1) for cell in cells)), [])
        weight = _weight(source, row, weight_place) if ids and weight_place is not None else None
        found += [(id, weight) for id in ids]
    if broken:  # a subset that lacks some of its ids would give a wrong answer without a sign
        raise source.error(broken.reason, "mend that line", broken.line)
    return found


def _no_id_column(source: Source, header: Sequence[str]) -> FileError:
    return source.error(
        f"no column holds ids, titles or texts; its columns are {listed(header)}",
        'name the column of ids "id", "PMID" or "DOI"',
    )


def _pmid_or_cell(column: str, cell: Any) -> Any:
    return (KNOWN_FIELDS.get(column) == "pmid" and pmid_in_column(str(cell))) or cell


def _cell_ids(cell: Any, split: bool) -> list[str]:
    value = storable(cell)
    if value is None or is_gap(value):
        return []
    if isinstance(value, list):
        return [normal_id(item) for item in value]
    text = as_text(value)
    pieces = _pieces(text)
    return pieces if split or all(map(_is_paper_id, pieces)) else [normal_id(text)]


def _weight(source: Source, row: Row, place: int) -> float | None:
    cell = storable(row.cells[place])
    if cell is None or is_gap(cell):
        return None
    weight = _number(cell) if isinstance(cell, str) else cell
    if not isinstance(weight, int | float) or not math.isfinite(weight):
        raise source.error(
            f"the {row.header[place]} {cell!r} is not clearly a number", "write it as in 0.75", row.line
        )
    return float(weight)


def _number(text: str) -> float | None:
    """None also for "1,234", which could be two numbers."""
    if (plain := number(re.sub(r"^(-?)\.", r"\g<1>0.", text))) is not None:
        return plain
    readings = {number(text, mark) for mark in ".,"} - {None}
    return readings.pop() if len(readings) == 1 else None


def _from_lines(source: Source, lines: Iterator[str], is_table: bool) -> Weighted | None:
    texts = (text for line in lines if (text := BULLET.sub("", COMMENT.sub("", line)).strip()))
    first = [_pieces(text) for text in islice(texts, HEADER_SEARCH_ROWS)]
    rows = _without_heading([pieces for pieces in first if pieces])
    if not _mostly(all(map(_could_be_id, pieces)) or _is_paper_id(pieces[0]) for pieces in rows):
        return None
    rows += filter(None, map(_pieces, texts))
    if _has_row_numbers(rows):
        return [(pieces[1], None) for pieces in rows if len(pieces) == 2]
    if rows and all(len(pieces) == 2 for pieces in rows) and any(_is_fraction(pieces[1]) for pieces in rows):
        return [(pieces[0], _number(pieces[1])) for pieces in rows]
    if _mostly(_is_paper_id(pieces[0]) for pieces in rows):  # words beside such an id are remarks on it
        rows = [_without_remarks(pieces) for pieces in rows]
    elif is_table and len(rows) > 1 and len(rows[0]) > 1 and not re.search(r"\d", "".join(rows[0])):
        raise _no_id_column(source, rows[0])
    return [(id, None) for pieces in rows for id in pieces]


def _has_row_numbers(rows: list[list[str]]) -> bool:
    """Whether this is one column as pandas saves it, with its index. Its name, "0", may stand on top."""
    data = rows[1:] if rows[:1] == [["0"]] else rows
    numbered = all(len(pieces) == 2 and pieces[0] == str(place) for place, pieces in enumerate(data))
    return len(data) > 1 and numbered and not any(_is_fraction(pieces[1]) for pieces in data)


def _without_heading(rows: list[list[str]]) -> list[list[str]]:
    """Lines of words above a list of PMIDs, DOIs or numbered names are its title."""

    def is_heading(pieces: list[str]) -> bool:
        return all(" " in piece or piece.rstrip(":").replace("_", "").isalpha() for piece in pieces)

    start = next((place for place, pieces in enumerate(rows) if not is_heading(pieces)), 0)
    rest = rows[start:]
    if all(_is_paper_id(pieces[0]) for pieces in rest):
        return rest if start <= HEADING_LINES else rows
    numbered = len(rest) > 2 and all(len(pieces) == 1 and re.search(r"\d", pieces[0]) for pieces in rest)
    return rest if start == 1 and numbered else rows


def _without_remarks(pieces: list[str]) -> list[str]:
    if not _is_paper_id(pieces[0]):
        return pieces
    ids = [piece for piece in pieces if re.search(r"\d", piece) and " " not in piece]
    return ids if len(ids) == len(pieces) else pieces[:1]


def _pieces(text: str) -> list[str]:
    """The ids on one line."""
    text = LABEL.sub(r"\1:", text.strip())
    parts = [
        part.strip().strip("\"'“”‘’") for part in SEPARATOR.split(re.sub(r"^[\[(](.*)[\])]$", r"\1", text))
    ]
    if _is_file_name(text) and not _is_file_name(parts[0]):
        return [normal_id(text)]
    pieces: list[str] = []
    for part in filter(None, parts):
        words = part.split()
        if all(re.search(r"\d", word) for word in words) and not _is_file_name(part):
            pieces += words
        elif re.match(r"(?:pmid:|doi:|https?://|10\.\d{4}|\d{5})", part, re.I) and _is_paper_id(words[0]):
            pieces.append(words[0])
        else:
            pieces.append(part)
    return [normal_id(piece) for piece in pieces if not is_gap(piece)]


def _is_file_name(text: str) -> bool:
    return bool(re.search(r"\w\.[a-zA-Z]\w{1,7}$", text)) and has_readable_name(text)


def _is_paper_id(text: str) -> bool:
    return bool(normal_pmid(text) or normal_doi(text))


def _is_fraction(text: str) -> bool:
    return isinstance(_number(text), float)


def _could_be_id(text: str) -> bool:
    is_sentence = " " in text and (len(text.split()) > MOST_WORDS or text[-1] in ".?!")
    return not is_sentence or _is_file_name(text)


def _mostly(verdicts: Iterator[bool]) -> bool:
    found = list(verdicts)
    return 2 * sum(found) > len(found) or not found
