from pathlib import Path

import click

from askback.cli.queries import dialect_option, query_argument, query_text
from askback.cli.session import Session, with_session


@click.command()
@query_argument
@click.option("--cnf", is_flag=True, help="Write it as an AND of ORs.")
@click.option("--dnf", is_flag=True, help="Write it as an OR of ANDs.")
@dialect_option
@with_session
def simplify(
    session: Session, words: tuple[str, ...], file: Path | None, cnf: bool, dnf: bool, dialect: str | None
) -> None:
    """Shorten a query without changing its hits in any corpus.

    \b
      askback simplify '(insulin AND mice) OR (insulin AND rats)'
    """
    if cnf and dnf:
        raise click.UsageError("give --cnf or --dnf, not both")
    form = "cnf" if cnf else "dnf" if dnf else None
    simplified = session.corpus.simplify(query_text(words, file), form, dialect, earlier=session.earlier)
    session.show(simplified, lambda result: str(result.query))
