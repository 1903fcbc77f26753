import sys
from contextlib import closing
from pathlib import Path

import click

from askback.cli.queries import query_text
from askback.cli.session import Session, with_session


@click.command()
@click.argument("script", required=False, type=click.Path(path_type=Path), metavar="[SCRIPT]")
@with_session
def shell(session: Session, script: Path | None) -> None:
    """Search and run commands at a prompt, or from a script.

    A script comes from the file SCRIPT, or through a pipe. It stops at the first error.

    \b
      askback shell
      printf 'mice\\nrats\\n#1 AND #2 --count\\n' | askback shell
    """
    session.corpus  # noqa: B018 - imports the driver the quick way, and refuses a bad --db at once
    from askback.shell.interpreter import Interpreter
    from askback.shell.session import ShellSession

    with closing(ShellSession(session.db, session.namespace, session.json)) as own:
        interpreter = Interpreter(own)
        if script or not sys.stdin.isatty():
            lines = query_text((), script or Path("-")).split("\n")
            click.get_current_context().exit(interpreter.run_lines(lines, str(script or "the script")))
        from askback.shell.prompt import converse

        converse(interpreter)
