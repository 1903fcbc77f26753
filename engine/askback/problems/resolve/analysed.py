"""Frames and patterns as the keys that `analyze` stores. This needs no corpus."""

from collections.abc import Sequence

from askback.errors import QueryError
from askback.language.frames.keys import asked_keys, phrase_key
from askback.language.frames.prepositions import PREPOSITIONS_OF
from askback.language.languages import ENGLISH
from askback.language.words import fold, is_pattern, tokenize, tokenize_query
from askback.problems.resolve.text import ZONES, Forms, resolve_text
from askback_grammar.errors import Span
from askback_grammar.resolved import Phrases, Stated
from askback_grammar.tree import Frame, Pattern, Text


def resolve_frame(frame: Frame, forms: Forms, notes: list[str], languages: Sequence[str] = ()) -> Stated:
    sides = [side for side in (frame.head, frame.modifier) if side is not None]
    for side in sides:
        if not tokenize(side) or any(map(is_pattern, tokenize_query(side))):
            raise QueryError(
                f"{side!r} is not a word, and a frame holds nothing else",
                "write [pollution, air], or [pollution, ?] for any modifier",
                span=frame.span,
            )
        if len(_content(side, languages).split()) > 1:
            notes.append(
                f"{frame} has several words on one side, and finds them only as one hyphenated word; "
                "nest them, as in [control, [pollution, air]]"
            )
    words = tuple(
        resolve_text(Text(_content(side, languages), frame.field, span=frame.span), forms, languages)
        for side in sides
    )
    keys = asked_keys(frame.head, frame.modifier, languages)
    return Stated(keys, frame.head is not None, ZONES[frame.field], words, written=frame)


def _content(side: str, languages: Sequence[str]) -> str:
    """Without the preposition of `in corner`, or the particle of `come in`."""
    small = {"out", "away", "back"}.union(*(PREPOSITIONS_OF[code] for code in (ENGLISH, *languages)))
    return " ".join(word for word in side.split() if fold(word) not in small and tokenize(word)) or side


def resolve_pattern(pattern: Pattern, forms: Forms, languages: Sequence[str] = ()) -> Phrases:
    from askback.language.ellipses import pattern_phrases

    try:
        phrases = pattern_phrases(pattern.body)
    except QueryError as error:
        error.source = error.source or pattern.body
        error.span = error.span or Span(0, len(pattern.body))
        raise
    # Nothing in a pattern is a wildcard.
    texts = [" ".join(phrase.translate({ord(mark): " " for mark in "*?"}).split()) for phrase in phrases]
    words = tuple(
        resolve_text(Text(text, pattern.field, span=pattern.span), forms, languages) for text in texts
    )
    return Phrases(tuple(sorted(set(map(phrase_key, phrases)))), ZONES[pattern.field], words, written=pattern)
