from __future__ import annotations

import os
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from askback.cli.commands.entities import score_table
from askback.cli.commands.rank import MODEL_HELP, encoder_option
from askback.cli.output import table
from askback.cli.session import Session, replace_option, with_session
from askback.errors import FileError
from askback.problems.wording import counted, listed

if TYPE_CHECKING:
    from askback.problems.evaluate.models import Evaluation, ModelScores
    from askback.problems.evaluate.results import Scores

SIGNIFICANT = 0.05
MOST_PARTS = 25


@click.command()
@click.argument("result", type=click.Path(allow_dash=True, readable=False))
@click.argument("reference")
@click.option(
    "--kind", metavar="KIND", help="What the result is, where that is not clear: hits, ranking, classes…"
)
@click.option("--column", metavar="NAME", help="The column of a reference table that holds the values.")
@click.option(
    "--model", "models", multiple=True, metavar="NAME", help=f"Once for each to compare: {MODEL_HELP}"
)
@click.option("--measure", "measures", multiple=True, metavar="NAME", help="Such as AP, nDCG@10, f1 or NMI.")
@click.option(
    "--depth",
    type=click.IntRange(min=1),
    default=1000,
    show_default=True,
    metavar="N",
    help="Hits for each topic.",
)
@click.option(
    "--fields", default="title", show_default=True, metavar="title,desc,narr", help="Of a TREC topic."
)
@click.option("--within", metavar="SUBSET", help="Score only these documents.")
@click.option(
    "--runs", type=click.Path(path_type=Path), metavar="DIR", help="Write a TREC run file for each model."
)
@replace_option
@encoder_option
@with_session
def evaluate(session: Session, result: str, reference: str, within: str | None, **options: Any) -> None:
    """Score a result against a reference, or compare ranking models.

    RESULT is a file of --json output, - for standard input, or a set. REFERENCE is a subset, a field or
    a file. With topics as RESULT and judgments as REFERENCE, ranking models are compared.

    \b
      askback evaluate clusters.json topic
      askback similar @seeds --all --json | askback evaluate - included:true
      askback evaluate @candidates included.ris
      askback evaluate queries.jsonl qrels.txt --model bm25 --model dirichlet --model si --runs runs/
    """
    subset = session.subset(within)
    given = _piped() if result == "-" else result
    if re.fullmatch(r"#\d+", result):  # an earlier query of the shell
        given = session.corpus.search(session.subset(result))
    found = session.corpus.evaluate(given, reference_of(session, reference), within=subset, **options)
    session.show(found, _report if hasattr(found, "models") else render)


def reference_of(session: Session, argument: str) -> Any:
    """A file by any name, or else as a subset is read."""
    path = Path(argument)
    is_file = os.path.isfile(os.path.expanduser(argument)) or path.suffix in (".conllu", ".qrels", ".rel")
    return path if is_file else session.subset(argument)


def _piped() -> Any:
    from askback.problems.evaluate.shapes import from_json

    try:
        return from_json(sys.stdin.buffer.read(), "standard input")
    except (ValueError, RecursionError):
        raise FileError("standard input holds no JSON", "add --json to the command before the pipe") from None


def render(found: Scores) -> str:
    parts = [
        table([(name, f"{value:.3f}") for name, value in found.scores.items()], "<>", (found.kind, "score"))
    ]
    if found.parts:
        more = len(found.parts) - MOST_PARTS
        parts.append(
            score_table(found.parts[:MOST_PARTS], "part") + f"\nand {more:,} more, in --json" * (more > 0)
        )
    lists = [
        f"{name} ({len(items):,}): {listed(items)}"
        for name, items in (("missed", found.missed), ("extra", found.extra))
        if items
    ]
    return "\n\n".join(filter(None, [*parts, "\n".join(lists)]))


def _report(evaluation: Evaluation) -> str:
    first, *others = evaluation.models
    rows = [
        [model.model, *(_cell(model, first, name) for name in evaluation.measures)]
        for model in evaluation.models
    ]
    lines = [table(rows, "<" * len(rows[0]), ["model", *evaluation.measures]), ""]
    lines.append(f"Means of {counted(evaluation.topics, 'topic')}.")
    if others:
        lines.append(
            f"+ and - mark what is better or worse than {first.model} "
            f"(paired t-test with Holm's correction, p < {SIGNIFICANT})."
        )
    if files := [model.run_file for model in evaluation.models if model.run_file]:
        lines.append(f"Wrote {listed(files)}.")
    return "\n".join(lines)


def _cell(model: ModelScores, first: ModelScores, measure: str) -> str:
    sign = "+" if model.scores[measure] > first.scores[measure] else "-"
    return f"{model.scores[measure]:.4f}{sign if model.p_values.get(measure, 1) < SIGNIFICANT else ' '}"
