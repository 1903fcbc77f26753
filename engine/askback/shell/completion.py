"""What may be typed next: commands and options, files, and a query's fields, values, sets, tags and words."""

from collections.abc import Iterable, Iterator

import click
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document

from askback.problems.completion import completions
from askback.shell.arguments import parts_of
from askback.shell.catalogue import Catalogue
from askback.shell.commands import (
    OWN_COMMANDS,
    SHARED_COMMANDS,
    Call,
    arguments_of,
    call_of,
    command_named,
    options_of,
    takes_text,
)
from askback_grammar.tree import SavedSet

MOST_SHOWN = 30
_NEXT = "\0"  # stands for the word that is being typed


class ShellCompleter(Completer):
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.paths = PathCompleter(expanduser=True)

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor
        word = "" if line[-1:].isspace() or not line else line.rsplit(None, 1)[-1]
        before = line[: len(line) - len(word)]
        if not before.strip():
            yield from _among(_commands(), word)
            yield from self._query(line) if word else ()
            return
        call = call_of(before + _NEXT)
        if call.command is None:
            yield from _among(_commands() if call.names == ["help"] else {}, word)
        elif word.startswith("-"):
            options = options_of(call.command)
            yield from _among({name: options[name].help or "" for name in options if name[1] == "-"}, word)
        elif isinstance(call.command, click.Group):
            below = call.command.commands
            yield from _among({name: below[name].get_short_help_str() for name in below}, word)
        elif parameter := _parameter(call):
            yield from self._value(call, parameter, line, word, complete_event)

    def _value(
        self, call: Call, parameter: click.Parameter, line: str, word: str, event: CompleteEvent
    ) -> Iterator[Completion]:
        is_file = isinstance(parameter.type, click.Path) or parameter.metavar == "FILE"
        if isinstance(parameter.type, click.Choice):
            yield from _among(dict.fromkeys(map(str, parameter.type.choices), ""), word)
        elif parameter.metavar == "FIELD":
            yield from (Completion(name, -len(word)) for name, _ in self._names(":", word))
        elif call.names[0] == "sets" and parameter.name == "name":
            yield from (
                Completion(str(SavedSet(name))[1:], -len(word))
                for name, _ in self._names("@", word.lstrip("@"))
            )
        elif is_file or (takes_text(parameter) and word.startswith(("./", "../", "/", "~"))):
            yield from self.paths.get_completions(Document(word.replace("\0", "")), event)
        elif takes_text(parameter) and call.names != ["cypher"]:
            yield from self._query(line)

    def _query(self, line: str) -> Iterator[Completion]:
        for found in completions(line, self.catalogue.after, MOST_SHOWN):
            uses = "field" if found.uses is None else f"{found.uses:,}"
            yield Completion(found.text, -found.replaces, found.label, uses)

    def _names(self, prefix: str, start: str) -> list[tuple[str, int]]:
        return self.catalogue.after(prefix).starting(start, MOST_SHOWN)


def _commands() -> dict[str, str]:
    return {**{name: command_named(name).get_short_help_str(60) for name in SHARED_COMMANDS}, **OWN_COMMANDS}


def _among(described: dict[str, str], word: str) -> Iterable[Completion]:
    return (
        Completion(name, -len(word), display_meta=text)
        for name, text in described.items()
        if name.startswith(word)
    )


def _parameter(call: Call) -> click.Parameter | None:
    """The option or argument that the next word belongs to."""
    assert call.command
    parts = parts_of(call)
    if parts.options and (values := parts.options[-1][2]) and values[-1].text.endswith(_NEXT):
        return parts.options[-1][1]
    wanted = arguments_of(call.command)
    for argument in wanted[: len(parts.positional)]:
        if takes_text(argument):
            return argument
    return wanted[min(len(parts.positional), len(wanted)) - 1] if wanted else None
