from __future__ import annotations

import sys

import click

from askback.cli.output import echo, print_notes
from askback.cli.session import Session, with_session
from askback.errors import UsageError


@click.command()
@click.argument("subset")
@click.option("--yes", "-y", is_flag=True, help="Do not ask.")
@with_session
def remove(session: Session, subset: str, yes: bool) -> None:
    """Take documents out, with all that was derived from them.

    \b
      askback remove 'year:..1989'
      askback remove retracted.txt --yes
    """
    given = session.subset(subset)
    from askback.problems.subsets import select
    from askback.problems.wording import counted

    store = session.corpus.store
    chosen, _ = store.readers.run(lambda: select(store, given))
    print_notes(chosen.notes)
    if chosen.ids and not yes:
        share = f"{len(chosen.ids):,} of {counted(store.value('documents.count'), 'document')}"
        if not sys.stdin or not sys.stdin.isatty():
            raise UsageError(
                f"this would remove {share}, and there is no terminal to ask on; nothing was removed",
                "pass --yes",
            )
        if not click.confirm(f"Remove {share}?", err=True):
            echo("Nothing was removed.", err=True)
            raise click.exceptions.Exit(1)
    removed = session.corpus.remove(chosen)
    session.show({"removed": removed}, lambda _: f"Removed {counted(removed, 'document')}.")
