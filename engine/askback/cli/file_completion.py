"""Has the system's shell complete file names wherever a command takes a text that may be one."""

import re

import click
from click.shell_completion import CompletionItem

_MAY_BE_A_FILE = re.compile(r"\b(SUBSET|FILE|PATH)\b")


class _TextOrFile(click.types.StringParamType):
    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        return [CompletionItem(incomplete, type="file")]


def offer_files(command: click.Command) -> None:
    for parameter in command.params:
        if parameter.type is click.STRING and _MAY_BE_A_FILE.search(
            parameter.metavar or str(parameter.name).upper()
        ):
            parameter.type = _TextOrFile()
    for below in command.commands.values() if isinstance(command, click.Group) else ():
        offer_files(below)
