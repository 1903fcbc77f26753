"""Runs entries: the shell's few own commands here, and all others as the command line does."""

import shutil
import textwrap
from collections.abc import Iterable

import click

from askback.cli.app import run
from askback.cli.output import echo, report_error, table
from askback.errors import Error, UsageError
from askback.records import Document
from askback.shell.arguments import arguments
from askback.shell.commands import OWN_COMMANDS, SHARED_COMMANDS, Call, call_of, command_named
from askback.shell.entries import entries
from askback.shell.session import ShellSession

INTERRUPTED = 130
_EXAMPLES = [
    ("insulin AND (mice OR rats)", "Search. Each search gets a number."),
    ("#1 AND NOT title:review --save animals", "Combine searches; keep the hits as @animals."),
    ("describe @animals --terms 5", "Run a command. A query needs no extra quotes."),
    ("compare #1 vs insulin AND mice", "Two queries have vs between them."),
    ("MATCH (d:Document) RETURN count(d)", "Cypher; add --write to change the database."),
]
_KEYS = "Tab completes. Alt-Enter starts a new line. Ctrl-R searches what you typed. Ctrl-C cancels."


class Interpreter:
    def __init__(self, session: ShellSession) -> None:
        self.session = session
        self.finished = False

    def run_lines(self, lines: Iterable[str], name: str | None = None) -> int:
        """Stops at the first entry that fails, and returns its status. `name` is that of a script."""
        for number, entry in entries(lines):
            if status := self.run_entry(entry):
                if name:
                    echo(f"Stopped at line {number} of {name}.", err=True)
                return status
            if self.finished:
                break
        return 0

    def run_entry(self, entry: str) -> int:
        session = self.session
        # --db and --json on one command hold for that command alone.
        settings = session.db, session.namespace, session.json
        try:
            call = call_of(entry)
            if call.names != ["cypher"] and entry.endswith(";"):
                entry = entry.rstrip(";")
                call = call_of(entry)
            if call.command is None:
                return self._run_own(call)
            given = arguments(entry, call)
            session.foreign = any(each.lower() in ("--dialect=pubmed", "--dialect=ovid") for each in given)
            return run(given, session)
        except Error as error:
            report_error(error, settings[2])
            return 1
        except KeyboardInterrupt:
            echo("Stopped.", err=True)
            return INTERRUPTED
        finally:
            session.db, session.namespace, session.json = settings

    def _run_own(self, call: Call) -> int:
        match call.names[0], [piece.text for piece in call.rest]:
            case "exit", []:
                self.finished = True
            case "more", []:
                self.session.more()
            case "more", [size] if size.isdecimal() and int(size[:9]):
                self.session.more(int(size[:9]))
            case "history", []:
                self.session.history()
            case "show", [id]:
                self.session.show(self.session.corpus.documents([id.strip("\"'")])[0], _in_full)
            case "help", []:
                echo(_overview())
            case "help", [name, *_] as names if name in SHARED_COMMANDS:
                return run([*names, "--help"], self.session)
            case "help", [name] if name in OWN_COMMANDS:
                echo(OWN_COMMANDS[name])
            case name, words:
                typed = " ".join([name, *words])
                raise UsageError(
                    f"{name} is a command of the shell, and cannot be used like this",
                    f"type help to see how or, to search for these words: search {typed}",
                )
        return 0


def _overview() -> str:
    shared = [(name, command_named(name).get_short_help_str(70)) for name in SHARED_COMMANDS]
    tables = [table(rows, "<<", indent="  ") for rows in (_EXAMPLES, [*shared, *OWN_COMMANDS.items()])]
    return "\n\n".join([*tables, _KEYS])


def _in_full(document: Document) -> str:
    width = min(shutil.get_terminal_size().columns, 110)
    fields = {**document.fields, **({"tags": document.tags} if document.tags else {})}
    details = [
        textwrap.fill(
            f"{name}: {'; '.join(map(str, value)) if isinstance(value, list) else value}",
            width,
            subsequent_indent="    ",
        )
        for name, value in sorted(fields.items())
    ]
    sections = [
        f"{click.style(document.id, fg='cyan')}  {click.style(document.title, bold=True)}",
        "\n".join(textwrap.fill(paragraph, width) for paragraph in document.text.splitlines()),
        "\n".join(details),
    ]
    return "\n\n".join(filter(None, sections))
