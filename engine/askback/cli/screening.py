"""The dialogue of a review: show the likeliest document, take a decision, learn from it."""

from __future__ import annotations

import shutil
import sys
import textwrap
from typing import TYPE_CHECKING

import click

from askback.cli.output import echo, print_notes

if TYPE_CHECKING:
    from askback.cli.session import Session
    from askback.problems.rank.results import RankedHit
    from askback.problems.similar.results import ReviewState
    from askback.problems.similar.review import Review

_QUESTION = "Wanted? [y]es, [n]o, [s]kip, [u]ndo, [q]uit: "
_ANSWERS = {spelling: word for word in ("yes", "no", "skip", "undo", "quit") for spelling in (word, word[0])}
_LONGEST_TEXT = 4000


def screen(session: Session, review: Review) -> None:
    skipped: list[str] = []
    notes: list[str] = []
    while True:
        found = review.next(len(skipped) + 1)
        print_notes([note for note in found.notes if not notes])
        notes = notes or found.notes
        hit = next((hit for hit in found.hits if hit.id not in skipped), None)
        if hit is None:
            break
        [document] = session.corpus.documents([hit.id])
        echo(
            f"\n{click.style(_counts(review.state()), dim=True)}\n{_page(hit, document.text)}\n", session.json
        )
        answer = _ask(session.json)
        if answer == "quit":
            break
        if answer == "skip":
            skipped.append(hit.id)
        elif answer == "undo":
            undone = review.undo()
            echo(
                f"Took back the mark of {', '.join(undone)}." if undone else "Nothing to undo.", session.json
            )
        else:
            review.mark(**{answer: [hit.id]})
    session.show(review.state(), lambda state: _farewell(state, review))


def _ask(on_stderr: bool) -> str:
    """One key on a terminal, and otherwise one line. The end of the input quits."""
    while True:
        click.echo(_QUESTION, nl=False, err=on_stderr)
        try:
            typed = click.getchar() if sys.stdin.isatty() else sys.stdin.readline() or "quit"
        except (EOFError, KeyboardInterrupt):
            typed = "quit"
        answer = _ANSWERS.get(typed.strip().lower(), "")
        click.echo(answer, err=on_stderr)
        if answer:
            return answer


def _page(hit: RankedHit, text: str) -> str:
    width = min(shutil.get_terminal_size().columns, 110)
    shown = text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…"
    lines = [f"{click.style(hit.id, fg='cyan')}  {click.style(hit.title, bold=True)}"]
    lines += [textwrap.fill(paragraph, width) for paragraph in shown.splitlines()]
    return "\n".join(lines + [click.style(f"for: {', '.join(hit.keywords)}", dim=True)] * bool(hit.keywords))


def _counts(state: ReviewState) -> str:
    return f"{state.yes:,} yes, {state.no:,} no ({state.since_yes:,} since the last yes), {state.unmarked:,} left"


def _farewell(state: ReviewState, review: Review) -> str:
    from shlex import quote

    from askback_grammar.tree import SavedSet

    kept = f"\n{_counts(state)}. The marks are in {SavedSet(review.yes_set)} and {SavedSet(review.no_set)}."
    return f"{kept}\nTo go on: askback similar --review {quote(state.name)}" if state.unmarked else kept
