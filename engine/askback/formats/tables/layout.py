"""What each column of a table is for. Worked out once, and applied to every row."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from askback.formats.dates import year_of
from askback.formats.identifiers import canonical_id
from askback.formats.options import Columns
from askback.formats.papers import NO_ABSTRACT, page_range
from askback.formats.tables.cells import ColumnHabits, is_gap, known_cell
from askback.formats.tables.exports import ANY_EXPORT, recognise
from askback.formats.tables.fields import CITING_SETTERS, PAPER_SETTERS, SETTERS, Setter, set_own
from askback.formats.tables.names import (
    ID_NAMES,
    KNOWN_FIELDS,
    ROW_NUMBER,
    TEXT_NAMES,
    TITLE_NAMES,
    field_name,
    find_column,
    snake_case,
)
from askback.formats.values import as_text, normal_text, storable
from askback.records import Record


def named_column(header: Sequence[str], wanted: str) -> int | None:
    """The place of the column that the user named: as written if there is one, else in any letter case."""
    if wanted in header:
        return header.index(wanted)
    squeezed = [snake_case(column).replace("_", "") for column in header]
    return find_column(squeezed, filter(None, [snake_case(wanted).replace("_", "")]))


def has_prose(header: Sequence[str], columns: Columns) -> bool:
    """Whether some column holds a title or a text."""
    layout = Layout(header, columns)
    return layout.title is not None or layout.text is not None


class Layout:
    def __init__(self, header: Sequence[str], columns: Columns) -> None:
        names = [snake_case(column) for column in header]
        export = recognise(names)
        if export:
            names = [export.rename(name) for name in names]
        self.id, self.title, self.text = (
            named_column(header, wanted) if wanted else None
            for wanted in (columns.id, columns.title, columns.text)
        )
        if not columns.title:
            self.title = find_column(names, TITLE_NAMES, (self.id, self.text))
        if not columns.text:
            self.text = find_column(names, TEXT_NAMES, (self.id, self.title))
        if not columns.id and not export:
            self.id = find_column(names, ID_NAMES, (self.title, self.text))
        paper_ids = [place for place, name in enumerate(names) if KNOWN_FIELDS.get(name) in ("pmid", "doi")]
        if not export and paper_ids and self.id in (None, *paper_ids):
            export = ANY_EXPORT
            names = [export.rename(name) for name in names]
        self.typed = True
        self.bibliographic = export is not None
        # A PMID or DOI that the user made the id still has to name the same paper in other files.
        used = {self.id, self.title, self.text}.difference(paper_ids)
        self.may_number_rows = bool(names and ROW_NUMBER.fullmatch(names[0]))
        kept = {
            place: name or str(place + 1)
            for place, name in enumerate(names)
            if place not in used and not (export and export.drops(name))
        }
        cites_papers = bool(paper_ids) or "journal" in names
        self.fields = self._fields(
            kept, PAPER_SETTERS if export else CITING_SETTERS if cites_papers else SETTERS
        )

    def _fields(self, names: dict[int, str], setters: dict[str, Setter]) -> list[tuple[int, str, Setter]]:
        taken = set(setters)
        fields = []
        for place, name in names.items():
            known = KNOWN_FIELDS.get(name, name)
            if known in setters:
                fields.append((place, known, setters[known]))
            else:
                name = field_name(name, taken)
                taken.add(name)
                fields.append((place, name, set_own))
        return fields

    def adopt(self, habits_of: Callable[[int], ColumnHabits], typed: bool) -> None:
        """Read cells in the way that their columns write them."""
        self.typed = typed
        if self.may_number_rows and habits_of(0).holds_whole_numbers:
            self.fields = [field for field in self.fields if field[0] != 0]
        for index, (place, name, set_field) in enumerate(self.fields):
            read: Callable[[Any], Any] | None
            if set_field is set_own or name in ("year", "date", "entry_date"):
                read = habits_of(place).reader()
            else:
                read = None if typed else known_cell
            if read:
                self.fields[index] = (place, name, partial(_read_and_set, read, set_field))

    def record(self, cells: Sequence[Any], line: int) -> Record:
        if not self.typed:
            own = (self.id, self.title, self.text)
            cells = [None if place in own and is_gap(cell) else cell for place, cell in enumerate(cells)]
        id = None if self.id is None else storable(cells[self.id])
        record = Record(
            None if id is None else canonical_id(id),
            "" if self.title is None else _prose(cells[self.title], " ").strip(),
            "" if self.text is None else _prose(cells[self.text], "\n"),
            {},
            [],
            line,
            self.bibliographic,
        )
        for place, name, set_field in self.fields:
            if cells[place] is not None:
                set_field(record, name, cells[place])
        if self.bibliographic:
            _finish_paper(record)
        return record


def _read_and_set(
    read: Callable[[Any], Any], set_field: Setter, record: Record, name: str, cell: Any
) -> None:
    set_field(record, name, read(cell))


def _prose(cell: Any, separator: str) -> str:
    if type(cell) is str:  # not stripped: annotations count their offsets from its first character
        return "" if cell.isspace() else normal_text(cell)
    value = storable(cell)
    return "" if value is None else as_text(value, separator)


def _finish_paper(record: Record) -> None:
    fields = record.fields
    if pages := page_range(str(fields.pop("first_page", "")), str(fields.pop("last_page", ""))):
        fields.setdefault("pages", pages)
    if year := year_of(str(fields.get("date") or fields.pop("date_text", ""))):
        fields.setdefault("year", year)
    if NO_ABSTRACT.fullmatch(record.text):
        record.text = ""
    if fields.get("date") == str(year):
        del fields["date"]
