from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from askback.cli.output import one_line, table
from askback.cli.queries import dialect_option, marked, query_argument, query_text
from askback.cli.session import Session, with_session
from askback.problems.wording import counted, listed

if TYPE_CHECKING:
    from askback.problems.explain import Clause, Explanation

WIDEST_CLAUSE = 90


@click.command()
@query_argument
@click.option("--against", metavar="SUBSET", help="Known documents: show which each clause finds and loses.")
@click.option("--document", metavar="ID", help="Show why this document matches, or does not.")
@click.option("--tree", is_flag=True, help="For a strategy, show every clause as well as the lines.")
@dialect_option
@with_session
def explain(
    session: Session,
    words: tuple[str, ...],
    file: Path | None,
    against: str | None,
    document: str | None,
    tree: bool,
    dialect: str | None,
) -> None:
    """Show what each clause of a query finds and loses.

    Also names clauses that do nothing, likely typos, and unknown tags.

    \b
      askback explain 'insulin AND (mice OR rats) AND NOT review'
      askback explain --file strategy.txt --dialect ovid --against included.ris
      askback explain 'insulin AND mice' --document 31452104
    """
    known = session.subset(against)
    result = session.corpus.explain(
        query_text(words, file), known, document, dialect, earlier=session.earlier
    )
    session.show(result, lambda _: render(result, tree))


def render(result: Explanation, with_tree: bool) -> str:
    sections = [
        _lines(result) if result.lines else "",
        _tree(result) if with_tree or not result.lines else "",
        *_patterns(result),
        *_known(result),
        *_verdict(result),
        "\n".join(_advice(result)),
    ]
    return "\n\n".join(filter(None, sections))


def _lines(result: Explanation) -> str:
    return _columns(
        result,
        [
            {
                "line": line.number,
                "hits": line.hits,
                "finds": len(line.finds or ()),
                "match": _yes(line.matches),
                "search": one_line(re.sub(rf"^#?{line.number}[.):]?\s", "", line.text), WIDEST_CLAUSE),
            }
            for line in result.lines
        ],
    )


def _tree(result: Explanation) -> str:
    return _columns(
        result,
        [
            {
                "hits": clause.hits,
                "effect": "" if clause.effect is None else clause.effect,
                "finds": len(clause.finds or ()),
                "loses": len(clause.loses or ()),
                "match": _yes(clause.matches),
                "clause": label,
            }
            for clause, label in _branches(result.tree, "", "")
        ],
    )


def _columns(result: Explanation, rows: list[dict[str, object]]) -> str:
    unasked = [*(() if result.known else ("finds", "loses")), *(() if result.document else ("match",))]
    header = [name for name in rows[0] if name not in unasked]
    return table([[row[name] for name in header] for row in rows], ">" * (len(header) - 1) + "<", header)


def _yes(matches: bool | None) -> str:
    return "yes" if matches else "no"


def _branches(clause: Clause, own: str, below: str) -> Iterator[tuple[Clause, str]]:
    if clause.operator == "NOT" and not clause.parts[0].parts:
        yield clause, f"{own}NOT {one_line(clause.parts[0].text, WIDEST_CLAUSE)}"
        return
    yield clause, own + (clause.operator or one_line(clause.text, WIDEST_CLAUSE))
    for part in clause.parts:
        last = part is clause.parts[-1]
        yield from _branches(part, below + ("└─ " if last else "├─ "), below + ("   " if last else "│  "))


def _patterns(result: Explanation) -> Iterator[str]:
    for each in result.patterns:
        summary = (
            f"{one_line(each.pattern, 60)} stands for {listed(each.phrases, 8)}: "
            f"written out in {counted(each.written_out, 'document')}, only elided in {each.elided:,}."
        )
        yield "\n".join([summary, *(f"  {one_line(example, 160)}" for example in each.examples)])


def _known(result: Explanation) -> Iterator[str]:
    if not (known := result.known):
        return
    lines = [
        f"The query finds {len(known.found):,} of the {counted(known.size, 'document')} of {one_line(known.name, 60)}: "
        f"recall {known.recall:.1%}, precision {known.precision:.1%}."
    ]
    for clause in result.tree.parts if result.tree.operator == "AND" else [result.tree]:
        if clause.loses:
            lines.append(
                f"  {one_line(clause.text, 60)} loses {len(clause.loses):,}: {listed(clause.loses, 5)}"
            )
    yield "\n".join(lines)


def _verdict(result: Explanation) -> Iterator[str]:
    if not (document := result.document):
        return
    verdict = "It matches, through:" if document.matches else "It does not match, because it fails:"
    lines = [f"{click.style(document.id, fg='cyan')}  {one_line(document.title)}", verdict]
    clauses = {clause.text: clause for clause in result.tree.walk()}
    for reason in dict.fromkeys(document.reasons):
        lines.append(f"  {one_line(reason)}")
        evidence = next((each.evidence for each in clauses[reason].walk() if each.evidence), None)
        if evidence and (clauses[reason].operator == "NOT") != document.matches:
            lines.append(f"      {marked(evidence)}")
    yield "\n".join(lines)


def _advice(result: Explanation) -> Iterator[str]:
    if result.idle:
        yield f"Each of these can go, one at a time, with no change to the hits: {listed([one_line(text, 50) for text in result.idle], 15)}"
    for typo in result.typos:
        yield f"{typo.word!r} may be a typo for {' or '.join(map(repr, typo.suggestions))}."
