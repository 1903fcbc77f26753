"""Mentions against gold annotations. Kinds are compared in any letter case, and others than the gold's ignored."""

from collections.abc import Sequence

from askback.language.entities.mention import UNLISTED, Mention
from askback.problems.entities.gold import Score
from askback.records import Annotated

ANY_KIND = "(any)"


def entity_scores(gold: Sequence[Annotated], found: Sequence[Sequence[Mention]]) -> list[Score]:
    """By "span", offsets must be exact. By "entity", a document must have the same ids."""
    kinds = sorted({mention.kind for document in gold for mention in document.mentions})
    # Where the gold's kinds mean nothing to the recogniser, all that it finds is held against them.
    own = {mention.kind.lower() for mentions in found for mention in mentions}
    groups = {kind: {kind.lower()} for kind in kinds}
    if len(kinds) > 1 or kinds[0].lower() not in own:
        marked = {kind.lower() for kind in kinds}
        groups[ANY_KIND] = marked if marked & own else marked | own
    by_span, by_entity = [], []
    for name, group in groups.items():
        right = [
            (n, m) for n, document in enumerate(gold) for m in document.mentions if m.kind.lower() in group
        ]
        given = [(n, m) for n, mentions in enumerate(found) for m in mentions if m.kind.lower() in group]
        by_span.append(
            Score.of(
                name, "span", {(n, m.start, m.end) for n, m in given}, {(n, m.start, m.end) for n, m in right}
            )
        )
        if ids := {(n, entity) for n, m in right for entity in m.entities}:
            linked = {(n, m.entity) for n, m in given if not m.entity.startswith(UNLISTED)}
            by_entity.append(Score.of(name, "entity", linked, ids))
    return by_span + by_entity
