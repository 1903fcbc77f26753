"""What may be typed next in a query: its fields, values, sets, tags and words."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from askback.problems.names import Names
from askback_grammar.lexicon import FIELD_NAME, QUOTED
from askback_grammar.tree import Text

_TERM = re.compile(rf'(?P<prefix>@|{FIELD_NAME}:)?=?(?P<value>(?P<closed>{QUOTED})|"[^"]*\Z|[^\s()"]*)')
_WORD_PREFIXES = ("", "title:", "text:", "abstract:")


@dataclass(frozen=True)
class Completion:
    """`text` takes the place of the last `replaces` characters. A field has no `uses`."""

    text: str
    replaces: int
    label: str
    uses: int | None


def completions(line: str, after: Callable[[str], Names], limit: int) -> Iterator[Completion]:
    """`after` gives the names that may follow a prefix, as `corpus_names` has them."""
    term = next(term for term in _TERM.finditer(line) if term.end() == len(line))
    prefix, value = (term["prefix"] or "").lower().replace("major:", "tag:"), term["value"]
    if term["closed"]:
        return
    if prefix not in _WORD_PREFIXES:
        for name, uses in after(prefix).starting(value.lstrip('"'), limit):
            yield Completion(str(Text(name)), len(value), name, uses)
        return
    if not term[0].startswith((prefix or '"', "=")):
        for name, _ in after(":").starting(value, limit):
            yield Completion(f"{name}:", len(value), f"{name}:", None)
    if last := re.split(r"[\W_]", value)[-1]:
        for name, uses in after("").starting(last, limit):
            yield Completion(name, len(last), name, uses)
