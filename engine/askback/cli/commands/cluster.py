from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from askback.cli.output import table
from askback.cli.session import Session, replace_option, with_session

if TYPE_CHECKING:
    from askback.problems.cluster.results import Clustering


@click.command()
@click.argument("subset", required=False)
@click.option("-k", "--k", type=int, metavar="N", help="Make N clusters. [default: as many as fit best]")
@click.option("--depth", default=1, metavar="N", help="Nest clusters N levels deep.")
@click.option("--exact", is_flag=True, help="Make each cluster precisely its query's hits.")
@click.option("--terms", default=5, show_default=True, metavar="N", help="The most terms of a label.")
@click.option("--no-not", is_flag=True, help="Keep NOT out of the labels.")
@click.option("--ban", multiple=True, metavar="TERM", help="Keep this term out of the labels.")
@click.option("--points", default=0, metavar="N", help="With --json, place N documents on a map.")
@click.option("--save", metavar="PREFIX", help="Name the sets PREFIX-1, PREFIX-2, … [default: cluster]")
@click.option("--no-save", is_flag=True, help="Save no sets.")
@replace_option
@with_session
def cluster(session: Session, subset: str | None, save: str | None, no_save: bool, **options: Any) -> None:
    """Group documents, label each group with a query, and save the groups as sets.

    \b
      askback cluster
      askback cluster @included -k 6 --depth 2
      askback cluster year:2020.. --exact --save recent
    """
    if no_save and save is not None:
        raise click.UsageError("give one of --save and --no-save")
    chosen = session.subset(subset)
    session.show(
        session.corpus.cluster(chosen, save=not no_save if save is None else save, **options), _table
    )


def _table(result: Clustering) -> str:
    from askback.problems.cluster.results import walk

    if not result.clusters:
        return "No cluster was found."
    top_dots, rows = result.clusters[0].name.count("."), []
    for each in walk(result.clusters):
        name = "  " * (each.name.count(".") - top_dots) + ("@" if result.saved else "") + each.name
        rows.append((name, each.size, f"{each.f1:.2f}", each.query or "(none fits)", ", ".join(each.words)))
    header, *lines = table([row[:4] for row in rows], "<>><", ("cluster", "documents", "F1", "query")).split(
        "\n"
    )
    margin = " " * click.unstyle(header).index("query")
    described = (
        f"{line}\n{margin}{click.style(row[4], dim=True)}" if row[4] else line
        for line, row in zip(lines, rows, strict=True)
    )
    return "\n".join([header, *described])
