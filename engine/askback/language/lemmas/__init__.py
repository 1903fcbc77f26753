"""A word's index key and its inflections, in any of the languages.

Stored keys depend on these rules, so a change to them is a change of the store's format.
"""

from functools import lru_cache

from askback.language import inflections as english
from askback.language.languages import ENGLISH, stop_words
from askback.language.lemmas.dutch import DUTCH
from askback.language.lemmas.romance import ITALIAN, SPANISH
from askback.language.lemmas.rules import Rules
from askback_cypher.schema import BOUNDARY

_RULES: dict[str, Rules] = {"nl": DUTCH, "es": SPANISH, "it": ITALIAN}
_MARK = "_"  # no token holds it


def lemma_in(language: str, token: str) -> str:
    """No two languages share a key: but for English ones, each starts with its language's code."""
    return english.lemma(token) if language == ENGLISH else _foreign_lemma(language, token)


@lru_cache(maxsize=1 << 18)
def _foreign_lemma(language: str, token: str) -> str:
    if token in ("", BOUNDARY):
        return token
    root = _RULES[language].root(token) if token.isascii() and token.isalpha() else token
    # A stop word's forms are stop words: `poro` is no form of `por`.
    return f"{language}{_MARK}{root}{_MARK * (token in stop_words(language))}"


@lru_cache(maxsize=1 << 18)
def foreign_singular(language: str, token: str) -> str:
    """The key by which a word of a name is found: without its number, but with any ending of a verb."""
    if token in stop_words(language):
        return token + _MARK
    return _RULES[language].singular(token) if token.isascii() and token.isalpha() else token


@lru_cache(maxsize=1 << 12)
def inflections_in(language: str, token: str) -> tuple[str, ...]:
    """Every string with the key of `token`, words or not."""
    if language == ENGLISH:
        return english.inflections(token)
    key = lemma_in(language, token)
    guesses = _RULES[language].guesses(key.split(_MARK)[1])
    return tuple(
        sorted(form for form in guesses | {token} if _foreign_lemma.__wrapped__(language, form) == key)
    )
