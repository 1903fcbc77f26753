from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from askback.cli.commands.sets import reference
from askback.cli.output import one_line, table
from askback.cli.session import Session, common_options, replace_option, with_session
from askback.problems.wording import listed

if TYPE_CHECKING:
    from askback.problems.routing.results import Match, Route

MATCHES_SHOWN = 20


@click.group(invoke_without_command=True)
@common_options
@click.pass_context
def routes(context: click.Context) -> None:
    """The queries and profiles that each load applies to its new documents.

    Every saved query and profile is one, and only reports. Add your own to collect the matches in a set.
    """
    if context.invoked_subcommand is None:
        context.invoke(list_routes)


@routes.command("list")
@with_session
def list_routes(session: Session) -> None:
    """Show each route."""
    session.show(session.corpus.routes(), _routes_table)


@routes.command()
@click.argument("name")
@click.argument("query", required=False)
@click.option("--profile", metavar="NAME", help="Apply this profile, in place of a query.")
@click.option("--class", "label", metavar="CLASS", help="Only this class of the profile.")
@click.option(
    "--confidence", type=float, help="The least confidence of a match. [default: the profile decides]"
)
@click.option("--into", metavar="SET", help="Add the matches to this set; for all classes, to SET-CLASS.")
@replace_option
@with_session
def add(session: Session, name: str, query: str | None, **options: Any) -> None:
    """Watch the documents of later loads.

    \b
      askback routes add sleep 'insomnia OR "deep sleep"' --into inbox
      askback routes add urgent --profile triage --class urgent --confidence 0.9
    """
    route = session.corpus.add_route(name, session.query(query), **options)
    session.show(route, lambda _: f"Each load now applies {name}: {_rule(route)}")


@routes.command()
@click.argument("names", nargs=-1, required=True, metavar="NAME...")
@with_session
def remove(session: Session, names: tuple[str, ...]) -> None:
    """Stop applying routes. Their sets and profiles stay."""
    for name in names:
        session.corpus.remove_route(name)
    session.show({"removed": names}, lambda _: f"Loads no longer apply {listed(names)}.")


@routes.command("try")
@click.argument("subset", metavar="SUBSET")
@with_session
def try_routes(session: Session, subset: str) -> None:
    """Show what the routes find among stored documents, and write nothing."""
    routed = session.corpus.try_routes(session.subset(subset))
    session.show(routed, lambda _: matches_table(routed.matches) or "No route matches any of them.")


def matches_table(matches: Sequence[Match]) -> str:
    rows = [
        (
            f"{each.route}: {each.label}" if each.label else each.route,
            len(each.ids),
            listed(each.ids, 5)
            + (f" ({len(each.unsure):,} unsure)" if each.unsure else "")
            + (f"; added to {reference(each.into)}" if each.into else ""),
        )
        for each in matches[:MATCHES_SHOWN]
    ]
    rest = f"\nand {len(matches) - MATCHES_SHOWN:,} more; --json lists all" if matches[MATCHES_SHOWN:] else ""
    return table(rows, "<><", ("route", "matches", "ids")) + rest if rows else ""


def _rule(route: Route) -> str:
    if route.query:
        return one_line(route.query, 70)
    least = "" if route.confidence is None else f", from {route.confidence:g} on"
    return f"the profile {route.profile}{f', class {route.label}' if route.label else ''}{least}"


def _routes_table(found: Sequence[Route]) -> str:
    if not found:
        return "There are no routes. Add one: askback routes add NAME QUERY"
    rows = [(each.name, _rule(each), reference(each.into) if each.into else "") for each in found]
    return table(rows, "<<<", ("route", "applies", "into"))
