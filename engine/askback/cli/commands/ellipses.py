from __future__ import annotations

import sys
from typing import TYPE_CHECKING

import click

from askback.cli.session import Session, with_session

if TYPE_CHECKING:
    from askback.language.ellipses import Coordination


@click.command()
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
@click.option(
    "--span", type=(int, int), metavar="START END", help="Resolve the phrase between these character offsets."
)
@click.option("--model", metavar="NAME", help="A spaCy model, by name or path. [default: en_core_web_sm]")
@with_session
def ellipses(
    session: Session, words: tuple[str, ...], span: tuple[int, int] | None, model: str | None
) -> None:
    """Spell out what coordinations leave out.

    No corpus is needed; the phrases of one that is there help to decide. A TEXT of - is read from
    standard input.

    \b
      askback ellipses 'We counted human B and T cells.'
    """
    text = sys.stdin.buffer.read().decode(errors="replace") if words == ("-",) else " ".join(words)
    session.show(session.corpus.ellipses(text, span, model=model), _render)


def _render(coordinations: list[Coordination]) -> str:
    return "\n\n".join(map(_lines, coordinations)) or "No coordination here leaves words out."


def _lines(found: Coordination) -> str:
    place = f"{found.start}..{found.end}" + ("" if found.elliptical else ", nothing left out")
    return "\n".join(
        [
            f"{' '.join(found.text.split())}  {click.style(f'({place})', dim=True)}",
            f"  = {click.style(found.expression, bold=True)}",
            *(f"    {expansion}" for expansion in found.expansions),
        ]
    )
