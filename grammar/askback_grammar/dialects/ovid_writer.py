"""Writes a query for Ovid MEDLINE, as one line and its limits."""

import re

from askback_grammar.dialects import dates, subheadings
from askback_grammar.dialects.export_terms import Term, untranslatable
from askback_grammar.dialects.ovid_fields import ALL_RECORDS, FIELDS
from askback_grammar.dialects.results import Translation
from askback_grammar.dialects.writing import Piece, QueryWriter, any_piece, zone_of
from askback_grammar.lexicon import QUOTES
from askback_grammar.resolved import Resolved
from askback_grammar.tree import And, Concept, Near, Or, Query, Range, all_of

_CODES = FIELDS | {"pt": ("publication_types",), "lg": ("language",)}
_ZONES = {None: "ti,ab", "title": "ti", "text": "ab"}
_BARE = re.compile(r"(?i)(?!(?:and|or|not|adj[0-9]*|exp|use|limit|from|remove)$)[a-z][a-z0-9*?#]*")


class Writer(QueryWriter):
    name = "Ovid"
    everything = ALL_RECORDS
    and_word, or_word, not_word = "and", "or", "not"

    def write(self, query: Query) -> Translation:
        """Ovid takes exact dates only in a limit line, which applies to a whole search."""
        parts = query.parts if isinstance(query, And) else (query,)
        limits = [_limit(part) for part in parts]
        searched = [part for part, limit in zip(parts, limits, strict=True) if not limit]
        first = super().write(all_of(searched)) if searched else Translation(self.everything, ())
        lines = [f"limit {number} to {limit}" for number, limit in enumerate(filter(None, limits), 1)]
        return Translation("\n".join([first.text, *lines]), first.notes)

    def term(self, term: Term) -> Query:
        codes = ",".join(_ZONES[None] if code == "tw" else code for code in self.codes(term, _CODES))
        return Piece(f"{self._words(term)}.{codes}.")

    def _words(self, query: Query) -> str:
        if isinstance(query, Near):
            if query.ordered and query.distance:
                self.notes.approximate("Ovid's adjN finds the words in either order", query.span)
            operator = "adj" if query.ordered and not query.distance else f"adj{query.distance + 1}"
            return f"({self._words(query.left)} {operator} {self._words(query.right)})"
        words = []
        for part in query.parts if isinstance(query, Or) else [query]:
            if isinstance(part, Term):
                words += [self._word(spelling, part) for spelling in part.spellings]
            else:
                words.append(self._words(part))
        words = list(dict.fromkeys(words))
        return words[0] if len(words) == 1 else f"({' or '.join(words)})"

    def _word(self, spelling: str, term: Term) -> str:
        text = _plain(spelling)
        if re.search(r"(?<!\S)[*?#]", text):
            self.notes.approximate(f"Ovid may refuse the wildcard that starts a word in '{text}'", term.span)
        if re.search(r"\*[0-9]{1,2}\b", text):
            self.notes.approximate(
                f"Ovid reads a number after * as a length, so '{text}' loses it", term.span
            )
            text = re.sub(r"\*[0-9]{1,2}\b", "*", text)
        return text if _BARE.fullmatch(text) else f'"{text}"'

    def near(self, near: Near) -> Query:
        return Piece(f"{self._words(near)}.{_ZONES.get(zone_of(near), _ZONES[None])}.")

    def range(self, bounds: Range) -> Query:
        if bounds.field not in ("year", "date", "entry_date"):
            raise self.unknown_field(bounds)
        first, last = dates.days_of(bounds)
        if bounds.field != "year" and not (first.endswith("-01-01") and last.endswith("-12-31")):
            self.notes.approximate(
                f"{bounds} is widened to whole years; add a limit line in Ovid", bounds.span
            )
        years = _prefixes("", int(first[:4]), min(int(last[:4]), int(dates.LAST_YEAR) - 1))
        if bounds.field == "entry_date":
            return any_piece(f"{prefix.rstrip('*')}*.ed." for prefix in years or [first[:4]])
        return any_piece(f"{prefix}.yr." for prefix in years or [first[:4]])

    def heading(self, heading: Concept) -> Query:
        codes = [subheadings.CODES.get(subheadings.full_name(each) or "") for each in heading.qualifiers]
        if None in codes:
            raise untranslatable(heading, "Ovid has no code for this subheading", "correct its name")
        if heading.name == "*":
            if heading.major:
                self.notes.approximate(f"Ovid cannot keep {heading} to major topics", heading.span)
            return any_piece([f"{code}.fs." for code in codes] or ["medline.st."])
        marks = "exp " * heading.narrower + "*" * heading.major
        return Piece(f'{marks}"{_plain(heading.name)}"/{",".join(filter(None, codes))}')


def _limit(part: Query) -> str | None:
    bounds = part.written if isinstance(part, Resolved) else part
    if not isinstance(bounds, Range) or bounds.field not in ("year", "entry_date"):
        return None
    first, last = (day.replace("-", "") for day in dates.days_of(bounds))
    if bounds.field == "entry_date":
        return f"ed={first}-{last}"
    return f'yr="{first[:4]} - {last[:4] if bounds.high else "Current"}"'


def _plain(text: str) -> str:
    """Without the signs that Ovid would read as quotes or wildcards; they part words there as here."""
    return " ".join(re.sub(rf"[{QUOTES}\[\]\\$]|:(?!\S)", " ", text).split())


def _prefixes(prefix: str, first: int, last: int) -> list[str]:
    """The years from `first` to `last`, with whole decades and centuries as `201*` and `19*`."""
    low, high = int(prefix.ljust(4, "0")), int(prefix.ljust(4, "9"))
    if high < first or last < low:
        return []
    if first <= low and high <= last:
        return [prefix if len(prefix) == 4 else f"{prefix}*"]
    return [each for digit in "0123456789" for each in _prefixes(prefix + digit, first, last)]
