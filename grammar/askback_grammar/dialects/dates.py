"""Dates as PubMed and Ovid write them, to and from ranges."""

import calendar
import re
from datetime import date, timedelta

from askback_grammar.dialects.results import Notes
from askback_grammar.errors import QueryError, Span
from askback_grammar.tree import Range

_DATE = re.compile(r"([0-9]{4})(?:[/-]([0-9]{1,2})(?:[/-]([0-9]{1,2}))?|([0-9]{2})([0-9]{2})?)?[*$]?")
_RELATIVE = re.compile(r"last (?:([0-9]{1,3}) )?(day|month|year)s?", re.IGNORECASE)
_DAYS = {"day": 1, "month": 30.44, "year": 365.25}
FIRST_YEAR, LAST_YEAR = "1000", "3000"  # what searchers write for an open end


def date_range(field: str, low: str, high: str, span: Span) -> Range:
    """Whole years of publication are a range of `year`; all else runs from a day to a day."""
    first, last = bound(low, False, span), bound(high, True, span)
    if first > last:
        raise QueryError("the range ends before it starts", "exchange the two dates", span=span)
    if field == "date" and first.endswith("-01-01") and last.endswith("-12-31"):
        field, first, last = "year", first[:4], last[:4]
    open_start, open_end = first[:4] <= FIRST_YEAR, last[:4] >= LAST_YEAR
    return Range(field, None if open_start and not open_end else first, None if open_end else last, span=span)


def bound(written: str, upper: bool, span: Span | None) -> str:
    """The first or last day of a year, month or day, in ISO form."""
    written = written.strip()
    if re.fullmatch(r"[1-9][0-9]{0,2}[*$]", written):  # `201*` is a decade
        written = written[:-1].ljust(4, "9" if upper else "0")
    found = _DATE.fullmatch(LAST_YEAR if written.lower() in ("current", "present") else written)
    if found:
        year, month = int(found[1]), int(found[2] or found[4] or (12 if upper else 1))
        if year and 1 <= month <= 12:
            days = calendar.monthrange(year, month)[1]
            day = int(found[3] or found[5] or (days if upper else 1))
            if 1 <= day <= 31:
                return date(year, month, min(day, days)).isoformat()
    raise QueryError(f"'{written}' is not a date", "write 2015, 2015/03 or 2015/03/31", span=span)


def relative_range(field: str, written: str, notes: Notes, span: Span) -> Range | None:
    found = _RELATIVE.fullmatch(written)
    if not found:
        return None
    days = round(int(found[1] or 1) * _DAYS[found[2].lower()])
    since = (date.today() - timedelta(days)).isoformat()
    notes.approximate(f"'{written}' is read as since {since}", span)
    return Range(field, since, None, span=span)


def days_of(dates: Range) -> tuple[str, str]:
    return bound(dates.low or FIRST_YEAR, False, dates.span), bound(dates.high or LAST_YEAR, True, dates.span)
