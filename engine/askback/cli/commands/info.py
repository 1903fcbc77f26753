from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

from askback.cli.commands.sets import sets_table
from askback.cli.output import one_line, table
from askback.cli.session import Session, with_session
from askback.problems.wording import counted

if TYPE_CHECKING:
    from askback.problems.info import FieldInfo, Info


@click.command()
@with_session
def info(session: Session) -> None:
    """Show what the corpus holds: fields, tags, sets."""
    session.show(session.corpus.info(), render)


def render(result: Info) -> str:
    sections = [f"{counted(result.documents, 'document')}, {counted(result.words, 'word')}."]
    if result.languages.keys() - {"en"}:
        from askback.language.languages import LANGUAGES

        counts = (f"{LANGUAGES[code]} {count:,}" for code, count in result.languages.items())
        sections[0] += f" Languages: {', '.join(counts)}."
    if result.fields:
        rows = [(field.name, field.documents, field.values, _sample(field)) for field in result.fields]
        sections.append(table(rows, "<>><", ("field", "documents", "values", "range, or commonest")))
    if result.tags:
        rows = [(tags.source, tags.documents, tags.tags, _listed(tags.commonest)) for tags in result.tags]
        sections.append(table(rows, "<>><", ("tags from", "documents", "tags", "commonest")))
    if result.vocabularies:
        sections.append(
            table(
                [(each.name, each.concepts) for each in result.vocabularies], "<>", ("vocabulary", "concepts")
            )
        )
    if result.sets:
        sections.append(sets_table(result.sets))
    mentions = (
        f"Entities were found in {result.with_mentions:,} of the documents."
        if result.vocabularies or result.parsed
        else "No vocabulary is loaded, so no names were looked for in the texts."
    )
    return "\n\n".join([*sections, f"{mentions} {_analysed(result)}"])


def _analysed(result: Info) -> str:
    if not result.parsed:
        return "Analysed: none."
    if result.analysed == result.documents:
        return "Analysed: all."
    outdated = result.parsed - result.analysed
    since = f" ({outdated:,} more before a vocabulary, a lesson or the model changed)" if outdated else ""
    return f"Analysed: {result.analysed:,} of {result.documents:,}{since}; askback analyze reads the rest."


def _sample(field: FieldInfo) -> str:
    return _listed(field.commonest) if field.low is None else f"{field.low}..{field.high}"


def _listed(values: Iterable[object]) -> str:
    return one_line("; ".join(map(str, values)), 55)
