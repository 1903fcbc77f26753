"""Learns from gold annotations: kinds, thresholds, names to block, new synonyms, and a tagger over them all."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from askback.language.entities import tagger
from askback.language.entities.abbreviations import Abbreviation, abbreviations, resolved
from askback.language.entities.features import Lexicon, Sheet
from askback.language.entities.lessons import Lessons
from askback.language.entities.mention import Mention, parted, unlisted_id
from askback.language.entities.names import TaughtNames, Vocabulary
from askback.language.gazetteer import Gazetteer, singular_key
from askback.records import Annotated

_FOLDS = 10
STEPS = _FOLDS + tagger.EPOCHS + 1
# With fewer, the corrected gazetteer alone does better.
LEAST_MENTIONS_FOR_TAGGER = 400
# A name or a match helps F1 if it is right about this often.
_WORTHWHILE = 0.4
_LEAST_SHARE_OF_KIND = 0.25


class _Example(NamedTuple):
    """A gold document, with what does not depend on the lessons."""

    document: Annotated
    text: str
    kinds: dict[tuple[int, int], str]  # of the marked spans
    defined: list[Abbreviation]
    listed: list[Mention]
    listed_keys: list[str]
    names: list[tuple[str, str, str, str]]  # marked: key, spelling, kind, entity
    unmarked: Counter[str]  # keys that are marked elsewhere, and here are no part of any mention


def learn(
    vocabulary: Vocabulary, documents: Sequence[Annotated], advance: Callable[[int], object] = lambda _: None
) -> Lessons:
    """`advance` is called for each of `STEPS`."""
    spellings = {document.text[m.start : m.end] for document in documents for m in document.mentions}
    marked = Gazetteer((spelling, spelling, ()) for spelling in spellings)
    examples = [_example(document, vocabulary, marked) for document in documents if document.text.strip()]
    advance(1)
    lessons = _name_lessons(examples)
    if sum(len(example.kinds) for example in examples) < LEAST_MENTIONS_FOR_TAGGER:
        return lessons
    # The tagger must learn how far to trust the lessons on new text, so each document sees only the others'.
    sheets, gold = [], []
    for fold in range(_FOLDS):
        others = [example for number, example in enumerate(examples) if number % _FOLDS != fold]
        names = TaughtNames(_name_lessons(others), vocabulary.concepts)
        for document, text, _, defined, listed, *_ in examples[fold::_FOLDS]:
            taught = resolved(text, names.find(text, listed), defined)
            sheets.append(Sheet(text, resolved(text, listed, defined), taught, defined))
            gold.append(document.mentions)
        advance(1)
    lessons.tagger = tagger.train(sheets, gold, Lexicon(vocabulary.concepts), advance)
    return lessons


def _example(document: Annotated, vocabulary: Vocabulary, marked: Gazetteer) -> _Example:
    text = parted(document.text, document.title_end)
    defined, listed = abbreviations(text), vocabulary.find(text)
    # A short form that its document defines may mean something else in the next one.
    local = {span for abbreviation in defined for span in abbreviation.uses}
    found = {(mention.start, mention.end): mention.entity for mention in listed}
    names = []
    for start, end, kind, ids in document.mentions:
        if (start, end) not in local and (key := singular_key(spelling := document.text[start:end])):
            entity = ids[0] if ids else found.get((start, end)) or unlisted_id(spelling)
            names.append((key, spelling, kind, entity))
    covered = {at for mention in document.mentions for at in range(mention.start, mention.end)}
    unmarked = Counter(
        singular_key(text[start:end])
        for start, end, *_ in marked.find(text)
        if covered.isdisjoint(range(start, end)) and (start, end) not in local
    )
    kinds = {(mention.start, mention.end): mention.kind for mention in document.mentions}
    keys = [
        singular_key(m.text) if (m.start, m.end) in kinds or covered.isdisjoint(range(m.start, m.end)) else ""
        for m in listed
    ]
    return _Example(document, text, kinds, defined, listed, keys, names, unmarked)


def _name_lessons(examples: Sequence[_Example]) -> Lessons:
    # Each of the vocabulary's matches with its key and gold kind. A part of a longer mention tells nothing.
    judged = [
        (mention, key, example.kinds.get((mention.start, mention.end)))
        for example in examples
        for mention, key in zip(example.listed, example.listed_keys, strict=True)
        if key
    ]
    kinds = _kinds(judged)
    judged = [row for row in judged if row[0].kind in kinds]
    uses, hits = Counter(key for _, key, _ in judged), Counter(key for _, key, kind in judged if kind)
    blocked = {key: mention.text for mention, key, _ in judged if hits[key] < _WORTHWHILE * uses[key]}
    # A name that was seen once could not have been blocked beforehand.
    open_to_doubt = [row for row in judged if row[1] not in blocked or uses[row[1]] == 1]
    return Lessons(kinds, _synonyms(examples), blocked, _thresholds(open_to_doubt, kinds))


def _kinds(judged: Sequence[tuple[Mention, str, str | None]]) -> dict[str, str]:
    """Names count once each, or a few common words would decide."""
    votes: dict[str, Counter[str | None]] = defaultdict(Counter)
    for own, _, kind in dict.fromkeys((mention.kind, key, kind) for mention, key, kind in judged):
        votes[own][kind] += 1
    return {
        own: next(kind for kind, _ in counts.most_common() if kind)
        for own, counts in votes.items()
        if counts[None] <= (1 - _LEAST_SHARE_OF_KIND) * counts.total()
    }


def _thresholds(judged: Sequence[tuple[Mention, str, str | None]], kinds: dict[str, str]) -> dict[str, float]:
    gains: dict[str, dict[float, float]] = defaultdict(lambda: defaultdict(float))
    for mention, _, kind in judged:
        gains[kinds[mention.kind]][mention.confidence] += bool(kind) - _WORTHWHILE
    thresholds = {}
    for kind, gain in gains.items():
        levels = sorted(gain, reverse=True)
        totals = list(accumulate(gain[level] for level in levels))
        best = totals.index(max(totals))
        # Levels that the gold never showed are not held against a match.
        thresholds[kind] = levels[best] if best + 1 < len(levels) else 0.0
    return thresholds


def _synonyms(examples: Sequence[_Example]) -> list[tuple[str, str, str, float]]:
    uses: dict[str, list[tuple[str, str, str]]] = defaultdict(list)
    unmarked: Counter[str] = Counter()
    for example in examples:
        unmarked.update(example.unmarked)
        for key, spelling, kind, entity in example.names:
            uses[key].append((spelling, kind, entity))
    synonyms = []
    for key, marked in sorted(uses.items()):
        if len(marked) >= _WORTHWHILE * (len(marked) + unmarked[key]):
            spelling, kind, entity = Counter(marked).most_common(1)[0][0] if len(marked) > 2 else marked[0]
            synonyms.append(
                (spelling, kind, entity, round((len(marked) + 1) / (len(marked) + unmarked[key] + 1.5), 3))
            )
    return synonyms
