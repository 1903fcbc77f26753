from __future__ import annotations

from typing import TYPE_CHECKING

import click

from askback.cli.commands.analyze import model_option
from askback.cli.output import one_line, table
from askback.cli.session import Session, with_session

if TYPE_CHECKING:
    from askback.problems.frames import Frames


@click.command()
@click.argument("words", nargs=-1, metavar="[TEXT|FRAME]")
@click.option("--subset", metavar="SUBSET", help="Count in these documents only.")
@click.option(
    "--limit", type=click.IntRange(min=1), metavar="N", help="Show N frames. [default: 20 of a corpus]"
)
@model_option
@with_session
def frames(
    session: Session, words: tuple[str, ...], subset: str | None, limit: int | None, model: str | None
) -> None:
    """Show the head/modifier frames of a text or of documents.

    \b
      askback frames 'The air was polluted by factories'
      askback frames '[pollution, ?]'
      askback frames --subset @included
    """
    text = " ".join(words) if words else None
    if subset is None and text and text.startswith("@") and " " not in text:
        text, subset = None, text
    result = session.corpus.frames(text, subset=session.subset(subset), limit=limit, model=model)
    of_text = text is not None and not text.lstrip().startswith("[")
    session.show(result, _of_text if of_text else _of_documents)


def _of_text(result: Frames) -> str:
    if not result.frames:
        return "The text has no frame: no word of it modifies another."
    flat = "\n".join(f"[{use.head}, {use.modifier}]" for use in result.frames)
    nested = "\n".join(result.nested)
    return flat if nested == flat else f"{flat}\n\n{click.style('nested', dim=True)}\n{nested}"


def _of_documents(result: Frames) -> str:
    rows = [
        (f"[{use.head}, {use.modifier}]", use.sentences, use.documents, one_line(use.example, 70))
        for use in result.frames
    ]
    return (
        table(rows, "<>><", ("frame", "sentences", "documents", "example")) if rows else "No frame was found."
    )
