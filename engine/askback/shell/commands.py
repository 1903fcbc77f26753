"""Which command a line asks for, and what that command takes."""

import re
from dataclasses import dataclass
from functools import cache

import click

from askback.cli.app import COMMANDS, askback
from askback.shell.lexer import Piece, pieces

OWN_COMMANDS = {
    "more": "Show the next hits of the last search.",
    "show": "Print a document in full: show ID.",
    "history": "List this session's searches, #1, #2 and so on.",
    "help": "Show this, or a command's options: help search.",
    "exit": "Leave. So does Ctrl-D.",
}
_OWN_SPELLINGS = {**{name: name for name in OWN_COMMANDS}, "quit": "exit", "?": "help"}
SHARED_COMMANDS = [name for name in COMMANDS if name != "shell"]

_CLAUSE = r"(?:OPTIONAL\s+)?MATCH|CREATE|MERGE|CALL|UNWIND|WITH|RETURN|SHOW|DROP|EXPLAIN|PROFILE|CYPHER"
_CYPHER = re.compile(
    rf"\s*(?:(?:{_CLAUSE})(?:\s+(?!(?:AND|OR|NEAR/\d+)\s)\S|[({{])"
    # In lower case these are also words to search for, so it takes a node, a procedure or a semicolon.
    r"|(?i:(?:optional\s+)?match\s*\((?:\w*\s*[:{]|\w*\)(?:[-<]|[\s\S]*\breturn\b))|call\s+\w+\.[\w.]+\()"
    rf"|(?i:(?!explain\b)(?:{_CLAUSE}))\b[\s\S]*;\s*\Z)"
)
# A command's name followed by one of these is a word in a query: `load AND stress`.
_JOINING = re.compile(r"AND|OR|(?:NEAR|BEFORE)/\d+|[∧∨]")


@dataclass(frozen=True)
class Call:
    """`names` lead to the command, and `rest` is what follows them. One of the shell's own has no `command`."""

    names: list[str]
    command: click.Command | None
    rest: list[Piece]


def call_of(line: str) -> Call:
    """A line that names no command is Cypher or a search."""
    typed = pieces(line)
    first = typed[0].text if typed and not (typed[1:] and _JOINING.fullmatch(typed[1].text)) else ""
    if _CYPHER.match(line):
        return Call(["cypher"], command_named("cypher"), typed)
    if first in _OWN_SPELLINGS:
        return Call([_OWN_SPELLINGS[first]], None, typed[1:])
    if first == "askback" and typed[1:] and typed[1].text in SHARED_COMMANDS:  # pasted from the manual
        first, typed = typed[1].text, typed[1:]
    if first not in SHARED_COMMANDS:
        return Call(["search"], command_named("search"), typed)
    names, command, rest = [first], command_named(first), typed[1:]
    while isinstance(command, click.Group) and rest and rest[0].text in command.commands:
        names, command, rest = [*names, rest[0].text], command.commands[rest[0].text], rest[1:]
    return Call(names, command, rest)


@cache
def command_named(name: str) -> click.Command:
    command = askback.get_command(click.Context(askback), name)
    assert command
    return command


@cache
def options_of(command: click.Command) -> dict[str, click.Option]:
    options = [each for each in command.params if isinstance(each, click.Option)]
    help_option = click.Option(["--help", "-h"], is_flag=True, help="Show this command's options.")
    return {
        name: option for option in [*options, help_option] for name in (*option.opts, *option.secondary_opts)
    }


def arguments_of(command: click.Command) -> list[click.Argument]:
    return [each for each in command.params if isinstance(each, click.Argument)]


def takes_text(parameter: click.Parameter) -> bool:
    """Whether it takes a query or a statement, whose spaces and quotes are its own."""
    return (parameter.metavar or parameter.name or "").strip("[].").upper() in (
        "QUERY",
        "SUBSET",
        "STATEMENT",
        "REFERENCE",
        "PROBLEM",
    )
