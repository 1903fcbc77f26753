"""The stretches of a parsed sentence that might be an answer."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Doc

LONGEST = 22
_ARTICLES = ("the", "a", "an")
_HEADS = ("NOUN", "PROPN", "NUM", "ADJ", "X", "SYM")
_LOOSE = ("PUNCT", "CCONJ", "SPACE")


def spans_of(doc: Doc) -> dict[tuple[int, int], set[str]]:
    """Each start and end, with the ways in which it was found."""
    words, classes = [token.lower_ for token in doc], [token.pos_ for token in doc]
    found: dict[tuple[int, int], set[str]] = {}
    for start, end, way in _proposed(doc):
        while start < end and (classes[start] in _LOOSE or words[start] in _ARTICLES):
            start += 1
        while start < end and (classes[end - 1] in (*_LOOSE, "DET") or words[end - 1] in ("'s", "(")):
            end -= 1
        inside = words[start:end]
        end += inside.count("(") > inside.count(")") and words[end : end + 1] == [")"]
        if 0 < end - start <= LONGEST:
            found.setdefault((start, end), set()).add(way)
    return found


def _proposed(doc: Doc) -> Iterator[tuple[int, int, str]]:
    yield from ((entity.start, entity.end, "entity") for entity in doc.ents)
    yield from ((chunk.start, chunk.end, "chunk") for chunk in doc.noun_chunks)
    for left, right in pairwise(doc.ents):
        if left.label_ == right.label_ and right.start - left.end == 1:
            yield left.start, right.end, "entities"
    for is_name, run in groupby(doc, lambda token: token.is_title or token.is_upper or token.text == "-"):
        if is_name and (tokens := list(run)):
            yield tokens[0].i, tokens[-1].i + 1, "capitals"
    quotes = [token.i for token in doc if token.text in '"“”']
    yield from ((start + 1, end, "quoted") for start, end in zip(quotes[::2], quotes[1::2], strict=False))
    for token in doc:
        first, last = token.left_edge.i, token.right_edge.i + 1
        ends = [token.i + 1, *(child.right_edge.i + 1 for child in token.rights)]
        if token.pos_ in _HEADS:
            yield first, last, "subtree"
            yield token.i, token.i + 1, "word"
            if token.dep_ not in ("compound", "amod"):
                starts = [child.left_edge.i for child in token.lefts]
                yield from ((start, token.i + 1, "modified") for start in starts)
                yield from ((first, end, "opening") for end in ends)
        elif token.pos_ == "VERB":
            yield from ((token.i, end, "verb phrase") for end in ends)
            if token.dep_ in ("advcl", "ccomp", "xcomp", "pcomp"):
                yield first + (doc[first].dep_ == "mark"), last, "clause"
        elif token.pos_ == "ADV" or (token.dep_ == "prep" and token.head.pos_ == "VERB"):
            yield first, last, "adverbial"
