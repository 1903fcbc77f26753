"""The sentences through which a frame or a pattern finds a document."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from askback.language.frames.keys import fits, frame_key
from askback.problems.analyze.in_memory import analyses
from askback.problems.analyze.rows import elided_keys
from askback.store import Row, Store
from askback_grammar.resolved import Phrases, Stated

if TYPE_CHECKING:
    from askback.problems.analyze.analyser import Depth


class Evidence(NamedTuple):
    """`elided` is the coordination, where one is the `reason`."""

    document: str
    sentence: str
    reason: str
    elided: str = ""


def evidence(store: Store, ids: Collection[str], leaf: Stated | Phrases) -> list[Evidence]:
    """A phrase that is written out needs none."""
    unread = set(leaf.also).intersection(ids)
    sentences = store.read("analysis.sentences", ids=list(ids))
    if isinstance(leaf, Stated):
        return list(statings([*sentences, *in_memory_sentences(store, unread, "frames")], leaf))
    return list(elisions([*sentences, *in_memory_sentences(store, unread, "ellipses")], leaf))


def in_memory_sentences(store: Store, ids: Collection[str], depth: Depth) -> Iterator[Row]:
    """The rows that the statement `analysis.sentences` would give, had these documents been analysed."""
    for analysis in analyses(store, ids, depth):
        for sentence in analysis.sentences:
            yield {
                "id": analysis.id,
                "field": sentence.field,
                "text": sentence.text,
                "frames": [[frame_key(*frame), frame.head, frame.modifier] for frame in sentence.frames],
                "ellipses": [elision.text for elision in sentence.ellipses],
                "expressions": [elision.expression for elision in sentence.ellipses],
                "elided": elided_keys(sentence.ellipses),
            }


def statings(sentences: Iterable[Row], leaf: Stated) -> Iterator[Evidence]:
    for row in sentences:
        for key, head, modifier in sorted(row["frames"]) if leaf.zone in ("any", row["field"]) else ():
            if fits(key, leaf.keys):
                yield Evidence(row["id"], row["text"], f"the sentence states [{head}, {modifier}]")


def elisions(sentences: Iterable[Row], leaf: Phrases) -> Iterator[Evidence]:
    for row in sentences:
        if row["elided"] and leaf.zone in ("any", row["field"]):
            for text, expression, keys in zip(
                row["ellipses"], row["expressions"], row["elided"].split(";"), strict=False
            ):
                if any(key in keys for key in leaf.keys):
                    yield Evidence(
                        row["id"], row["text"], f'"{" ".join(text.split())}" is {expression}', text
                    )
