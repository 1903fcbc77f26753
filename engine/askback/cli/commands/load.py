from __future__ import annotations

import glob
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from askback.cli.commands.routes import matches_table
from askback.cli.session import Session, scheduler_option, with_session

if TYPE_CHECKING:
    from askback.problems.load.result import LoadResult
    from askback.records import Skipped

SKIPPED_SHOWN = 10


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path), metavar="FILE|DIR...")
@click.option("--set", metavar="NAME", help="Also save the loaded documents as a set.")
@click.option("--id", metavar="COLUMN", help="The column that holds the ids.")
@click.option("--title", metavar="COLUMN", help="The column that holds the titles.")
@click.option("--text", metavar="COLUMN", help="The column that holds the texts.")
@click.option("--cypher", metavar="STATEMENT", help="Index what a statement returns from this database.")
@click.option("--prefix", default="", help="Put this before each id, to keep these documents apart.")
@click.option("--replace", is_flag=True, help="Let these documents, and the set, overwrite others.")
@scheduler_option
@with_session
def load(session: Session, paths: tuple[Path, ...], **options: Any) -> None:
    """Add documents, or bring them up to date.

    \b
      askback load pubmed.nbib scopus.ris
      askback load tickets.csv --id key --text body --set tickets
    """
    if bool(paths) == bool(options["cypher"]):
        raise click.UsageError("name files or folders to load, or else give --cypher")
    files = [file for path in paths for file in _matching(path)]
    session.show(session.corpus.load(files or None, **options), render)


def _matching(path: Path) -> list[Path]:
    """`*.ris` stands for files, also in askback's shell and in those of Windows, which leave it as it is."""
    return ([] if path.exists() else [*map(Path, sorted(glob.glob(str(path))))]) or [path]


def render(result: LoadResult) -> str:
    counts = {
        "new": result.new,
        "updated": result.updated,
        "merged as duplicates": result.merged,
        "unchanged": result.unchanged,
        "deleted": result.deleted,
        "skipped": len(result.skipped),
        "earlier ones removed": result.dropped,
    }
    parts = [account(result.read, "records", counts, result.skipped), matches_table(result.matches)]
    return "\n".join(filter(None, parts))


def account(read: int, noun: str, counts: dict[str, int], skipped: Sequence[Skipped]) -> str:
    outcomes = ", ".join(f"{count:,} {outcome}" for outcome, count in counts.items() if count)
    lines = [f"Read {read:,} {noun if read != 1 else noun[:-1]}{': ' if outcomes else ''}{outcomes}."]
    for item in skipped[:SKIPPED_SHOWN]:
        lines.append(f"  skipped {item.file}{f', line {item.line}' if item.line else ''}: {item.reason}")
    if len(skipped) > SKIPPED_SHOWN:
        lines.append(f"  and {len(skipped) - SKIPPED_SHOWN:,} more; --json lists all")
    return "\n".join(lines)
