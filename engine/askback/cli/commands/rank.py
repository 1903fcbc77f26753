from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from askback.cli.output import table
from askback.cli.queries import hit_text
from askback.cli.session import Session, with_session

if TYPE_CHECKING:
    from askback.problems.rank.results import RankedHit, Ranking

MODEL_HELP = (
    "default, bm25, tfidf, tf, jm, dirichlet, absolute, si or neural; also as in bm25:k1=1.2+feedback."
)

within_option = click.option("--within", metavar="SUBSET", help="Rank only these documents.")
encoder_option = click.option(
    "--encoder", metavar="NAME|PATH", help="The embedding model of --model neural, from Hugging Face."
)


@click.command()
@click.argument("words", nargs=-1, metavar="TEXT")
@click.option("--model", metavar="NAME", help=MODEL_HELP)
@click.option(
    "--limit", type=click.IntRange(min=0), default=10, show_default=True, metavar="N", help="Show N hits."
)
@within_option
@click.option("--sentences", is_flag=True, help="Rank sentences, not documents.")
@click.option(
    "--expand",
    multiple=True,
    metavar="feedback|vocabulary",
    help="Add terms from the best documents, or synonyms from the vocabulary.",
)
@click.option("--feedback", metavar="SUBSET", help="Learn from these relevant documents.")
@click.option("--keywords", is_flag=True, help="Show each document's keywords.")
@click.option("--explain", is_flag=True, help="Show the terms that were used, with their weights.")
@encoder_option
@with_session
def rank(
    session: Session, words: tuple[str, ...], expand: tuple[str, ...], explain: bool, **options: Any
) -> None:
    """Find the documents that best fit a text, which needs no operators.

    \b
      askback rank 'how do biofilms resist antibiotics'
      askback rank 'heart attack' --model bm25 --expand vocabulary --within year:2015..
      askback rank 'side effects' --sentences --within @included
    """
    if not words and options["feedback"] is None:
        raise click.UsageError("give a text to rank by")
    for name in ("within", "feedback"):
        options[name] = session.subset(options[name])
    ranking = session.corpus.rank(" ".join(words), expand=",".join(expand) or None, **options)
    parts = [_terms(ranking)] if explain and ranking.terms else []
    nothing = ["No document has any of these words."] if options["limit"] else []
    session.show(ranking, lambda _: "\n\n".join(parts + (list(map(_hit, ranking.hits)) or nothing)))


def _hit(hit: RankedHit) -> str:
    keywords = [click.style(f"    keywords: {', '.join(hit.keywords)}", dim=True)] if hit.keywords else []
    return "\n".join([hit_text(hit.excerpts(), f"{hit.score:.3f}"), *keywords])


def _terms(ranking: Ranking) -> str:
    rows = [
        (term.word, f"{term.weight:.3f}", term.source, " ".join(f"{share:.2f}" for share in term.shape))
        for term in ranking.terms
    ]
    shaped = any(term.shape for term in ranking.terms)
    return table(rows, "<><<", ("term", "weight", "from", "shape, by distance" if shaped else ""))
