"""Regular expressions over a document's stored tokens, for what the index cannot decide.

The tokens are stored as ` title tokens | text tokens `, with a space at each end.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from os.path import commonprefix

from askback_grammar.resolved import Token, Words
from askback_grammar.tree import Near, Or, Query, leaves

_WILDCARDS = {"*": "[^ |]*", "?": "[^ |]?", "#": "[^ |]"}
_BEFORE = {"any": ".*", "title": "[^|]*", "text": "[^|]*[|].*"}


def token_filter(query: Words | Near) -> tuple[str, dict[str | None, str]]:
    """The property to test, and the expression that all of it must match.

    That is the one under the document's language where there is one, and else the one under None.
    """
    phrases = [leaf for leaf in leaves(query) if isinstance(leaf, Words)]
    tokens = [token for phrase in phrases for token in phrase.tokens]
    before = _BEFORE[phrases[0].zone]
    if all(token.kind == "inflected" for token in tokens):
        return "_lemmas", {None: f"{before} {_sequence(query, lambda token: _any_of(token.lemmas))} .*"}
    languages = dict.fromkeys([None, *(each.language for token in tokens for each in token.foreign)])
    return "_words", {code: f"{before} {_sequence(query, partial(_written, code))} .*" for code in languages}


def phrase_pattern(words: Words) -> str:
    """Matches the phrase among tokens as written, in the syntax that Java and Python share."""
    return _sequence(words, partial(_written, None))


@lru_cache(maxsize=1 << 14)
def wildcard_matcher(pattern: str) -> Callable[[str], object]:
    """Tells whether a whole token fits a word with wildcards."""
    return re.compile(_written(None, Token("pattern", pattern))).fullmatch


def _sequence(query: Query, spell: Callable[[Token], str]) -> str:
    match query:
        case Words(tokens):
            return " ".join(map(spell, tokens))
        case Or(parts):
            return "(?:" + "|".join(_sequence(part, spell) for part in parts) + ")"
        case Near(left, right, distance, ordered):
            first, second = _sequence(left, spell), _sequence(right, spell)
            gap = f"(?: [^ |]++){{0,{distance}}} "
            return first + gap + second if ordered else f"(?:{first}{gap}{second}|{second}{gap}{first})"
    raise TypeError(f"{query!r} has no position in a text")


def _written(language: str | None, token: Token) -> str:
    if token.kind == "pattern":
        return "".join(_WILDCARDS.get(character) or re.escape(character) for character in token.text)
    if token.kind == "exact":
        return re.escape(token.text)
    forms = token.forms_in(language)
    # The forms of a Spanish verb are many, and their common beginning rules most words out at once.
    start = commonprefix(forms) if language else ""  # noqa: RUF071 - these are no paths
    return f"{re.escape(start)}(?:{'|'.join(re.escape(form[len(start) :]) for form in forms)})"


def _any_of(keys: Sequence[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, keys))})" if keys[1:] else re.escape(keys[0])
