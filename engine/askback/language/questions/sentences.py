"""Sentence retrieval with the lecture's features. All but the entity types need no parser."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

from askback.language import sentence_breaks
from askback.language.questions.classes import coarse, entity_labels
from askback.language.questions.lexicon import first_key, keys
from askback.language.questions.need import Need
from askback.language.questions.network import Features

if TYPE_CHECKING:
    from spacy.tokens import Doc

LONGEST_SENTENCE = 700
_DATE = re.compile(
    r"\b(?:1\d{3}|20\d\d)s?\b|\bcentury\b|\b(?:Jan|Feb|Mar|Apr|May|June|July|Aug|Sept|Oct|Nov|Dec)"
    r"(?:r?uary|ch|il|ust|ember|ober)?\b"
)
_NUMBER = re.compile(
    r"\d[\d,.]*|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|\w+teen|\w+llion)\b", re.I
)
_NAME = re.compile(r"(?<=\w )[A-Z][a-z]+")
_REASON = re.compile(r"\b(?:because|due to|in order|since|so that|reason|result)\b")
_CUES = {"NUM:date": _DATE, "NUM": _NUMBER, "DESC:reason": _REASON}


@dataclass
class Source:
    """A retrieved document. `score` is a share of the best document's."""

    id: str
    title: str
    text: str
    rank: int = 0
    score: float = 1.0


@dataclass(eq=False)
class Sentence:
    """`start` is its offset in the source's text, or -1 for the title. `doc` is set once it is parsed."""

    source: Source
    start: int
    text: str
    before: str = ""
    score: float = 0.0
    doc: Doc | None = None


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """An overlong sentence, such as a table, comes in pieces."""
    for start, end in sentence_breaks.sentence_spans(text):
        while start < end:
            stop = end
            if end - start > LONGEST_SENTENCE:
                limits = start + LONGEST_SENTENCE // 3, start + LONGEST_SENTENCE
                gaps = (text.rfind(gap, *limits) for gap in ("\n", ". ", "; ", ", ", " "))
                stop = next((gap + 1 for gap in gaps if gap >= 0), limits[1])
            if piece := text[start:stop].strip():
                first = text.index(piece[0], start)
                yield first, first + len(piece)
            start = stop


def sentences_of(source: Source) -> list[Sentence]:
    """A title of a few words only names the subject."""
    found = []
    if len(source.title.split()) > 5 or not source.text.strip():
        found += [Sentence(source, -1, source.title[a:b]) for a, b in sentence_spans(source.title)]
    before = ""
    for start, end in sentence_spans(source.text):
        found.append(Sentence(source, start, " ".join(source.text[start:end].split()), before))
        before = found[-1].text
    return found


def word_features(need: Need, sentences: Sequence[Sentence]) -> list[Features]:
    present = [need.weights.keys() & keys(sentence.text) for sentence in sentences]
    spread = Counter(key for found in present for key in found)
    # A word that all these sentences have cannot tell them apart, however rare it is in the corpus.
    local = {
        key: weight * math.log((len(sentences) + 1) / (spread[key] + 0.5))
        for key, weight in need.weights.items()
    }
    total = sum(local.values()) or 1.0
    in_source: dict[str, set[str]] = {}
    for sentence, found in zip(sentences, present, strict=True):
        in_source.setdefault(sentence.source.id, need.weights.keys() & keys(sentence.source.title)).update(
            found
        )
    return [
        _overlap(need, sentence, found)
        | {
            "telling keywords": sum(map(local.__getitem__, found)) / total,
            "keywords in document": need.share(in_source[sentence.source.id]),
        }
        for sentence, found in zip(sentences, present, strict=True)
    ]


def _overlap(need: Need, sentence: Sentence, found: set[str]) -> Features:
    own, asked = keys(sentence.text), keys(need.question.doc.text)
    in_title = (need.weights.keys() & keys(sentence.source.title)) - found
    missing = need.weights.keys() - found - in_title
    pairs = set(pairwise(asked)) & set(pairwise(own))
    beginnings = {key[:4] for key in own}
    cued = need.kind if need.kind in _CUES else coarse(need.kind)
    cue = _CUES.get(cued, _NAME)
    has_cue = any(match not in need.question.doc.text for match in cue.findall(sentence.text))
    return {
        "keywords": len(found) / max(len(need.weights), 1),
        "weight of keywords": need.share(found),
        "keywords in title": need.share(in_title),
        "keywords in sentence before": need.share(missing.intersection(keys(sentence.before))),
        "synonyms": need.share(missing & {need.synonyms.get(key) for key in own}),
        "like words": need.share({key for key in missing if len(key) > 4 and key[:4] in beginnings}),
        "target": need.share(need.target & (found | in_title)) / (need.share(need.target) or 1),
        "verb": need.verb in found,
        "focus": need.focus in found,
        "longest sequence": math.log1p(_longest_sequence(asked, own) if pairs else bool(found)),
        "bigrams": len(pairs) / len(asked),
        "weight of bigrams": need.share({key for pair in pairs for key in pair}),
        "proximity": len(found) / _narrowest(own, found) if len(found) > 1 else 0,
        "document rank": 1 / (1 + sentence.source.rank),
        "document score": sentence.source.score,
        "length": math.log1p(len(own)) / 3,
        "first": not sentence.before,
        f"looks like {cued}": has_cue,
    }


def _longest_sequence(asked: Sequence[str], own: Sequence[str]) -> int:
    longest, runs = 0, dict[int, int]()
    for key in own:
        runs = (
            {i: runs.get(i - 1, 0) + 1 for i, other in enumerate(asked) if other == key}
            if key in asked
            else {}
        )
        longest = max(longest, 0, *runs.values())
    return longest


def _narrowest(own: Sequence[str], found: set[str]) -> int:
    """The fewest words in a row that hold all of `found`."""
    last: dict[str, int] = {}
    width = len(own)
    for place, key in enumerate(own):
        if key in found:
            last[key] = place
            if len(last) == len(found):
                width = min(width, place - min(last.values()) + 1)
    return width


def entity_features(need: Need, doc: Doc) -> Features:
    """How many entities of the right type a parsed sentence adds to the question, and how near its words."""
    labels = entity_labels(need.kind)
    places = [token.i for token in doc if first_key(token.text) in need.weights]
    fitting = [e for e in doc.ents if e.label_ in labels and not set(keys(e.text)) <= need.weights.keys()]
    gap = min((min(abs(e.start - i), abs(e.end - 1 - i)) for e in fitting for i in places), default=99)
    return {
        f"has type {coarse(need.kind)}": bool(fitting),
        "has first type": any(entity.label_ == labels[0] for entity in fitting),
        "entities of type": math.log1p(len(fitting)),
        "type near keyword": 2 / max(gap, 2),
    }
