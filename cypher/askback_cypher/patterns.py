"""Regular expressions over a document's stored tokens, for what the index cannot decide.

The tokens are stored as ` title tokens | text tokens `, with a space at each end.
"""

import re
from collections.abc import Callable
from functools import lru_cache

from askback_grammar.resolved import Token, Words
from askback_grammar.tree import Near, Or, Query, leaves

_WILDCARDS = {"*": "[^ |]*", "?": "[^ |]?", "#": "[^ |]"}
_BEFORE = {"any": ".*", "title": "[^|]*", "text": "[^|]*[|].*"}


def token_filter(query: Words | Near) -> tuple[str, str]:
    """The property to test, and the expression that all of it must match."""
    phrases = [leaf for leaf in leaves(query) if isinstance(leaf, Words)]
    by_lemma = all(token.kind == "inflected" for phrase in phrases for token in phrase.tokens)
    return "_lemmas" if by_lemma else "_words", f"{_BEFORE[phrases[0].zone]} {_sequence(query, by_lemma)} .*"


def phrase_pattern(words: Words) -> str:
    """Matches the phrase among tokens as written, in the syntax that Java and Python share."""
    return _sequence(words, by_lemma=False)


@lru_cache(maxsize=1 << 14)
def wildcard_matcher(pattern: str) -> Callable[[str], object]:
    """Tells whether a whole token fits a word with wildcards."""
    return re.compile(_token(Token("pattern", pattern), by_lemma=False)).fullmatch


def _sequence(query: Query, by_lemma: bool) -> str:
    match query:
        case Words(tokens):
            return " ".join(_token(token, by_lemma) for token in tokens)
        case Or(parts):
            return "(?:" + "|".join(_sequence(part, by_lemma) for part in parts) + ")"
        case Near(left, right, distance, ordered):
            first, second = _sequence(left, by_lemma), _sequence(right, by_lemma)
            gap = f"(?: [^ |]++){{0,{distance}}} "
            return first + gap + second if ordered else f"(?:{first}{gap}{second}|{second}{gap}{first})"
    raise TypeError(f"{query!r} has no position in a text")


def _token(token: Token, by_lemma: bool) -> str:
    if token.kind == "pattern":
        return "".join(_WILDCARDS.get(character) or re.escape(character) for character in token.text)
    if token.kind == "exact" or by_lemma:
        return re.escape(token.lemma if by_lemma else token.text)
    return "(?:" + "|".join(map(re.escape, token.forms)) + ")"
