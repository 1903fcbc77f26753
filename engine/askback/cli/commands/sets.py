from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from askback.cli.output import one_line, print_notes, table
from askback.cli.session import Session, common_options, replace_option, with_session
from askback.problems.wording import counted

if TYPE_CHECKING:
    from askback.problems.sets import SetInfo


def _without_at(_context: click.Context, _parameter: click.Parameter, name: str) -> str:
    return name.removeprefix("@")


name_argument = click.argument("name", callback=_without_at)


@click.group(invoke_without_command=True)
@common_options
@click.pass_context
def sets(context: click.Context) -> None:
    """List, save, rename or delete named sets of documents.

    In a query, @NAME stands for the documents of a set.
    """
    if context.invoked_subcommand is None:
        context.invoke(list_sets)


@sets.command("list")
@with_session
def list_sets(session: Session) -> None:
    """Show each set, its size, and the query that made it."""
    session.show(session.corpus.sets(), sets_table)


@sets.command()
@name_argument
@click.argument("subset", metavar="SUBSET")
@replace_option
@with_session
def save(session: Session, name: str, subset: str, replace: bool) -> None:
    """Keep a query's hits, or the documents that a file lists, as @NAME."""
    given = session.subset(subset)
    from askback.problems.subsets import select

    chosen = select(session.corpus.store, given)
    session.corpus.save_set(name, chosen, replace=replace)
    print_notes(chosen.notes)
    size = len(chosen.ids)
    session.show({"name": name, "size": size}, lambda _: saved(name, size))


@sets.command()
@name_argument
@click.argument("new", callback=_without_at)
@replace_option
@with_session
def rename(session: Session, name: str, new: str, replace: bool) -> None:
    """Give a set another name."""
    session.corpus.rename_set(name, new, replace=replace)
    session.show({"name": new}, lambda _: f"Renamed {reference(name)} to {reference(new)}.")


@sets.command()
@name_argument
@with_session
def delete(session: Session, name: str) -> None:
    """Forget a set. Its documents stay."""
    session.corpus.delete_set(name)
    session.show({"deleted": name}, lambda _: f"Deleted {reference(name)}. Its documents stay.")


def reference(name: str) -> str:
    """As a query spells it."""
    from askback_grammar.tree import SavedSet

    return str(SavedSet(name))


def saved(name: str, size: int) -> str:
    return f"Saved {counted(size, 'document')} as {reference(name)}."


def sets_table(found: Sequence[SetInfo]) -> str:
    if not found:
        return "There are no sets. Save one: askback search QUERY --save NAME"
    rows = [(reference(each.name), each.size, one_line(each.query or "", 70)) for each in found]
    return table(rows, "<><", ("set", "documents", "made by"))
