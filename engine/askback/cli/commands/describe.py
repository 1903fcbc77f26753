from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import click

from askback.cli.output import announce_report, one_line, table
from askback.cli.session import Session, replace_option, report_option, with_session

if TYPE_CHECKING:
    from askback.corpus import Corpus
    from askback.problems.describe.result import Description

DOCUMENTS_SHOWN = 3


@click.command()
@click.argument("subset", required=False)
@click.option("--by", metavar="FIELD", help="Label every value of a field, in place of one subset.")
@click.option("--within", metavar="SUBSET", help="Tell the subset from these documents only.")
@click.option(
    "--goal",
    type=click.Choice(["label", "search"], case_sensitive=False),
    default="label",
    help="label: few terms and the best F1 (the default). search: a recall, with the fewest hits.",
)
@click.option("--terms", type=int, metavar="N", help="At most so many terms. [default: 10; search: 40]")
@click.option("--recall", type=float, metavar="R", help="The share of new documents to find. [default: 0.95]")
@click.option(
    "--using", metavar="KINDS", help="Any of words,phrases,entities (the default),tags,fields,frames."
)
@click.option(
    "--method",
    type=click.Choice(["best", "cover", "tree"], case_sensitive=False),
    default="best",
    help="The optimiser (the default), a greedy set cover, or a minimum spanning tree.",
)
@click.option("--keep", metavar="TERM", multiple=True, help="The query must have this term. Repeatable.")
@click.option("--ban", metavar="TERM", multiple=True, help="The query may not use this term. Repeatable.")
@click.option("--no-not", is_flag=True, help="Use no NOT.")
@click.option("--allow-not", is_flag=True, help="Let a search use NOT.")
@click.option("--examples", is_flag=True, help="The subset is only examples; other documents are unjudged.")
@click.option("--from", "from_", metavar="QUERY", help="Improve this query, with the fewest edits.")
@click.option("--save", metavar="NAME", help="Keep the subset as a set, with its query and graph.")
@report_option
@replace_option
@with_session
def describe(session: Session, subset: str | None, within: str | None, **options: Any) -> None:
    """Find the short query that finds a subset.

    SUBSET is a query, an @set, or a file of ids or of documents.

    \b
      askback describe known.txt
      askback describe found.ris --within all.ris --goal search
      askback describe --by cluster --terms 3
    """
    options["from_"] = session.query(options["from_"])
    result = session.corpus.describe(session.subset(subset), within=session.subset(within), **options)
    if options["by"] is None:
        session.show(result, lambda description: render(description, session.corpus))
    else:
        session.show(result, lambda labels: render_labels(labels, options["by"]))
    announce_report(options["report"])


def render(description: Description, corpus: Corpus) -> str:
    others = "unjudged" if description.examples else "extra"
    sections = [
        click.style(str(description.query), bold=True),
        _figures(description),
        _contributions(description, others),
        _alternatives(description),
        _documents("Missed", description.missed, corpus),
        _documents(others.capitalize(), description.extra, corpus),
        click.style("Cypher\n", dim=True) + description.cypher,
    ]
    return "\n\n".join(section for section in sections if section)


def _figures(description: Description) -> str:
    names = ("precision", "recall", "f1")
    rows = [["on these documents", *(f"{getattr(description, name):.2f}" for name in names)]]
    if expected := description.expected:
        spans = (
            "{:.2f} ({:.2f}–{:.2f})".format(getattr(expected, name), *getattr(expected, f"{name}_interval"))
            for name in names
        )
        rows.append(["expected on new ones", *spans])
    return (
        f"Finds {description.found:,} of the subset's {description.size:,} documents, and "
        f"{len(description.extra):,} of the other {description.documents - description.size:,}. "
        f"Pairwise error {description.pairwise_error:.3f}.\n"
        + table(rows, "<<<<", ["", "precision", "recall", "F1"])
    )


def _contributions(description: Description, others: str) -> str:
    rows = [
        (one_line(added.term, 50), f"{added.found:+,.0f}", f"{added.extra:+,.0f}", f"{added.f1:+.3f}")
        for added in description.contributions
    ]
    return table(rows, "<>>>", ["what each term adds", "found", others, "F1"]) if len(rows) > 1 else ""


def _alternatives(description: Description) -> str:
    rows = [
        (
            len(other.terms),
            other.hits,
            f"{other.recall:.2f}",
            f"{other.f1:.2f}",
            "(the query above)" if other.query == description.query else one_line(str(other.query), 160),
        )
        for other in description.alternatives
    ]
    return table(rows, ">>>><", ["terms", "hits", "recall", "F1", "alternatives"]) if len(rows) > 1 else ""


def _documents(heading: str, ids: list[str], corpus: Corpus) -> str:
    if not ids:
        return ""
    shown = corpus.documents(ids[:DOCUMENTS_SHOWN])
    rows = [(one_line(document.id, 30), one_line(document.title or document.text, 85)) for document in shown]
    more = f"\n  and {len(ids) - len(shown):,} more; --json lists all" if len(ids) > len(shown) else ""
    return click.style(f"{heading}\n", dim=True) + table(rows, "<<", indent="  ") + more


def render_labels(labels: Mapping[Any, Description], field: str) -> str:
    rows = [
        (
            one_line(str(value), 40),
            label.size,
            f"{label.f1:.2f}",
            f"{label.expected.f1:.2f}" if label.expected else "",
            label.query,
        )
        for value, label in labels.items()
    ]
    return table(rows, "<>>><", [field, "size", "F1", "expected", "query"])
