from pathlib import Path

import click

from askback.cli.commands.describe import render
from askback.cli.output import echo
from askback.cli.session import Session, with_session

CORPUS = Path(__file__).parents[1] / "demo.csv"
NAMESPACE = "Demo"
SUBSET = "picked:true"


@click.command()
@with_session
def demo(session: Session) -> None:
    """Load a small corpus and describe a part of it.

    The corpus goes into the namespace Demo, apart from your own documents.
    """
    session = session.at(session.namespace or NAMESPACE)
    loaded = session.corpus.load(CORPUS)
    echo(
        f"The demo has {loaded.read} made-up abstracts, and a reviewer has picked some of them.\n"
        f"What was she looking for?\n\n$ askback describe {SUBSET}\n",
        err=session.json,
    )
    session.show(session.corpus.describe(SUBSET), lambda description: render(description, session.corpus))
    command = f"askback --namespace {session.namespace}"
    echo(
        "\nTry next:\n"
        f"  {command} search 'coffee AND NOT sleep'\n"
        f"  {command} describe --by topic\n"
        f"  {command} shell\n"
        "  askback load YOUR-FILE",
        err=session.json,
    )
