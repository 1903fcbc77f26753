from __future__ import annotations

import sys
import textwrap
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from askback.cli.output import announce_report, one_line, table
from askback.cli.session import Session, common_options, replace_option, report_option, with_session
from askback.problems.wording import counted, listed

if TYPE_CHECKING:
    from askback.problems.pubmed.results import Fetched, SearchStrategy, Unresolved

UNRESOLVED_SHOWN = 50


def service_options(command: Callable[..., Any]) -> Callable[..., Any]:
    email = click.option("--email", metavar="ADDRESS", help="Where NCBI can reach you. [default: NCBI_EMAIL]")
    url = click.option(
        "--url", metavar="URL", help="The E-utilities. [default: ASKBACK_EUTILS_URL, or NCBI's]"
    )
    return email(url(with_session(command)))


@click.group()
@common_options
def pubmed() -> None:
    """Fetch papers from PubMed, or build a PubMed search from known ones.

    Only these commands send anything to PubMed. With a key in NCBI_API_KEY they may ask three times as fast.
    """


@pubmed.command()
@click.argument("papers", nargs=-1, metavar="IDS|FILE|QUERY")
@click.option("--query", metavar="QUERY", help="A PubMed query, even if it looks like an id or a file.")
@click.option("--limit", type=int, metavar="N", help="Fetch only the newest N hits, or the first N ids.")
@click.option("--yes", "-y", is_flag=True, help="Fetch more than 10,000 records without asking.")
@click.option("--set", metavar="NAME", help="Also save the papers as a set.")
@click.option("--refresh", is_flag=True, help="Fetch again what was fetched before.")
@replace_option
@service_options
def fetch(session: Session, papers: tuple[str, ...], query: str | None, yes: bool, **options: Any) -> None:
    """Load papers into the corpus. Run it again to go on where it stopped.

    \b
      askback pubmed fetch 31452104 10.1038/nature14539
      askback pubmed fetch included.txt --set included
      askback pubmed fetch 'asthma[mh] AND 2020:2024[dp]' --limit 5000
    """
    if bool(papers) == (query is not None):
        raise click.UsageError("give ids, a file or a query")
    given = _files_and_texts(session, papers)
    from askback.problems.pubmed.references import are_ids

    texts = [item for item in given if isinstance(item, str) and not are_ids(item) and item[:1] != "@"]
    if texts and len(given) > 1:
        raise click.UsageError(f"{texts[0]!r} is no PMID, DOI or file; put a query in quotes")
    source = texts[0] if texts else given or query
    session.show(session.corpus.pubmed.fetch(source, yes=yes or _ask, **options), render_fetched)


@pubmed.command()
@click.argument("papers", nargs=-1, required=True, metavar="IDS|FILE")
@click.option("--recall", type=float, metavar="R", help="The share of new papers to find. [default: 0.95]")
@click.option("--hits", type=int, metavar="N", help="Above so many, try a lower recall. [default: 20,000]")
@click.option("--terms", type=int, metavar="N", help="Choose at most so many terms. [default: 40]")
@click.option("--ban", metavar="TERM", multiple=True, help="Do not choose this term. Repeatable.")
@click.option("--background", type=int, metavar="N", help="Random records to fetch. [default: 10,000]")
@report_option
@replace_option
@service_options
def strategy(session: Session, papers: tuple[str, ...], **options: Any) -> None:
    """Build a PubMed search from papers that you know.

    Name them by PMID, DOI or title, or give a list, an export or an @set. They are loaded into the corpus,
    with a background of related and random records.

    \b
      askback pubmed strategy known.txt
      askback pubmed strategy included.ris --recall 0.9
    """
    given = _files_and_texts(session, papers)
    session.show(session.corpus.pubmed.strategy(given, **options), render_strategy)
    announce_report(options["report"])


def _files_and_texts(session: Session, arguments: Sequence[str]) -> list[str | Path]:
    session.corpus  # noqa: B018 - imports the driver the quick way
    from askback.problems.pubmed.references import are_ids

    # A DOI may end like a file's name, and # in a PubMed query is not one of the shell's searches.
    return [
        text if are_ids(text) or ("#" in text and not Path(text).is_file()) else session.subset(text)
        for text in arguments
    ]


def _ask(count: int) -> bool:
    return bool(sys.stdin and sys.stdin.isatty()) and click.confirm(f"Fetch {count:,} records?", err=True)


def render_fetched(result: Fetched) -> str:
    lines = []
    if result.translation is not None:
        lines.append(f"PubMed read the query as: {result.translation}")
        lines.append(f"It had {counted(result.count, 'hit')} on {result.date}.")
    earlier = f"; {result.present:,} had been fetched before" if result.present else ""
    lines.append(f"Fetched {counted(result.fetched, 'record')}{earlier}.")
    return "\n".join([*lines, *_unresolved(result.unresolved)])


def render_strategy(result: SearchStrategy) -> str:
    rows = [(f"#{line.number}", line.count, line.known, line.text) for line in result.lines]
    others = [(f"--recall {other.aim}", f"{other.recall:.0%}", other.count) for other in result.alternatives]
    missed = f" It misses PMID {listed(result.missed, 50)}." if result.missed else ""
    remarks = (
        f"PubMed finds {result.found:,} of the {len(result.known):,} known papers with it. The search was built "
        f"from them, so that figure flatters.{missed} The other {result.unjudged:,} hits are unjudged: any of "
        f"them may be relevant. The background was {result.related:,} related and {result.random:,} random records."
    )
    sections = [
        click.style(_headline(result), bold=True),
        f"PubMed, searched on {result.date}\n" + table(rows, "<>><", ["", "hits", "known", "search"]),
        textwrap.fill(remarks, 100),
        table(others, "<>>", ["other searches", "expected recall", "hits"]) if others else "",
        "\n".join(_unresolved(result.unresolved)),
        click.style("As one search\n", dim=True) + result.text if len(rows) > 1 else "",
        click.style("As PubMed read it\n", dim=True) + result.translation,
    ]
    return "\n\n".join(filter(None, sections))


def _headline(result: SearchStrategy) -> str:
    if result.recall is None or result.recall_interval is None:
        return "The papers are too alike to tell what the search will find of new ones."
    low, high = result.recall_interval
    return f"Expected recall on new papers: {result.recall:.0%} (95% interval {low:.0%}–{high:.0%}, cross-validated)"


def _unresolved(unresolved: Sequence[Unresolved]) -> list[str]:
    lines = [f"  {one_line(each.given, 80)}: {each.reason}" for each in unresolved[:UNRESOLVED_SHOWN]]
    if len(unresolved) > UNRESOLVED_SHOWN:
        lines.append(f"  and {len(unresolved) - UNRESOLVED_SHOWN:,} more; --json lists all")
    return [f"Not found in PubMed, and left out ({len(unresolved):,}):", *lines] if lines else []
