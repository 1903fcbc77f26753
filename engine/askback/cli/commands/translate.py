from pathlib import Path

import click

from askback.cli.queries import DIALECTS, query_argument, query_text
from askback.cli.session import Session, with_session


@click.command()
@query_argument
@click.option(
    "--from",
    "from_",
    type=click.Choice(DIALECTS, case_sensitive=False),
    default="askback",
    show_default=True,
    help="The language of the query.",
)
@click.option(
    "--to",
    type=click.Choice([*DIALECTS, "lucene", "cypher"], case_sensitive=False),
    help="The language to write. [default: pubmed, or askback with --from]",
)
@with_session
def translate(
    session: Session, words: tuple[str, ...], file: Path | None, from_: str, to: str | None
) -> None:
    """Write a query for PubMed, Ovid, Lucene or Neo4j, or read one.

    What cannot be carried over exactly is named. No corpus is needed; one that is there tells which
    inflections to spell out.

    \b
      askback translate 'mouse AND title:infection' --to pubmed
      askback translate --file strategy.txt --from ovid --to pubmed
    """
    to = to or ("pubmed" if from_ == "askback" else "askback")
    session.show(session.corpus.translate(query_text(words, file), from_, to, earlier=session.earlier), str)
