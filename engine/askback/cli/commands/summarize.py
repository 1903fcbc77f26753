from __future__ import annotations

from typing import TYPE_CHECKING

import click

from askback.cli.commands.keywords import each_option
from askback.cli.session import Session, with_session

if TYPE_CHECKING:
    from askback.problems.summarize import Extract


@click.command()
@click.argument("subset", required=False)
@click.option("--sentences", default=3, show_default=True, metavar="N", help="Pick N sentences.")
@each_option
@with_session
def summarize(session: Session, subset: str | None, sentences: int, each: bool) -> None:
    """Pick the sentences that best stand for one document or many, each with its source.

    \b
      askback summarize id:31452104
      askback summarize @cluster-2 --sentences 5
      askback summarize @included --each --sentences 1
    """
    found = session.corpus.summarize(session.subset(subset), sentences, each=each)
    session.show(found, lambda _: "\n".join(map(_extract, found)) or "The documents have no sentences.")


def _extract(extract: Extract) -> str:
    source = f"    {extract.document}, {extract.field} {extract.start}–{extract.end}"
    return f"{' '.join(extract.text.split())}\n{click.style(source, dim=True)}"
