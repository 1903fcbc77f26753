from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from askback.cli.commands.analyze import model_option
from askback.cli.output import one_line, table
from askback.cli.session import Session, with_session
from askback.problems.wording import counted

if TYPE_CHECKING:
    from askback.problems.parse import Parse, ParsedSentence


@click.command()
@click.argument("words", nargs=-1, metavar="[TEXT]")
@click.option("--document", metavar="ID", help="Parse this document.")
@click.option("--subset", metavar="SUBSET", help="Parse these documents.")
@click.option("--save", is_flag=True, help="Analyse the documents, and keep each tree on its sentence.")
@model_option
@with_session
def parse(
    session: Session,
    words: tuple[str, ...],
    document: str | None,
    subset: str | None,
    save: bool,
    model: str | None,
) -> None:
    """Show the dependency tree of each sentence.

    \b
      askback parse 'The air was polluted by factories'
      askback parse --document 31452104 --save
    """
    if document is not None and subset is not None:
        raise click.UsageError("give --document or --subset, not both")
    chosen = [document] if document is not None else session.subset(subset)
    result = session.corpus.parse(" ".join(words) if words else None, subset=chosen, save=save, model=model)
    session.show(result, render)


def render(result: Parse) -> str:
    sections = [
        f"{_heading(sentence)}\n{table(list(_branches(sentence)), '<<<<')}" for sentence in result.sentences
    ]
    if result.saved:
        sections.append(f"Stored the trees of {counted(result.saved, 'document')}.")
    return "\n\n".join(sections) or "There is no sentence to show."


def _heading(sentence: ParsedSentence) -> str:
    text = click.style(one_line(sentence.text, 300), bold=True)
    return f"{click.style(sentence.document, fg='cyan')}  {text}" if sentence.document else text


def _branches(sentence: ParsedSentence) -> Iterator[tuple[str, str, str, str]]:
    children = defaultdict(list)
    for place, word in enumerate(sentence.words):
        children[word.head].append(place)
    # No recursion: a long list is a chain as deep as it is long.
    stack = [(root, "", "") for root in reversed(children[-1])]
    while stack:
        place, own, below = stack.pop()
        word = sentence.words[place]
        yield own + one_line(word.text, 40), word.label, word.pos, one_line(word.lemma, 40)
        for child in reversed(children[place]):
            last = child == children[place][-1]
            stack.append((child, below + ("└─ " if last else "├─ "), below + ("   " if last else "│  ")))
