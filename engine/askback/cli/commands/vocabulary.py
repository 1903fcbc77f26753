from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from askback.cli.commands.load import account
from askback.cli.session import Session, with_session

if TYPE_CHECKING:
    from askback.problems.load.vocabulary import VocabularyResult


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--replace", is_flag=True, help="Take over ids that another vocabulary uses.")
@with_session
def vocabulary(session: Session, file: Path, replace: bool) -> None:
    """Add MeSH or another vocabulary, and find its names.

    FILE is MeSH (XML or JSON Lines), OBO, SKOS, a table of names and synonyms, or a word list
    with a column for each language.
    """
    session.show(session.corpus.vocabulary(file, replace=replace), render)


def render(result: VocabularyResult) -> str:
    counts = {
        "new": result.new,
        "updated": result.updated,
        "unchanged": result.read - result.new - result.updated - len(result.skipped),
        "skipped": len(result.skipped),
        "earlier ones removed": result.removed,
    }
    between = f"\nIt translates between {', '.join(result.languages)}." if result.languages else ""
    return account(result.read, "concepts", counts, result.skipped) + between
