"""Which of a field's stored values a term or range stands for."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

from askback.errors import QueryError
from askback.language.words import is_pattern, name_key, tokenize_query
from askback.problems.resolve.text import resolve_text
from askback_cypher.patterns import phrase_pattern
from askback_cypher.schema import BOUNDARY
from askback_grammar.resolved import Scalar
from askback_grammar.tree import Range, Text

# Lists of words more than they are categories: a term is looked for inside each value.
PROSE_FIELDS = frozenset({"keywords", "substances", "affiliations", "notes"})
_DATE = re.compile(r"\d{4}(-\d\d){0,2}")
_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


class FieldValues:
    def __init__(self, values: Sequence[object]) -> None:
        self.values: list[Scalar] = sorted(
            (value for value in values if isinstance(value, str | int | float)), key=str
        )
        self.has_others = len(self.values) < len(values)  # such as the dates of an analyst's Cypher

    @cached_property
    def _keys(self) -> list[str]:
        return [f" {name_key(str(value))} " for value in self.values]

    @cached_property
    def _all_keys(self) -> tuple[str, list[int]]:
        """The keys as one text, which is far quicker to search, and where each starts."""
        return BOUNDARY.join(self._keys), [0, *accumulate(len(key) + 1 for key in self._keys)]

    @cached_property
    def _by_folded(self) -> dict[Scalar, list[Scalar]]:
        found = defaultdict(list)
        for value in self.values:
            found[value.casefold() if isinstance(value, str) else value].append(value)
        return found

    def equal_to(self, text: str) -> list[Scalar]:
        """Values that are `text` but for letter case, or else but for accents and punctuation."""
        folded, number = text.strip().casefold(), _number(text)
        readings = dict.fromkeys(each for each in (folded, number, _TRUTH.get(folded)) if each is not None)
        same = [value for reading in readings for value in self._by_folded.get(reading, ())]
        if same or number is not None or any(map(is_pattern, tokenize_query(text))):
            return same
        key = f" {name_key(text)} "
        return [self.values[place] for place in self._places(re.escape(key)) if self._keys[place] == key]

    def holding(self, text: Text) -> list[Scalar]:
        """Values that have the word or phrase in them."""
        words = tokenize_query(text.text)
        if not words:
            return []
        found = (self.values[place] for place in self._places(f" {phrase_pattern(resolve_text(text))} "))
        fits_numbers = any(map(is_pattern, words))
        return [value for value in found if fits_numbers or isinstance(value, str)]

    def _places(self, pattern: str) -> list[int]:
        keys, starts = self._all_keys
        return sorted({bisect_right(starts, match.start()) - 1 for match in re.finditer(pattern, keys)})

    def within(self, limits: Range) -> list[Scalar]:
        low, high = limits.low, limits.high
        ends = [end for end in (low, high) if end is not None]
        numbers = all(_number(end) is not None for end in ends)
        dates = all(_DATE.fullmatch(end) for end in ends)
        smallest = float(low) if numbers and low else float("-inf")
        largest = float(high) if numbers and high else float("inf")
        found: list[Scalar] = []
        comparable = not self.values
        for value in self.values:
            if numbers and (number := _number(str(value))) is not None:
                inside = smallest <= number <= largest
            elif dates and (date := _DATE.match(str(value))):
                # A date counts if any day that it may stand for does.
                inside = date[0] >= (low or "")[: len(date[0])] and date[0][: len(high or "")] <= (high or "")
            else:
                continue
            comparable = True
            found += [value] if inside else []
        if not comparable:
            raise QueryError(
                f"the field {limits.field} holds no numbers or dates like these",
                f"search it for a value, such as {str(self.values[0])!r}",
                code="range",
                span=limits.span,
            )
        return found


def _number(text: str) -> int | float | None:
    if re.fullmatch(r"-?\d{1,18}", text):
        return int(text)
    return float(text) if re.fullmatch(r"-?\d*\.?\d+(e[-+]?\d+)?", text) else None
