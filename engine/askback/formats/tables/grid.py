"""A grid of cells, as a CSV file or a worksheet has it: where its header is, and which rows are data."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from askback.formats.tables.names import snake_case
from askback.formats.tables.rows import Row
from askback.records import Skipped

Line = tuple[int, list[Any]]
HEADER_SEARCH_ROWS = 40
LONGEST_NAME = 80
ROW_OF_TOTALS = "it is a row of totals"
TOTAL = re.compile(r"(?:grand )?totals?:?|sum:?", re.I)


class Header(NamedTuple):
    place: int
    known: int
    width: int


def is_filled(cell: Any) -> bool:
    return cell is not None and cell != ""


def find_header(grid: Sequence[list[Any]], known_names: frozenset[str]) -> Header:
    """The row with the most known names. One such word alone must stand out, as data may hold it too."""
    best = Header(0, 0, 0)
    widest = 0
    after_gap = False
    for place, cells in enumerate(grid):
        filled = [str(cell) for cell in cells if is_filled(cell)]
        known = len({snake_case(cell) for cell in filled if len(cell) <= LONGEST_NAME} & known_names)
        stands_out = len(filled) >= 2 * widest and not best.known
        is_better = known > best.known or (known == best.known and len(filled) >= 2 * best.width)
        if filled and is_better and (known > 1 or stands_out or (known and after_gap)):
            best = Header(place, known, len(filled))
        widest = max(widest, len(filled))
        after_gap = not filled
    return best


def table_rows(
    lines: Iterable[Line | Skipped], known_names: frozenset[str], file: str
) -> Iterator[Row | Skipped]:
    """The rows under the header. What stands above it is a title, not data."""
    lines = iter(lines)
    first = list(islice(lines, HEADER_SEARCH_ROWS))
    grid = [[] if isinstance(line, Skipped) else line[1] for line in first]
    found = find_header(grid, known_names)
    if not found.width:
        yield from (line for line in chain(first, lines) if isinstance(line, Skipped))
        return
    names = grid[found.place]
    header = tuple(str(name) if is_filled(name) else "" for name in names)
    yield Row(0, header, [None] * len(header))  # so that a table without data has its columns checked too
    for line in chain(first[found.place + 1 :], lines):
        if isinstance(line, Skipped):
            yield line
        elif line[1] != names and any(map(is_filled, line[1])):  # joined files repeat the header
            yield _fitted(line, header, file)


def _fitted(line: Line, header: tuple[str, ...], file: str) -> Row | Skipped:
    number, cells = line
    if any(map(is_filled, cells[len(header) :])):
        reason = f"it has {len(cells)} cells, but the header has {len(header)}; a text may lack its quotes"
        return Skipped(file, number, reason)
    if _is_total(cells):
        return Skipped(file, number, ROW_OF_TOTALS)
    return Row(number, header, cells[: len(header)] + [None] * (len(header) - len(cells)))


def _is_total(cells: list[Any]) -> bool:
    first = next(filter(is_filled, cells))
    if not isinstance(first, str) or not TOTAL.fullmatch(first):
        return False
    rest = [str(cell) for cell in cells if is_filled(cell)][1:]
    return bool(rest) and not any(map(str.isalpha, "".join(rest))) and not all(map(is_filled, cells))
