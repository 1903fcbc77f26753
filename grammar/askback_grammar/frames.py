"""Reads `[head, modifier]`. A nested frame is unnested as Koster does it: its head stands for it."""

import re
from collections.abc import Iterator

from askback_grammar.errors import QueryError, Span
from askback_grammar.lexicon import ANY_WORD, FRAME_WORDS, QUOTED, unquoted
from askback_grammar.tree import Frame, Query, all_of

_PIECE = re.compile(rf"{QUOTED}|{FRAME_WORDS}|\S")
_EXAMPLE = "write [pollution, air], or [pollution, ?] for any modifier"


def read_frame(text: str, span: Span, field: str | None) -> Query:
    """The frame whose brackets `span` holds. `[c, [b, a]]` is `[c, b] AND [b, a]`."""
    pieces = _PIECE.finditer(text, span.start, span.end)
    pairs: list[tuple[str | None, str | None]] = []
    _head(pieces, pairs)
    if (None, None) in pairs:
        raise QueryError("this frame names no word", _EXAMPLE, span=span)
    return all_of(Frame(head, modifier, field, span=span) for head, modifier in dict.fromkeys(pairs))


def _head(pieces: Iterator[re.Match[str]], pairs: list[tuple[str | None, str | None]]) -> str | None:
    """Reads one word or frame, adds its pairs, and returns the word that stands for it."""
    piece = next(pieces)
    if piece[0] == ANY_WORD:
        return None
    if piece[0] != "[":
        if not re.fullmatch(rf"{QUOTED}|{FRAME_WORDS}", piece[0]) or not unquoted(piece[0]).strip():
            raise QueryError("a word is missing here", _EXAMPLE, span=Span(*piece.span()))
        return " ".join(unquoted(piece[0]).split())
    head = _head(pieces, pairs)
    expected = ","
    while (mark := next(pieces))[0] == expected:
        place = len(pairs)
        modifier = _head(pieces, pairs)
        pairs.insert(place, (head, modifier))
        expected = "|"
    if mark[0] != "]" or expected == ",":
        raise QueryError(
            "a frame has a head and a modifier, with a comma between them",
            f"{_EXAMPLE}; other text goes in double quotes",
            span=Span(*mark.span()),
        )
    return head
