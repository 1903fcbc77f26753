from __future__ import annotations

import os
import shlex
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any

import click

from askback.cli.commands.evaluate import render
from askback.cli.output import echo, print_json
from askback.cli.session import Session, with_session

if TYPE_CHECKING:
    from askback.problem import Call


@dataclass
class _Held(Session):
    """Keeps what a command would show, so that it can be scored too."""

    shown: list[tuple[Any, Callable[[Any], str]]] = field(default_factory=list)

    def show(self, result: Any, render: Callable[[Any], str]) -> None:
        self.shown.append((result, render))


@click.command()
@click.argument("words", nargs=-1, required=True, metavar="PROBLEM")
@click.option(
    "--with",
    "extras",
    multiple=True,
    metavar="OPTION[=VALUE]",
    help="An option of the command that solves it.",
)
@with_session
def solve(session: Session, words: tuple[str, ...], extras: tuple[str, ...]) -> None:
    """Solve a problem that is written as five things.

    \b
      DOMAIN | SUBSET | DESCRIPTION | ERROR | REFERENCE

    The descriptions are X (a query), f (entities), L (a summary), K (keywords), C (clusters),
    D^D (relations), D (similar documents) and G (parse trees). ∅ or - is nothing.

    \b
      askback solve 'D | @included | X | err | R'
      askback solve 'D | year:2020.. | C_5 | NMI | topic' --with no-save
      askback solve 'S | - | f | e | gold.pubtator'
    """
    corpus = session.corpus
    from askback.problem import Problem

    problem = Problem.parse(corpus, " ".join(words), session.subset)
    call = problem.call()
    arguments = _arguments(call, extras)
    echo(click.style(f"This is: askback {shlex.join(arguments)}", dim=True), err=True)
    held = _Held(**{each.name: getattr(session, each.name) for each in fields(Session)})
    click.get_current_context().find_root().command.main(
        arguments, "askback", standalone_mode=False, obj=held
    )
    for result, worded in held.shown:
        if not problem.has_standard or not session.json:
            session.show(result, worded)
        # With a gold file, entities and relations have shown their scores already.
        if problem.has_standard and (session.json or "evaluate" not in call.options):
            scores = problem.evaluate(result)
            if session.json:
                print_json({"result": result, "evaluation": scores})
            else:
                session.show(scores, lambda found: "\n" + render(found))


def _arguments(call: Call, extras: tuple[str, ...]) -> list[str]:
    options = [f"--{name}={_written(value)}" for name, value in call.options.items()]
    options += [f"--{extra.lstrip('-')}" for extra in extras]
    if call.subset is None:
        return [call.command, *options]
    subset = _written(call.subset)
    if call.command == "parse":
        return [call.command, f"--subset={subset}", *options]
    return (
        [call.command, *options, "--", subset] if subset.startswith("-") else [call.command, subset, *options]
    )


def _written(value: object) -> str:
    """A file must still look like one."""
    return os.path.join(".", value) if isinstance(value, os.PathLike) else str(value)
