from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from askback.cli.session import Session, scheduler_option, with_session
from askback.problems.wording import counted

if TYPE_CHECKING:
    from askback.problems.analyze.run import AnalyzeResult

model_option = click.option(
    "--model", metavar="NAME|PATH", help="A spaCy model, in place of the English one."
)


@click.command()
@click.argument("subset", required=False)
@model_option
@click.option("--workers", type=click.IntRange(min=1), metavar="N", help="Use N cores. [default: all]")
@scheduler_option
@with_session
def analyze(session: Session, subset: str | None, **options: Any) -> None:
    """Add sentences, mentions, frames, ellipses and relations.

    It reads only what it has not read before, so it can be stopped and run again.

    \b
      askback analyze
      askback analyze 'year:2020..'
    """
    session.show(session.corpus.analyze(session.subset(subset), **options), render)


def render(result: AnalyzeResult) -> str:
    if not result.documents:
        return "There is no document to analyse."
    if not result.analysed:
        return f"Nothing to do: {counted(result.documents, 'document')} already analysed."
    found = [
        counted(result.sentences, "sentence"),
        counted(result.mentions, "mention"),
        counted(result.frames, "frame"),
        counted(result.ellipses, "elliptical phrase"),
        counted(result.relations, "relation"),
    ]
    earlier = result.documents - result.analysed
    before = f" Analysed before: {earlier:,}." if earlier else ""
    return f"Analysed {counted(result.analysed, 'document')}: {', '.join(found)}.{before}"
