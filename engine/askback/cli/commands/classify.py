from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any

import click

from askback.cli.output import one_line, table
from askback.cli.session import Session, replace_option, with_session
from askback.problems.classify.options import METHODS, SURE
from askback.problems.wording import counted, listed

if TYPE_CHECKING:
    from askback.problems.classify.results import Classification, Figures

CLASSES_SHOWN = 15
SUSPECTS_SHOWN = 5


@click.command()
@click.argument("subset", required=False, metavar="[SUBSET]")
@click.option(
    "--learn", metavar="SUBSET", help="The documents to learn from. [default: all others with labels]"
)
@click.option(
    "--by", metavar="FIELD|@A,@B", help="The field, or the sets, with the classes. [default: labels]"
)
@click.option("--profile", metavar="NAME", help="Apply a saved profile, and learn nothing.")
@click.option("--method", type=click.Choice(METHODS), help=f"[default: {METHODS[0]}]")
@click.option("--using", metavar="KINDS", help="Any of words, frames and embeddings. [default: words]")
@click.option(
    "--many/--one", default=None, help="Index terms, or one class each. [default: as the labels are]"
)
@click.option("--flat", is_flag=True, help="Ignore the vocabulary's hierarchy of the classes.")
@click.option("--encoder", metavar="MODEL", help="The model for embeddings.")
@click.option(
    "--sure", default=SURE, show_default=True, help="Under this confidence, a document is for review."
)
@click.option("--evaluate", is_flag=True, help="Score the classes against the subset's own labels.")
@click.option("--save", metavar="NAME", help="Keep the profile.")
@click.option("--tag", metavar="FIELD", help="Write the classes as tags, in this field.")
@click.option("--sets", metavar="PREFIX", help="Save each class's documents as the set PREFIX-CLASS.")
@click.option("--review", metavar="NAME", help="Save the unsure documents as a set.")
@click.option("--limit", type=click.IntRange(0), default=10, show_default=True, help="Documents to print.")
@replace_option
@with_session
def classify(session: Session, subset: str | None, learn: str | None, limit: int, **options: Any) -> None:
    """Learn classes from labelled documents, and give them to others.

    Without SUBSET, all other documents are classified. Nothing is written unless you ask.

    \b
      askback classify split:test --learn split:train --evaluate
      askback classify --by topic --save topics
      askback classify @inbox --profile topics --tag predicted --review unsure
    """
    result = session.corpus.classify(session.subset(subset), session.subset(learn), **options)

    def render(result: Classification) -> str:
        shown = list(result.labels)[:limit]
        titles = (
            {each.id: each.title or each.text for each in session.corpus.documents(shown)} if shown else {}
        )
        parts = [_learned(result), _documents(result, titles), _classes(result), _suspects(result)]
        return "\n\n".join(filter(None, [*parts, "\n".join(f"Saved {what}." for what in result.written)]))

    session.show(result, render)


def _learned(result: Classification) -> str:
    classes = f"{len(result.classes):,} {'class' if len(result.classes) == 1 else 'classes'}"
    line = (
        f"{classes}, {'any number' if result.many else 'one'} for each document, learned from "
        f"{counted(result.learned_from, 'document')} by {result.method} on {' and '.join(result.using)}."
    )
    lines = [line, _figures("Expected", result.expected), _figures("Scored", result.score)]
    return "\n".join(filter(None, lines))


def _figures(name: str, figures: Figures | None) -> str:
    if figures is None:
        return ""
    return (
        f"{name}: micro F1 {figures.micro_f1:.3f}, macro F1 {figures.macro_f1:.3f}, "
        f"calibration error {figures.calibration_error:.3f}"
    )


def _documents(result: Classification, titles: dict[str, str]) -> str:
    if not result.labels:
        return "" if result.written else "No documents were classified. Name some: askback classify SUBSET"
    unsure = set(result.review)
    rows = []
    for id, title in titles.items():
        given = (
            listed([f"{name} {result.confidences[id][name]:.2f}" for name in result.labels[id]], 2) or "none"
        )
        doubt = f" ? under {result.broader[id]}" if id in result.broader else " ?" * (id in unsure)
        rows.append((id, given + doubt, one_line(title, 50)))
    lines = [table(rows, "<<<", ("id", "classes", "title"))] if rows else []
    rest = "; --limit or --json lists more" if len(rows) < len(result.labels) else ""
    doubts = f"{len(unsure):,} of them unsure (?)" if unsure else "none of them unsure"
    lines.append(f"Classified {counted(len(result.labels), 'document')}, {doubts}{rest}.")
    return "\n".join(lines)


def _classes(result: Classification) -> str:
    given = Counter(name for names in result.labels.values() for name in names)
    if figures := result.score or (None if given else result.expected):
        header: tuple[str, ...] = ("class", "documents", "precision", "recall", "F1")
        rows: list[tuple[object, ...]] = [
            (each.name, each.documents, *(f"{share:.2f}" for share in (each.precision, each.recall, each.f1)))
            for each in figures.classes
        ]
    else:
        header, rows = ("class", "documents"), list(given.most_common())
    if not rows:
        return ""
    rest = f"\nand {len(rows) - CLASSES_SHOWN:,} more" if rows[CLASSES_SHOWN:] else ""
    return table(rows[:CLASSES_SHOWN], "<" + ">" * len(header[1:]), header) + rest


def _suspects(result: Classification) -> str:
    if not result.suspects:
        return ""
    rows = [
        (
            each.id,
            listed([name for name in each.labels if name not in each.suggested], 2),
            listed([name for name in each.suggested if name not in each.labels], 2),
            f"{each.confidence:.2f}",
        )
        for each in result.suspects[:SUSPECTS_SHOWN]
    ]
    rest = "; --json lists all" if result.suspects[SUSPECTS_SHOWN:] else ""
    heading = f"{counted(len(result.suspects), 'learning document')} may be labelled wrongly{rest}:"
    return f"{heading}\n{table(rows, '<<<>', ('id', 'doubtful', 'missing', 'confidence'))}"
