"""A document with all that can be marked in it. Offsets are half-open, in characters of the `field`."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from askback.language.frames import Frame
from askback.language.frames.keys import head_key
from askback.language.lemmas import lemma_in
from askback.language.words import tokens_with_offsets
from askback.problems.analyze.results import Sentence
from askback.problems.snippets.positions import Finder
from askback.problems.views.listing import to_mark
from askback.problems.views.reading import reading
from askback.records import Document
from askback.store import Store
from askback_grammar import tree

Range = tuple[int, int]


@dataclass(frozen=True)
class Match:
    field: str
    start: int
    end: int


@dataclass(frozen=True)
class MarkedMention(Match):
    kind: str
    entity: str
    name: str
    confidence: float


@dataclass(frozen=True)
class MarkedEllipsis(Match):
    expression: str
    expansions: list[str]


@dataclass(frozen=True)
class MarkedFrame:
    """`words` are the places of its head and modifier, where the sentence has them as words."""

    query: tree.Query
    words: list[Range]


@dataclass(frozen=True)
class MarkedSentence(Match):
    frames: list[MarkedFrame]


@dataclass
class MarkedDocument:
    """While the analysis is `pending`, only the query's `matches` are marked. Unless it is `stored`, the graph lacks it."""

    document: Document
    matches: list[Match]
    sentences: list[MarkedSentence]
    mentions: list[MarkedMention]
    ellipses: list[MarkedEllipsis]
    pending: bool
    stored: bool
    notes: list[str]


def marked(store: Store, id: str | int, query: str | None, analyse: bool) -> MarkedDocument:
    read = reading(store, id, analyse)
    return MarkedDocument(
        read.document,
        list(_matches(read.document, Finder(to_mark(store, query, [read.document.id]), read.language)))
        if query
        else [],
        [
            MarkedSentence(each.field, each.start, each.end, _frames(each, read.language))
            for each in read.sentences
        ],
        [
            MarkedMention(each.field, m.start, m.end, m.kind, m.entity, m.name, m.confidence)
            for each in read.sentences
            for m in each.mentions
        ],
        [ellipsis for each in read.sentences for ellipsis in _ellipses(each)],
        read.pending,
        read.stored,
        read.notes,
    )


def _matches(document: Document, finder: Finder) -> Iterator[Match]:
    for field, text in (("title", document.title), ("text", document.text)):
        tokens = list(tokens_with_offsets(text))
        for start, end, _ in finder.find([token for token, _, _ in tokens], field):
            yield Match(field, tokens[start][1], tokens[end - 1][2])


def _ellipses(sentence: Sentence) -> Iterator[MarkedEllipsis]:
    after: dict[str, int] = {}  # a sentence may have the same one twice
    for text, expression, expansions in sentence.ellipses:
        if (place := sentence.text.find(text, after.get(text, 0))) >= 0:
            after[text] = place + len(text)
            start = sentence.start + place
            yield MarkedEllipsis(sentence.field, start, start + len(text), expression, expansions)


def _frames(sentence: Sentence, language: str) -> list[MarkedFrame]:
    words = [
        (lemma_in(language, token), (sentence.start + start, sentence.start + end))
        for token, start, end in tokens_with_offsets(sentence.text)
    ]
    frames = [MarkedFrame(tree.Frame(f.head, f.modifier), _places(f, words)) for f in sentence.frames]
    return sorted(frames, key=lambda frame: (frame.words, str(frame.query)))


def _places(frame: Frame, words: list[tuple[str, Range]]) -> list[Range]:
    """Frames keep no offsets, so these are the head and the modifier that stand closest together."""

    def occurrences(phrase: str) -> list[Range]:
        first, *rest = head_key(phrase, frame.language).split(" ")
        found = []
        for place in (place for place, (word, _) in enumerate(words) if word == first):
            is_whole = [word for word, _ in words[place + 1 : place + 1 + len(rest)]] == rest
            found.append((words[place][1][0], words[place + len(rest) * is_whole][1][1]))
        return found

    sides = [
        found
        for side in (frame.head, frame.modifier.removeprefix(frame.preposition))
        if (found := occurrences(side))
    ]
    return sorted(set(min(product(*sides), key=lambda pair: abs(pair[0][0] - pair[-1][0])))) if sides else []
