"""Dates in the spellings of spreadsheets and citations, as ISO 8601."""

import re
from datetime import date, timedelta

MONTH_NAMES = "january february march april may june july august september october november december"
MONTHS = {
    spelling: number
    for number, name in enumerate(MONTH_NAMES.split(), 1)
    for spelling in (name, name[:3], name[:4] if name == "september" else name)
}
TIME = (
    r"(?:(?:T|,? +)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d(?:\.\d+)?))? ?(?P<half>[AP]M)?"
    r" ?(?P<zone>Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?)?"
)
WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
SPELLINGS = [
    re.compile(spelling + TIME, re.I | re.A)
    for spelling in (
        r"(?P<year>\d{4})([-/.])(?P<month>\d\d?)\2(?P<day>\d\d?)",
        r"(?P<first>\d\d?)([-/.]) ?(?P<other>\d\d?)\2 ?(?P<year>\d{4})",
        r"(?P<first>\d\d?)/(?P<other>\d\d?)/(?P<year>\d\d)",
        r"(?P<first>\d\d)\.(?P<other>\d\d)\.(?P<year>\d\d)",
        WEEKDAY + DAY + r"\.?[- ](?P<month>[a-z]{3,9})\.?,?[- ](?P<year>\d{4}|\d\d)",
        WEEKDAY + r"(?P<month>[a-z]{3,9})\.? " + DAY + r",? (?P<year>\d{4})",
        r"(?P<year>\d{4})[- ](?P<month>[a-z]{3,9})[- ]" + DAY,
    )
]
YEAR = re.compile(r"(?<![0-9])(?:1[4-9]|20|21)[0-9]{2}(?![0-9])")
NUMBERED_MONTH = re.compile(r"\d{4}[-/](\d\d?)(?:[-/](\d\d?))?(?!\d)")
NAMED_MONTH = re.compile(r"([a-z]{3,9})\.?(?: (\d\d?)(?!\d))?", re.I)
LONGEST_DATE = 50
CENTURY_PIVOT = 69  # as in POSIX: 68 is 2068, and 69 is 1969
SPREADSHEET_EPOCH = date(1899, 12, 30)


def _parts(text: str) -> dict[str, str] | None:
    if 6 <= len(text) <= LONGEST_DATE:
        for spelling in SPELLINGS:
            if found := spelling.fullmatch(text):
                return found.groupdict("")
    return None


def shows_day_first(text: str) -> bool | None:
    """True for 31/01/2024 and 01.02.2024, False for 01/31/2024, None where the text does not tell."""
    parts = _parts(text)
    if not parts or "first" not in parts:
        return None
    if int(parts["other"]) > 12:
        return False
    return True if int(parts["first"]) > 12 or text[len(parts["first"])] == "." else None


def is_ambiguous_date(text: str) -> bool:
    return iso_date(text) is None and iso_date(text, day_first=True) is not None


def iso_date(text: str, day_first: bool | None = None) -> str | None:
    """A whole date, with its time unless that is midnight. None if it is no date, or could be two."""
    parts = _parts(text)
    if not parts:
        return None
    if "first" in parts:
        shown = shows_day_first(text)
        day_first = day_first if shown is None else shown
        if day_first is None and int(parts["first"]) != int(parts["other"]):
            return None
        day, month = (parts["first"], parts["other"]) if day_first else (parts["other"], parts["first"])
    else:
        day, month = parts["day"], parts["month"]
    year = int(parts["year"])
    if len(parts["year"]) == 2:
        year += 2000 if year < CENTURY_PIVOT else 1900
    try:
        return date(year, _month_number(month), int(day)).isoformat() + _iso_time(parts)
    except ValueError:
        return None


def _month_number(month: str) -> int:
    return int(month) if month.isdecimal() and len(month) < 9 else MONTHS.get(month.lower(), 0)


def _iso_time(parts: dict[str, str]) -> str:
    if not parts["hour"]:
        return ""
    hour = int(parts["hour"])
    if parts["half"]:
        hour = hour % 12 + (12 if parts["half"].upper() == "PM" else 0)
    second = re.sub(r"\.0+$", "", parts["second"]) or "00"
    zone = "Z" if parts["zone"].isalpha() or parts["zone"] in ("+00:00", "+0000") else parts["zone"]
    time = f"T{hour:02}:{parts['minute']}:{second}"
    return "" if time == "T00:00:00" and zone in ("", "Z") else time + zone


def year_of(text: str) -> int | None:
    found = YEAR.search(text)
    return int(found[0]) if found else None


def date_from_parts(year: str, month: str = "", day: str = "") -> str:
    """As much of a date as the parts give: "2018", "2018-04" or "2018-04-02"."""
    number = _month_number(month)
    if not year or not 1 <= number <= 12:
        return year
    if not day.isdecimal() or len(day) > 9 or not 1 <= int(day) <= 31:
        return f"{year}-{number:02}"
    return f"{year}-{number:02}-{int(day):02}"


def citation_date(text: str) -> str | None:
    """The start of a date as citations give it: "2018 Apr-Jun" and "2018/04//" are "2018-04"."""
    if whole := iso_date(text):
        return whole
    year = year_of(text)
    if year is None:
        return None
    if numbered := NUMBERED_MONTH.match(text):
        return date_from_parts(str(year), *numbered.groups(""))
    named = (parts for parts in NAMED_MONTH.findall(text) if parts[0].lower() in MONTHS)
    return date_from_parts(str(year), *next(named, ()))


def spreadsheet_date(serial: float) -> str | None:
    """A date that a spreadsheet saved as its count of days. Counts that could be years are not taken."""
    return (SPREADSHEET_EPOCH + timedelta(int(serial))).isoformat() if 20_000 <= serial < 60_000 else None
