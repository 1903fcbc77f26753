from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from askback.cli.commands.sets import saved
from askback.cli.output import echo
from askback.cli.queries import dialect_option, hit_text, query_argument, query_text
from askback.cli.session import Session, replace_option, with_session
from askback.problems.wording import counted

if TYPE_CHECKING:
    from askback.problems.search import SearchResult

PAGE = 10


@click.command()
@query_argument
@click.option("--count", is_flag=True, help="Print only the number of hits.")
@click.option(
    "--limit", type=click.IntRange(min=0), metavar="N", help=f"Show N hits. [default: {PAGE}; in JSON, all]"
)
@click.option("--save", metavar="NAME", help="Keep all hits as the set @NAME.")
@replace_option
@click.option("--cypher", is_flag=True, help="Print only the Cypher, to paste into cypher-shell.")
@dialect_option
@with_session
def search(
    session: Session,
    words: tuple[str, ...],
    file: Path | None,
    count: bool,
    limit: int | None,
    save: str | None,
    replace: bool,
    cypher: bool,
    dialect: str | None,
) -> None:
    """Find the documents that match a query.

    \b
      askback search 'insulin AND (mice OR rats) AND NOT title:review'
      askback search '"heart attack*" year:2015..' --save recent
      askback search --file strategy.txt --dialect ovid --count
    """
    if count or (cypher and not session.json):
        limit = 0
    elif limit is None and not session.json:
        limit = PAGE
    found = session.corpus.search(
        query_text(words, file), dialect, limit, save=save, replace=replace, earlier=session.earlier
    )
    if cypher or count:
        session.show(found, lambda _: found.cypher if cypher else str(found.count))
    else:
        session.show(found, lambda _: listing(session, found, found.ids) + _summary(found))
    if save is not None:
        echo(saved(save, found.count), err=True)


def listing(session: Session, found: SearchResult, ids: Sequence[str]) -> str:
    from askback.problems.snippets import hits

    return "".join(
        f"{hit_text(hit)}\n\n" for hit in hits(session.corpus.store, found.query, ids, found.texts_of(ids))
    )


def _summary(found: SearchResult) -> str:
    if not found.count:
        return "No document matches. `askback explain` tells which clause is the cause."
    more = found.count - len(found.ids)
    total = counted(found.count, "document")
    return f"{total}; {more:,} more not shown (--limit N)." if more and found.ids else f"{total}."
