"""What the text of a cell stands for. A column's first rows show how it writes numbers and dates."""

import ast
import json
import logging
import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import Any

from askback.formats.dates import is_ambiguous_date, iso_date, shows_day_first, spreadsheet_date
from askback.formats.tables.names import snake_case

log = logging.getLogger("askback")

BOOLEANS = dict.fromkeys(["true", "wahr", "vrai"], True) | dict.fromkeys(["false", "falsch", "faux"], False)
SPREADSHEET_ERRORS = frozenset(["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"])
EMPTY = SPREADSHEET_ERRORS | {"", "NaN", "nan", "NaT", "NULL", "null", "<NA>", "\\N"}
# Gaps among numbers and dates, but among words they may be North America or a real answer.
EMPTY_UNLESS_WORDS = frozenset(["NA", "N/A", "n/a", "n.a.", "None", "-", "–"])
EXPONENT = r"(?:[eE][-+][0-9]{1,3})?"
PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+(?:[eE][0-9]{1,2})?)?" + EXPONENT)
NUMBER_BY_DECIMAL_MARK = {
    mark: re.compile(
        rf"-?(?:0|[1-9][0-9]*|[1-9][0-9]{{0,2}}(?:[{other} '’][0-9]{{3}})+)(?:[{mark}][0-9]+)?" + EXPONENT
    )
    for mark, other in (".,", ",.")
}
LONGEST_NUMBER = 30
LONGEST_LIST = 100_000
DATE_WORDS = frozenset(["date", "created", "updated", "modified"])


def is_gap(cell: Any) -> bool:
    """Whether a title, a text or a well-known field has only a mark for "no value"."""
    return isinstance(cell, str) and (cell in EMPTY or cell in EMPTY_UNLESS_WORDS)


def number(text: str, decimal_mark: str | None = None) -> int | float | None:
    """The number that the text spells. "007" spells none."""
    if len(text) > LONGEST_NUMBER:
        return None
    if not text.isascii():  # no-break spaces, full-width digits, the minus sign
        text = text.replace("\u2212", "-")
        text = text if re.search("[²³¹⁰-₉]", text) else unicodedata.normalize("NFKC", text)
    if decimal_mark and NUMBER_BY_DECIMAL_MARK[decimal_mark].fullmatch(text):
        text = re.sub(rf"[^-+0-9eE{decimal_mark}]", "", text).replace(",", ".")
    elif not PLAIN_NUMBER.fullmatch(text):
        return None
    return int(text) if text.lstrip("-").isdecimal() else float(text)


def written_list(text: str) -> list[Any] | None:
    """A list as JSON or pandas writes it into a cell."""
    if text.startswith("[") and text.endswith("]") and len(text) <= LONGEST_LIST:
        if "' '" in text or "'\n '" in text:  # NumPy leaves out the commas
            text = re.sub(r"'\n? '", "', '", text)
        for parse in (json.loads, ast.literal_eval):
            try:
                value = parse(text)
            except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                continue
            return value if isinstance(value, list) else None
    return None


def known_cell(cell: Any) -> Any:
    """The cell of a well-known field, whose own rules do the rest."""
    if not isinstance(cell, str):
        return cell
    items = written_list(cell)
    return items if items is not None else None if is_gap(cell) else cell


class ColumnHabits:
    """Reads one column's cells. Where the cells are `typed` already, as in JSON, only dates need reading."""

    def __init__(self, name: str, sample: Iterable[Any], file: str, typed: bool) -> None:
        self.name, self.file, self.typed = name, file, typed
        filled = [cell for cell in sample if cell is not None and not is_gap(cell)]
        self.holds_whole_numbers = all(
            isinstance(cell, int | str) and str(cell).isdecimal() for cell in filled
        )
        texts = {cell for cell in filled if isinstance(cell, str)}
        orders = set(map(shows_day_first, texts)) - {None}
        self.day_first = orders.pop() if len(orders) == 1 else None
        self.has_numbered_dates = self.day_first is not None or any(map(is_ambiguous_date, texts))
        self.decimal_mark, self.has_open_decimal_mark = _decimal_mark(texts)
        self.holds_words = any(
            text.lower() not in BOOLEANS
            and number(text, self.decimal_mark) is None
            and not iso_date(text, True)
            for text in texts
        )
        is_named_date = not DATE_WORDS.isdisjoint(snake_case(name).split("_"))
        self.holds_serial_dates = is_named_date and all(spreadsheet_date(number(str(c)) or 0) for c in filled)
        self.has_warned = False

    def reader(self) -> Callable[[Any], Any] | None:
        """None where cells can be taken as they are."""
        return self.read if self.has_numbered_dates or not self.typed else None

    def read(self, cell: Any) -> Any:
        if self.typed:
            return self._date(cell) if isinstance(cell, str) else cell
        if not isinstance(cell, str):
            return self._number_or_date(cell) if isinstance(cell, int | float) else cell
        if cell in EMPTY or (cell in EMPTY_UNLESS_WORDS and not self.holds_words):
            return None
        if (value := number(cell, self.decimal_mark)) is not None:
            return self._number_or_date(value)
        if self.has_open_decimal_mark:
            self._warn(f"the comma in {cell!r} may mark decimals or thousands", "without thousands marks")
        if len(cell) <= len("falsch") and cell.lower() in BOOLEANS:
            return BOOLEANS[cell.lower()]
        items = written_list(cell)
        return self._date(cell) if items is None else items

    def _number_or_date(self, value: float) -> float | str:
        return (self.holds_serial_dates and spreadsheet_date(value)) or value

    def _date(self, cell: str) -> str:
        date = iso_date(cell, self.day_first)
        if date is None and is_ambiguous_date(cell):
            self._warn(f"{cell!r} may have the day or the month first", "as in 2024-01-31")
        return date or cell

    def _warn(self, doubt: str, spelling: str) -> None:
        if not self.has_warned:
            self.has_warned = True
            log.warning(
                f"{self.file}, column {self.name!r}: {doubt}, so such values stay text\n"
                f"  fix: write them {spelling}"
            )


def _decimal_mark(texts: set[str]) -> tuple[str | None, bool]:
    """The mark under which all the texts are numbers, and whether "1,234" leaves that open."""
    point, comma = (all(number(text, mark) is not None for text in texts) for mark in ".,")
    has_comma = any("," in text for text in texts)
    if point and comma and has_comma:
        return None, True
    return ("." if point else "," if comma else None), False
