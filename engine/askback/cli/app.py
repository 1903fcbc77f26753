"""The commands, defined once for the command line and the shell."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from askback.cli.file_completion import offer_files
from askback.cli.output import report_error
from askback.cli.session import Session, common_options
from askback.credentials import without_passwords
from askback.errors import Error

# Each is the function of that name in commands/NAME.py.
COMMANDS = (
    "demo load vocabulary describe cluster keywords summarize search rank similar "
    "classify profiles routes evaluate explain translate simplify compare export pubmed "
    "analyze parse frames entities relations ellipses ask solve info sets remove cypher shell serve db completion"
).split()


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"askback.cli.commands.{cmd_name}"), cmd_name)
        offer_files(command)
        return command


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(package_name="askback")
@common_options
def askback() -> None:
    """Give it documents, get back the short Boolean query that finds them.

    New here? Run: askback demo
    """


offer_files(askback)


def run(arguments: Sequence[str], session: Session | None = None) -> int:
    """Run one command and return its exit status. A `session` that is passed in stays open."""
    own = session or Session()
    try:
        return askback.main(list(arguments), "askback", standalone_mode=False, obj=own) or 0
    except click.ClickException as error:
        error.show(said := io.StringIO())
        click.echo(without_passwords(said.getvalue()), err=True, nl=False)
        return error.exit_code
    except Error as error:
        report_error(error, own.json)
        return 1
    except (click.Abort, KeyboardInterrupt):
        click.echo("Stopped.", err=True)
        return 130
    except BrokenPipeError:  # as in `askback search … | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        report_error(Error(f"cannot use {error.filename or 'a file'}: {error.strerror}"), own.json)
        return 1
    finally:
        own.json = False
        if session is None:
            own.close()
