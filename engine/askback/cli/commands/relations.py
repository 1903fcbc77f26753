from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from askback.cli.commands.entities import more_rows, outcome, phase_options, score_table, subset_to_read
from askback.cli.output import one_line
from askback.cli.session import Session, with_session
from askback.problems.wording import counted, listed

if TYPE_CHECKING:
    from askback.problems.relations.results import Related, Relations


@click.command()
@phase_options
@click.option("--predicate", metavar="VERB", help="Only this relation, such as inhibit.")
@click.option("--entity", metavar="NAME|ID", help="Only relations with this entity on either side.")
@click.option(
    "--confidence", type=click.FloatRange(0, 1), default=0.0, metavar="C", help="Only those at least so sure."
)
@with_session
def relations(session: Session, subset: str | None, limit: int, **options: Any) -> None:
    """Show how entities are related, with the sentences that say so; learn relations from examples.

    \b
      askback relations 'metformin' --predicate inhibit
      askback relations --learn train.pubtator --evaluate dev.pubtator
      askback relations --learn train.pubtator --save
    """
    chosen = subset_to_read(session, subset, options)
    result = session.corpus.relations(chosen, **options)
    parts = [f"Learned {listed(result.learned)}." if result.learned else "", outcome(options)]
    if options["evaluate"]:
        parts.append(score_table(result.scores, "predicate"))
    elif chosen != []:
        parts += [*map(_related, result.relations[:limit]), _total(result, limit)]
    session.show(result, lambda _: "\n\n".join(filter(None, parts)))


def _related(related: Related) -> str:
    predicate = f"NOT {related.predicate}" if related.negated else related.predicate
    subject, object = (
        click.style(one_line(name, 50), bold=True) for name in (related.subject_name, related.object_name)
    )
    support = click.style(f"{related.confidence:.2f}, {counted(len(related.evidence), 'document')}", dim=True)
    best = related.evidence[0]
    return f"{subject} -{predicate}-> {object}  {support}\n  {best.document}: {one_line(min(best.sentences, key=len), 300)}"


def _total(result: Relations, limit: int) -> str:
    count = len(result.relations)
    return f"{counted(count, 'relation')} in {counted(result.documents, 'document')}{more_rows(count, limit)}"
