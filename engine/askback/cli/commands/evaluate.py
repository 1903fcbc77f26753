from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from askback.cli.commands.rank import MODEL_HELP, encoder_option, within_option
from askback.cli.output import table
from askback.cli.session import Session, replace_option, with_session
from askback.problems.wording import counted, listed

if TYPE_CHECKING:
    from askback.problems.evaluate import Evaluation, ModelScores

SIGNIFICANT = 0.05


@click.command()
@click.argument("topics", type=click.Path(path_type=Path))
@click.argument("judgments", type=click.Path(path_type=Path))
@click.option(
    "--model", "models", multiple=True, metavar="NAME", help=f"Once for each to compare: {MODEL_HELP}"
)
@click.option("--measure", "measures", multiple=True, metavar="NAME", help="Such as AP, nDCG@10 or Bpref.")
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
@within_option
@click.option(
    "--runs", type=click.Path(path_type=Path), metavar="DIR", help="Write a TREC run file for each model."
)
@replace_option
@encoder_option
@with_session
def evaluate(session: Session, topics: Path, judgments: Path, within: str | None, **options: Any) -> None:
    """Compare ranking models on topics whose relevant documents are known.

    \b
      askback evaluate topics.txt qrels.txt
      askback evaluate queries.jsonl qrels.txt --model bm25 --model dirichlet --model si --runs runs/
    """
    subset = None if within is None else session.subset(within)
    session.show(session.corpus.evaluate(topics, judgments, within=subset, **options), _report)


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
