from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from askback.cli.session import Session, replace_option, with_session

if TYPE_CHECKING:
    from askback.problems.export import Exported


@click.command()
@click.argument("subset")
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--format",
    metavar="F",
    help="ris, csv, tsv, xlsx, jsonl, ids, pmids, dois or graphml. [default: by FILE's ending]",
)
@replace_option
@with_session
def export(session: Session, subset: str, file: Path, format: str | None, replace: bool) -> None:
    """Write documents, their ids or their graph to a file.

    \b
      askback export @included included.ris
      askback export 'insulin AND mice' hits.xlsx
      askback export @included graph.graphml
    """
    session.show(session.corpus.export(session.subset(subset), file, format=format, replace=replace), render)


def render(result: Exported) -> str:
    from askback.problems.wording import counted

    return f"Wrote {counted(result.count, 'document')} to {result.file}, as {result.format}."
