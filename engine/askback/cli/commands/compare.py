from __future__ import annotations

from textwrap import indent
from typing import TYPE_CHECKING

import click

from askback.cli.queries import dialect_option, hit_text
from askback.cli.session import Session, with_session
from askback.problems.wording import counted

if TYPE_CHECKING:
    from askback.problems.logic import Comparison

_IN_LOGIC = {
    "equal": "A equals B, in any corpus",
    "narrower": "A implies B, in any corpus",
    "broader": "B implies A, in any corpus",
    "different": "neither follows from the other",
    None: "not decided",
}
_IN_CORPUS = {
    "equal": "A and B find the same documents",
    "narrower": "B finds all that A finds, and more",
    "broader": "A finds all that B finds, and more",
    "different": "each finds documents that the other does not",
    None: "none is loaded",
}


@click.command()
@click.argument("first", metavar="QUERY")
@click.argument("second", metavar="QUERY")
@dialect_option
@with_session
def compare(session: Session, first: str, second: str, dialect: str | None) -> None:
    """Tell whether one query equals or implies another.

    It answers in logic and for this corpus, with a document on which the two differ.

    \b
      askback compare 'diabet*' 'diabetes OR diabetic'
    """
    session.show(session.corpus.compare(first, second, dialect, earlier=session.earlier), render)


def render(result: Comparison) -> str:
    sides = {"A": result.first, "B": result.second}
    lines = [
        f"{name}: {side.query}" + ("" if side.count is None else f"  ({counted(side.count, 'document')})")
        for name, side in sides.items()
    ]
    lines += [
        "",
        f"In logic:       {_IN_LOGIC[result.in_logic]}.",
        f"In this corpus: {_IN_CORPUS[result.in_corpus]}.",
    ]
    for name, side in sides.items():
        if side.example:
            such = ", such as" if side.only[1:] else ""
            lines += [
                "",
                f"Only {name} finds {counted(len(side.only), 'document')}{such}:",
                indent(hit_text(side.example), "  "),
            ]
    return "\n".join(lines)
