from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from askback.cli.output import table
from askback.cli.session import Session, common_options, with_session
from askback.problems.wording import counted

if TYPE_CHECKING:
    from askback.problems.classify.results import ClassTerms, ProfileInfo, WeightedTerm


@click.group(invoke_without_command=True)
@common_options
@click.pass_context
def profiles(context: click.Context) -> None:
    """List, read or delete the profiles that classify has saved."""
    if context.invoked_subcommand is None:
        context.invoke(list_profiles)


@profiles.command("list")
@with_session
def list_profiles(session: Session) -> None:
    """Show each profile, and how it was learned."""
    session.show(session.corpus.profiles(), _profiles_table)


@profiles.command()
@click.argument("name")
@click.option("--limit", default=8, show_default=True, help="Terms for each class, and as many against it.")
@with_session
def show(session: Session, name: str, limit: int) -> None:
    """Read a profile as weighted terms."""
    session.show(session.corpus.profile(name, limit), _terms)


@profiles.command()
@click.argument("name")
@with_session
def delete(session: Session, name: str) -> None:
    """Forget a profile, and the routes that apply it."""
    session.corpus.delete_profile(name)
    session.show({"deleted": name}, lambda _: f"Deleted the profile {name}.")


def _profiles_table(found: Sequence[ProfileInfo]) -> str:
    if not found:
        return "There are no profiles. Save one: askback classify --by FIELD --save NAME"
    rows = [
        (
            each.name,
            ",".join(each.by),
            each.classes,
            each.documents,
            each.method,
            ",".join(each.using),
            ",".join(each.languages),
        )
        for each in found
    ]
    return table(rows, "<<>><<<", ("profile", "by", "classes", "documents", "method", "using", "languages"))


def _terms(classes: Sequence[ClassTerms]) -> str:
    if not any(each.terms for each in classes):
        return "This profile has no terms: it weighs embeddings. Learn one --using words to read it."

    def weighted(terms: Sequence[WeightedTerm]) -> str:
        return ", ".join(f"{term.text} {term.weight:.2f}" for term in terms)

    return "\n".join(
        f"{click.style(each.name, bold=True)} ({counted(each.documents, 'document')})\n"
        f"  for      {weighted(each.terms)}\n  against  {weighted(each.against)}"
        for each in classes
    )
