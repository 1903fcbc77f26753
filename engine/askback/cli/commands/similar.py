from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from askback.cli.commands.rank import within_option
from askback.cli.output import table
from askback.cli.queries import hit_text
from askback.cli.session import Session, replace_option, with_session
from askback.problems.wording import counted

if TYPE_CHECKING:
    from askback.problems.rank.results import RankedHit
    from askback.problems.similar.results import Similar

_SHOWN_OF_SAVED = 10


@click.command()
@click.argument("subset", required=False)
@click.option("--yes", metavar="SUBSET", help="More documents that are wanted.")
@click.option("--no", metavar="SUBSET", help="Documents that are not wanted.")
@within_option
@click.option("--limit", type=click.IntRange(min=0), metavar="N", help="Find N documents.  [default: 10]")
@click.option("--all", "everything", is_flag=True, help="Rank all documents.")
@click.option("--explain", is_flag=True, help="Show the terms that drive the ranking, and each hit's own.")
@click.option("--save", metavar="NAME", help="Keep the hits as a ranked set.")
@replace_option
@click.option("--link", is_flag=True, help="Store SIMILAR links from each example to its N nearest.")
@click.option("--review", metavar="NAME", help="Screen one by one. Marks are kept as @NAME-yes and @NAME-no.")
@click.option("--thorough", is_flag=True, help="In a large corpus, compare all documents, not a shortlist.")
@click.option(
    "--neural", is_flag=True, help="Compare embeddings too, across languages. Needs the neural extra."
)
@click.option("--encoder", metavar="NAME|PATH", help="The embedding model of --neural, from Hugging Face.")
@with_session
def similar(
    session: Session, limit: int | None, everything: bool, explain: bool, review: str | None, **options: Any
) -> None:
    """Find the documents that are most like some examples.

    \b
      askback similar id:17
      askback similar @included --no @excluded --limit 100 --save candidates
      askback similar seeds.ris --within @found --review statins
      askback similar --review statins
    """
    if everything and limit is not None:
        raise click.UsageError("give --limit or --all, not both")
    if review is None and options["subset"] is None and options["yes"] is None:
        raise click.UsageError("give a SUBSET of examples, or --review NAME to go on with a review")
    if review is not None and (options.pop("save") or options.pop("link") or everything or limit is not None):
        raise click.UsageError(
            "--review shows one document at a time: leave out --save, --link, --limit and --all"
        )
    for name in ("subset", "yes", "no", "within"):
        options[name] = session.subset(options[name])
    if review is not None:
        from askback.cli.screening import screen

        screen(session, session.corpus.review(review, **options))
        return
    found = session.corpus.similar(limit=None if everything else 10 if limit is None else limit, **options)
    session.show(found, lambda _: render(found, explain))


def render(found: Similar, explain: bool = False) -> str:
    hits = found.hits[:_SHOWN_OF_SAVED] if found.saved or found.links is not None else found.hits
    parts = [_terms(found)] if explain and found.terms else []
    parts += [_hit(hit, explain) for hit in hits]
    if found.saved:
        parts.append(f"Saved {counted(len(found.hits), 'document')} as @{found.saved}.")
    if found.links is not None:
        parts.append(f"Stored {counted(found.links, 'SIMILAR link')}.")
    elif not found.unmarked:
        parts.append("No other document is left to rank.")
    return "\n\n".join(parts)


def _hit(hit: RankedHit, explain: bool) -> str:
    reasons = (
        [click.style(f"    for: {', '.join(hit.keywords)}", dim=True)] if explain and hit.keywords else []
    )
    return "\n".join([hit_text(hit.excerpts(), f"{hit.score:.3f}"), *reasons])


def _terms(found: Similar) -> str:
    return table([(term.word, f"{term.weight:+.3f}") for term in found.terms], "<>", ("term", "weight"))
