from __future__ import annotations

from itertools import groupby
from typing import TYPE_CHECKING

import click

from askback.cli.output import table
from askback.cli.session import Session, with_session

if TYPE_CHECKING:
    from askback.problems.keywords import Keyword

each_option = click.option("--each", is_flag=True, help="Treat each document on its own.")


@click.command()
@click.argument("subset", required=False)
@click.option("--limit", default=10, show_default=True, metavar="N", help="Show N keywords.")
@each_option
@with_session
def keywords(session: Session, subset: str | None, limit: int, each: bool) -> None:
    """Show what a document is about, or what sets a subset apart from the rest.

    \b
      askback keywords id:31452104
      askback keywords @cluster-2 --limit 20
      askback keywords year:2024 --each
    """
    found = session.corpus.keywords(session.subset(subset), limit, each=each)
    session.show(
        found, lambda _: (_by_document if each else _table)(found) if found else "No keyword was found."
    )


def _table(found: list[Keyword]) -> str:
    return table([(keyword.text, f"{keyword.score:.2f}") for keyword in found], "<>", ("keyword", "score"))


def _by_document(found: list[Keyword]) -> str:
    return "\n".join(
        f"{click.style(id, bold=True)}  {'; '.join(keyword.text for keyword in own)}"
        for id, own in groupby(found, lambda keyword: keyword.document)
    )
