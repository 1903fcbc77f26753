"""Results and errors on their way to the terminal."""

import re
from collections.abc import Iterable, Sequence

import click

from askback.credentials import without_passwords
from askback.errors import Error

# Control characters, but for the codes of colour and weight that click.style writes.
_CONTROL = re.compile(r"\x1b(?!\[(?:[0-4]|22|24|3[0-9]|9[0-7])m)|[\x00-\x08\x0b-\x1a\x1c-\x1f\x7f-\x9f]")


def echo(text: str, err: bool = False) -> None:
    """Print, so that a document's text cannot steer the terminal."""
    click.echo(_CONTROL.sub(" ", text), err=err)


def print_notes(notes: Iterable[object]) -> None:
    for note in notes:
        echo(click.style("note: ", fg="yellow") + str(note), err=True)


def announce_report(path: str | None) -> None:
    if path is not None:
        echo(f"Wrote the report to {path}.", err=True)


def print_json(result: object) -> None:
    from askback.serialise import to_json

    click.echo(to_json(result))


def report_error(error: Error, as_json: bool) -> None:
    echo(click.style("error: ", fg="red", bold=True) + without_passwords(str(error)), err=True)
    if as_json:
        from askback.serialise import failure

        print_json(failure(error))


def one_line(text: str, width: int = 100) -> str:
    line = " ".join(text[: width * 3].split())
    return line if len(line) <= width else line[: width - 1] + "…"


def table(
    rows: Sequence[Sequence[object]], alignment: str, header: Sequence[str] = (), indent: str = ""
) -> str:
    """`alignment` has a < or > for each column."""
    cells = [
        [f"{cell:,}" if type(cell) is int else str(cell) for cell in row] for row in [header, *rows] if row
    ]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = [
        indent
        + "  ".join(
            f"{cell:{side}{width}}" for cell, side, width in zip(row, alignment, widths, strict=True)
        ).rstrip()
        for row in cells
    ]
    return "\n".join([click.style(lines[0], dim=True), *lines[1:]] if header else lines)
