from __future__ import annotations

from collections.abc import Mapping, Sequence

import click

from askback.cli.output import one_line, table
from askback.cli.queries import query_text
from askback.cli.session import Session, with_session
from askback.errors import UsageError
from askback.problems.wording import counted


@click.command()
@click.argument("statement", metavar="STATEMENT")
@click.option("--write", is_flag=True, help="Allow changes. After changing documents, run: db check.")
@with_session
def cypher(session: Session, statement: str, write: bool) -> None:
    """Run Cypher on the corpus's database, read-only by default.

    With - as STATEMENT, it is read from standard input. Long values are cut; --json has them whole.

    \b
      askback cypher 'MATCH (d:Document) RETURN d.year AS year, count(*) AS papers ORDER BY year'
    """
    server = session.corpus.store.connection.server
    if server and not write and not server.exists():
        raise UsageError(
            f"there is no database in {server.folder}", "run askback load FILE, or name one with --db"
        )
    session.show(session.corpus.cypher(query_text((statement,), None), write=write), render)


def render(rows: Sequence[Mapping[str, object]]) -> str:
    if not rows:
        return "No rows."
    cells = [[_cell(value) for value in row.values()] for row in rows]
    alignment = "".join(">" if type(value) in (int, float) else "<" for value in rows[0].values())
    return f"{table(cells, alignment, list(rows[0]))}\n{counted(len(rows), 'row')}."


def _cell(value: object) -> str:
    if isinstance(value, dict):  # a node, whose tokens would crowd out the rest
        shown = sorted((key for key in value if not key.startswith("_")), key=lambda key: key != "id")
        value = {key: value[key] for key in shown}
    return one_line("null" if value is None else str(value))
