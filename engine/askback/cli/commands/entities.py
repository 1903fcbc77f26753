from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from askback.cli.output import one_line, table
from askback.cli.session import Session, replace_option, with_session
from askback.problems.wording import counted, listed

if TYPE_CHECKING:
    from askback.problems.entities.gold import Score
    from askback.problems.entities.results import Entities, Learned

PAGE = 20


def phase_options(function: Callable[..., Any]) -> Callable[..., Any]:
    """What `entities` and `relations` share."""
    gold: dict[str, Any] = {"type": click.Path(path_type=Path), "metavar": "GOLD"}
    for option in (
        click.option(
            "--limit",
            type=click.IntRange(min=0),
            default=PAGE,
            metavar="N",
            help=f"Show N rows. [default: {PAGE}; in JSON, all]",
        ),
        click.option("--model", metavar="NAME", help="The spaCy model, where parsing is needed."),
        click.option("--forget", is_flag=True, help="Drop what was saved."),
        replace_option,
        click.option("--save", is_flag=True, help="Keep what was learned, for `analyze` and later calls."),
        click.option(
            "--evaluate", help="Score against a PubTator or BioC file, on its own documents.", **gold
        ),
        click.option("--learn", help="First learn from the annotations of a PubTator or BioC file.", **gold),
        click.argument("subset", required=False),
    ):
        function = option(function)
    return function


def subset_to_read(session: Session, subset: str | None, options: dict[str, Any]) -> Any:
    """Saving or forgetting reads no documents, unless some are named."""
    if subset is not None:
        return session.subset(subset)
    return [] if (options["save"] or options["forget"]) and not options["evaluate"] else None


def score_table(scores: Sequence[Score], name: str) -> str:
    rows = [
        (
            s.name,
            s.measure,
            f"{s.precision:.3f}",
            f"{s.recall:.3f}",
            f"{s.f1:.3f}",
            s.correct,
            s.found,
            s.gold,
        )
        for s in scores
    ]
    return table(rows, "<<>>>>>>", (name, "measure", "precision", "recall", "F1", "correct", "found", "gold"))


def outcome(options: dict[str, Any]) -> str:
    if options["save"]:
        return "Saved, for askback analyze and later calls."
    return "Nothing learned is kept now." if options["forget"] else ""


def more_rows(total: int, limit: int) -> str:
    return f"; {total - limit:,} more not shown (--limit N)." if total > limit else "."


@click.command()
@phase_options
@click.option("--mentions", is_flag=True, help="List each mention with its offsets, and not each entity.")
@click.option("--kind", metavar="KIND", help="Only entities of this kind, such as disease.")
@click.option(
    "--match",
    type=click.Choice(["exact", "token", "lemma", "stem", "fuzzy"]),
    help="The loosest way in which a name may match. [default: lemma]",
)
@click.option("--all-kinds", is_flag=True, help="After learning, keep the kinds that the gold does not mark.")
@click.option("--ellipses", is_flag=True, help='Parse, to find "B cells" in "B and T cells" too. Slower.')
@with_session
def entities(session: Session, subset: str | None, limit: int, mentions: bool, **options: Any) -> None:
    """Find named entities; learn them from gold annotations, or score against those.

    \b
      askback entities 'metformin AND mice' --kind disease
      askback entities --learn train.pubtator --evaluate dev.pubtator
      askback entities --learn train.pubtator --save
    """
    chosen = subset_to_read(session, subset, options)
    result = session.corpus.entities(chosen, **options)
    parts = [_learned(result.learned) if result.learned else "", outcome(options)]
    if result.scores:
        parts.append(score_table(result.scores, "kind"))
    if chosen != [] and (mentions or not result.scores):
        parts.append(_mentions(result, limit) if mentions else _entities(result, limit))
    session.show(result, lambda _: "\n\n".join(filter(None, parts)))


def _learned(learned: Learned) -> str:
    kinds = [f"{own} is {gold}" for own, gold in learned.kinds.items()]
    thresholds = [f"{kind} {least:.2f}" for kind, least in learned.thresholds.items()]
    rows = [
        ("kinds", listed(kinds)),
        ("synonyms", counted(len(learned.synonyms), "name")),
        ("blocked", one_line(listed(learned.blocked, 5), 90)),
        ("thresholds", listed(thresholds)),
        ("tagger", counted(learned.features, "feature") if learned.features else "none: too few mentions"),
    ]
    lines = table([(name, value or "none") for name, value in rows], "<<", indent="  ")
    return f"Learned from {counted(learned.documents, 'document')}:\n{lines}"


def _total(result: Entities) -> str:
    count = len(result.entities)
    return (
        f"{counted(len(result.mentions), 'mention')} of {count:,} {'entity' if count == 1 else 'entities'} "
        f"in {counted(result.documents, 'document')}"
    )


def _entities(result: Entities, limit: int) -> str:
    rows = [
        (one_line(e.name, 45), e.kind, one_line(e.entity, 30), e.documents, e.mentions)
        for e in result.entities[:limit]
    ]
    listing = table(rows, "<<<>>", ("entity", "kind", "id", "documents", "mentions")) + "\n\n" if rows else ""
    return listing + _total(result) + more_rows(len(result.entities), limit)


def _mentions(result: Entities, limit: int) -> str:
    rows = [
        (
            m.document,
            f"{m.start}-{m.end}",
            one_line(m.text, 32),
            one_line(m.name, 32),
            m.kind,
            f"{m.confidence:.2f}",
            m.match,
        )
        for m in result.mentions[:limit]
    ]
    header = ("document", "offsets", "text", "entity", "kind", "confidence", "match")
    listing = table(rows, "<><<<><", header) + "\n\n" if rows else ""
    return listing + _total(result) + more_rows(len(result.mentions), limit)
