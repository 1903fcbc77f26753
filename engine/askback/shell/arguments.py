"""A typed line as a command's arguments, so that a query needs no second layer of quotes."""

import os
import re
import shlex
from dataclasses import dataclass, field
from itertools import pairwise

import click

from askback.errors import UsageError
from askback.shell.commands import Call, arguments_of, options_of, takes_text
from askback.shell.lexer import SINGLE_QUOTED, Piece
from askback_grammar.lexicon import OPERATOR

BETWEEN_QUERIES = "vs"
_BACKSLASH_PARTS_PATHS = os.sep == "\\"


@dataclass
class Parts:
    """A call's pieces: those that stand alone, and each option with those that belong to it."""

    positional: list[Piece] = field(default_factory=list)
    options: list[tuple[str, click.Option | None, list[Piece]]] = field(default_factory=list)


def parts_of(call: Call) -> Parts:
    """An option that takes a subset takes all up to the next option, or the end of its line."""
    known = options_of(call.command) if call.command else {}
    parts = Parts()
    taking: click.Option | None = None
    for before, piece in pairwise([Piece("", 0, 0), *call.rest]):
        if piece.after_break and not any(re.fullmatch(OPERATOR, each.text) for each in (before, piece)):
            taking = None
        name, equals, value = piece.text.partition("=")
        if name in known or re.fullmatch(r"--[a-z][a-z-]*", name):
            option = known.get(name)
            own = [Piece(value, piece.end - len(value), piece.end)] if equals else []
            parts.options.append((name, option, own))
            taking = option if option and not (option.is_flag or option.count or equals) else None
        elif taking:
            parts.options[-1][2].append(piece)
            taking = taking if takes_text(taking) else None
        else:
            parts.positional.append(piece)
    return parts


def arguments(line: str, call: Call) -> list[str]:
    assert call.command
    parts = parts_of(call)
    options = []
    for name, option, values in parts.options:
        if not values:
            options.append(name)
        elif not name.startswith("--"):  # click would take the = of `-k=2` for part of the value
            options += [name, _word(values[0])]
        else:
            options.append(
                f"{name}={_text(line, values) if option and _keeps_quotes(option) else _word(values[0])}"
            )
    positional = _positional(line, parts.positional, arguments_of(call.command))
    if isinstance(call.command, click.Group) or not positional:
        return [*call.names, *options, *positional]
    # An option that lacks its value would take the `--`; alone, it gets its proper message.
    lacking = [name for name, option, values in parts.options if option and not option.is_flag and not values]
    return [*call.names, lacking[0]] if lacking else [*call.names, *options, "--", *positional]


def _keeps_quotes(option: click.Option) -> bool:
    return takes_text(option) or option.metavar == "TERM"


def _positional(line: str, given: list[Piece], wanted: list[click.Argument]) -> list[str]:
    texts = [place for place, argument in enumerate(wanted) if takes_text(argument)]
    if not texts:
        return [*map(_word, given)]
    if len(given) < len(wanted):
        return [_text(line, [piece]) for piece in given]
    if len(texts) == 2:
        return [_text(line, side) for side in _two_queries(given)]
    first, last = texts[0], len(given) - (len(wanted) - texts[0] - 1)
    return [*map(_word, given[:first]), _text(line, given[first:last]), *map(_word, given[last:])]


def _two_queries(given: list[Piece]) -> list[list[Piece]]:
    if len(given) == 2:
        return [given[:1], given[1:]]
    between = [place for place, piece in enumerate(given[1:-1], 1) if piece.text.lower() == BETWEEN_QUERIES]
    if len(between) != 1:
        raise UsageError(
            "it is not clear where the first query ends",
            f"write {BETWEEN_QUERIES} between the two, or put each in brackets",
        )
    return [given[: between[0]], given[between[0] + 1 :]]


def _text(line: str, given: list[Piece]) -> str:
    """As typed, with its line breaks. Quotes that only a system shell would need are taken off."""
    first = given[0].text
    if len(given) == 1 and (
        re.fullmatch(SINGLE_QUOTED, first) or (first[:1] == '"' and os.path.isfile(first[1:-1]))
    ):
        return first[1:-1]
    text = first
    for before, piece in pairwise(given):
        gap = line[before.end : piece.start]
        text += (gap if gap.isspace() else " ") + piece.text
    return text


def _word(piece: Piece) -> str:
    lexer = shlex.shlex(piece.text, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if _BACKSLASH_PARTS_PATHS:
        lexer.escape = ""
    try:
        [word] = lexer
    except ValueError:  # an apostrophe, or spaces within brackets
        word = piece.text
    return os.path.expanduser(word) if piece.text.startswith("~") and "\0" not in word else word
