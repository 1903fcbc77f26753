"""Where one entry ends and the next begins, at the prompt and in a script."""

import re
from collections.abc import Iterable, Iterator

from askback.problems.resolve.reading import LINE_NUMBER
from askback.shell.arguments import parts_of
from askback.shell.commands import call_of, options_of
from askback.shell.lexer import Piece, is_open
from askback_grammar.lexicon import OPERATOR

_COMMENT = re.compile(r"\s*(#(?![0-9])|//|\Z)")
_ENDS_IN_OPERATOR = re.compile(rf"(?<![^\s)])(?:{OPERATOR})\s*\Z")
_CARRIES_ON = re.compile(r"\s+\S|(?:AND|OR|ORDER BY|LIMIT|SKIP|UNION|YIELD|WHERE)\b|--[a-z]")
_CYPHER_RESULT = re.compile(r"(?i)\b(?:RETURN|SHOW)\s|\A\s*CALL\s+[\w.]+\([^\n]*\)\s*\Z")


def is_complete(text: str) -> bool:
    """Whether Enter should run `text`. An empty line ends anything."""
    if not text.rpartition("\n")[2].strip():
        return True
    if text.rstrip().endswith("\\") or LINE_NUMBER.match(text) or _awaits_strategy(text):
        return False
    if text.rstrip().endswith(";"):
        return not is_open(text)
    call = call_of(text)
    if call.command is None:
        return True
    if is_open(text) or _ENDS_IN_OPERATOR.search(text[-100:]):
        return False
    if call.names != ["cypher"] or not call.rest or parts_of(call).options:
        return True
    return bool(_CYPHER_RESULT.search(_outside_brackets(call.rest)))


def _outside_brackets(typed: list[Piece]) -> str:
    return " ".join(piece.text for piece in typed if piece.text[0] not in "{[")


def _awaits_strategy(text: str) -> bool:
    """`search --dialect ovid` alone on its line is followed by the strategy's lines."""
    call = call_of(text.partition("\n")[0])
    if call.command is None or "--file" not in options_of(call.command):
        return False
    parts = parts_of(call)
    given = {name for name, _, _ in parts.options}
    return (
        bool(given & {"--dialect", "--from"})
        and not parts.positional
        and not given & {"--file", "--help", "-h"}
    )


def entries(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each entry with the number of its first line. A line that is indented, or starts with AND, carries on."""
    first, held = 0, ""
    for number, line in enumerate((line.rstrip("\r\n") for line in lines), 1):
        if held and not (_CARRIES_ON.match(line) and held.rpartition("\n")[2].strip()) and is_complete(held):
            yield first, _joined(held)
            held = ""
        if held:
            held += f"\n{line}"
        elif not _COMMENT.match(line):
            first, held = number, line
    if held:
        yield first, _joined(held)


def _joined(held: str) -> str:
    return re.sub(r"\\[ \t]*(\n|\Z)", " ", held).strip()
