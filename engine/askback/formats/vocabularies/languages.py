"""Columns that are named after a language: `es`, `Spanish`, `name_es`."""

import re

_NAMES = {
    "ca": "catalan",
    "da": "danish",
    "de": "german deutsch",
    "en": "english",
    "es": "spanish espanol español",
    "fi": "finnish",
    "fr": "french francais français",
    "it": "italian italiano",
    "nl": "dutch nederlands",
    "pt": "portuguese",
    "sv": "swedish",
}
LANGUAGE_COLUMNS = {name: code for code, names in _NAMES.items() for name in (code, *names.split())}
_PREFIX = re.compile(r"^(?:name|term|word|synonyms?|(?:pref_?|alt_?)?label)[_@ :]")


def language_of(column: str) -> str | None:
    return LANGUAGE_COLUMNS.get(_PREFIX.sub("", column.strip().lower()))
