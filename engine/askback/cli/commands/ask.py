from __future__ import annotations

import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from askback.cli.output import one_line
from askback.cli.session import Session, replace_option, with_session
from askback.problems.wording import counted

if TYPE_CHECKING:
    from askback.problems.answer.results import Answer, Evidence, Item, Stage, Taught

_FILE: dict[str, Any] = {"type": click.Path(path_type=Path), "metavar": "FILE"}
_TEACHING = ("learn", "evaluate", "save", "replace", "forget")


@click.command()
@click.argument("words", nargs=-1, metavar="QUESTION")
@click.option("--explain", is_flag=True, help="Show each stage, with its Cypher.")
@click.option("--within", metavar="SUBSET", help="Answer from these documents only.")
@click.option(
    "--confidence", type=click.FloatRange(0, 1), metavar="C", help="Give no answer that is less sure."
)
@click.option(
    "--limit", type=click.IntRange(min=0), default=20, metavar="N", help="Show N items. [default: 20]"
)
@click.option(
    "--neural/--no-neural", default=None, help="Use the neural extra. [default: if it is installed]"
)
@click.option("--reader", metavar="NAME", help="The extra's reader, from Hugging Face or a folder.")
@click.option("--reranker", metavar="NAME", help="The extra's reranker, likewise.")
@click.option("--checker", metavar="NAME", help="A second reader that checks the answer, or none.")
@click.option("--learn", help="Learn classes or patterns from questions with labels or answers.", **_FILE)
@click.option("--evaluate", help="Score the classes on labelled questions.", **_FILE)
@click.option("--save", is_flag=True, help="Keep what was learned, for later questions.")
@replace_option
@click.option("--forget", is_flag=True, help="Drop what was saved.")
@with_session
def ask(session: Session, words: tuple[str, ...], within: str | None, limit: int, **options: Any) -> None:
    """Answer a question, with the sentence and the document that say so.

    \b
      askback ask 'Who bought YouTube?' --explain
      askback ask 'Which chemicals cause seizures?'
      askback ask --learn questions.label --save
    """
    teaching = {name: options.pop(name) for name in _TEACHING}
    if bool(words) == any(teaching.values()):
        raise click.UsageError("give a question, or else --learn, --evaluate or --forget")
    if words:
        answer = session.corpus.ask(" ".join(words), within=session.subset(within), **options)
        session.show(answer, lambda _: "\n\n".join([*map(_stage, answer.stages), _answer(answer, limit)]))
    else:
        session.show(session.corpus.learn_questions(**teaching), lambda taught: _taught(taught, teaching))


def _stage(stage: Stage) -> str:
    lines = [
        click.style(stage.name.capitalize(), bold=True),
        *(f"  {one_line(line, 200)}" for line in stage.lines),
    ]
    return "\n".join(
        lines + [click.style(textwrap.indent(stage.cypher or "", "    "), dim=True)] * bool(stage.cypher)
    )


def _answer(answer: Answer, limit: int) -> str:
    if answer.answer is None:
        guess = answer.alternatives[:1]
        return "The corpus has no answer." + "".join(
            click.style(
                f" The best guess has a confidence of {item.confidence:.2f}; --confidence 0 shows it.",
                dim=True,
            )
            for item in guess
        )
    if answer.count is None:
        return f"{_headline(answer.answer, answer.confidence)}\n  {answer.document}: {answer.sentence}"
    parts = [_headline(answer.answer, answer.confidence)] if answer.method == "count" else []
    parts += map(_item, answer.items[:limit])
    if answer.count > limit:
        parts.append(f"{answer.count - limit:,} more; --limit shows them")
    return "\n\n".join(parts)


def _headline(text: str, confidence: float, *details: str) -> str:
    return (
        f"{click.style(text, bold=True)}  {click.style(', '.join([f'{confidence:.2f}', *details]), dim=True)}"
    )


def _item(item: Item) -> str:
    details = [counted(len({each.document for each in item.evidence}), "document")]
    shown = item.evidence[:1]
    if item.via:
        details.append("via " + one_line(", ".join(item.via), 80))
        shown += item.evidence[-len(item.via) :][:1]
    return "\n".join(
        [_headline(item.answer, item.confidence, *details), *map(_evidence, dict.fromkeys(shown))]
    )


def _evidence(evidence: Evidence) -> str:
    return (
        f"  {evidence.document or 'the graph'}: {one_line(evidence.sentence or 'no sentence is stored', 300)}"
    )


def _taught(taught: Taught, options: dict[str, Any]) -> str:
    lines = ["Forgot what was learned of questions."] * options["forget"]
    if options["learn"]:
        patterns = [f"  {asked}: {', '.join(found)}" for asked, found in taught.patterns.items()]
        learned = f"{len(taught.classes)} classes and {counted(sum(map(len, taught.patterns.values())), 'answer pattern')}"
        lines += [
            f"Learned {'and saved ' * options['save']}{learned} from {counted(taught.questions, 'question')}.",
            *patterns[:20],
        ]
    lines += [f"{name.capitalize()} classes: {share:.1%} right" for name, share in taught.accuracy.items()]
    return "\n".join(lines)
