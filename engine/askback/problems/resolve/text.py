"""Words, phrases and wildcards as tokens. This needs no corpus."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from askback.errors import QueryError
from askback.language.inflections import inflections, lemma
from askback.language.lemmas import inflections_in, lemma_in
from askback.language.words import is_pattern, tokenize_query
from askback_grammar.resolved import Inflection, Token, Words, Zone
from askback_grammar.tree import Text

ZONES: dict[str | None, Zone] = {None: "any", "title": "title", "text": "text", "abstract": "text"}
MOST_WILDCARDS = 8
LONGEST_PHRASE = 200

# Gives the forms of a word that an inflected token stands for.
Forms = Callable[[str], tuple[str, ...]]


def resolve_text(text: Text, forms: Forms = inflections, languages: Sequence[str] = ()) -> Words:
    """`languages` are those of the corpus, other than English."""
    words = [re.sub(r"\*[*?]*", "*", word) for word in tokenize_query(text.text)]
    if not words:
        raise QueryError(
            f"{text.text!r} holds no letter or digit to search for",
            "remove it: punctuation is not indexed",
            code="empty-term",
            span=text.span,
        )
    if len(words) > LONGEST_PHRASE or any(sum(map(word.count, "*?#")) > MOST_WILDCARDS for word in words):
        raise QueryError(
            f"a phrase may have {LONGEST_PHRASE} words, and a word {MOST_WILDCARDS} wildcards",
            "shorten it",
            code="too-large",
            span=text.span,
        )
    return Words(
        tuple(_token(word, text.exact, forms, languages) for word in words),
        ZONES.get(text.field, "any"),
        written=text,
    )


def with_forms(words: Words, forms: Forms, languages: Sequence[str] = ()) -> Words:
    tokens = (_token(token.text, token.kind == "exact", forms, languages) for token in words.tokens)
    return replace(words, tokens=tuple(tokens))


def _token(word: str, exact: bool, forms: Forms, languages: Sequence[str]) -> Token:
    if is_pattern(word):
        return Token("pattern", word)
    if exact:
        return Token("exact", word)
    foreign = tuple(Inflection(code, lemma_in(code, word), inflections_in(code, word)) for code in languages)
    return Token("inflected", word, lemma(word), forms(word), foreign)
