"""Finds mentions as gold annotations mark them, from the words and from what the gazetteers found."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from askback.language.entities import crf
from askback.language.entities.features import COLUMNS, Lexicon, Sheet, features_of
from askback.language.entities.lessons import TaggerWeights
from askback.records import GoldMention

EPOCHS = 15
_RATE = 0.08
_DROPOUT = 0.4
_FIRST_SQUARE = 0.1
_NEGLIGIBLE = 0.02
# For F1, a span is worth giving at well under even odds.
_THRESHOLD = 0.35
_MOST_CELLS = 500_000


class Span(NamedTuple):
    probability: float
    start: int
    end: int
    kind: str


class _Rows(dict[str, int]):
    """Numbers the cells of a column as they turn up."""

    def __init__(self, add: Callable[[str], int]) -> None:
        self._add = add

    def __missing__(self, cell: str) -> int:
        self[cell] = row = self._add(cell)
        return row


class _Cells:
    def __init__(self, add: Callable[[str, str], int]) -> None:
        self._columns = [_Rows(partial(add, column)) for column in COLUMNS]

    def __len__(self) -> int:
        return sum(map(len, self._columns))

    def numbers(self, sheet: Sheet) -> crf.Integers:
        """A row for each column, with a number for each token."""
        pairs = zip(self._columns, sheet.columns, strict=True)
        return np.array([list(map(rows.__getitem__, cells)) for rows, cells in pairs], dtype=np.int64)


class Tagger:
    def __init__(self, weights: TaggerWeights, lexicon: Lexicon) -> None:
        self._weights = weights
        self._lexicon = lexicon
        self._transitions = np.array(weights.transitions)
        self._forget()

    def _forget(self) -> None:
        self._cells = _Cells(self._add)
        self._scores = np.zeros((1024, len(self._transitions)))
        self._filled = 1  # row 0 is for the cells that weigh nothing

    def _add(self, column: str, cell: str) -> int:
        weights = list(
            filter(None, map(self._weights.features.get, features_of(column, cell, self._lexicon)))
        )
        if not weights:
            return 0
        if self._filled == len(self._scores):
            self._scores = np.concatenate([self._scores, self._scores])
        self._scores[self._filled] = list(map(sum, zip(*weights, strict=True)))
        self._filled += 1
        return self._filled - 1

    def spans(self, sheet: Sheet, least: float) -> list[Span]:
        """All that are at least so likely. They may overlap."""
        if not sheet.tokens:
            return []
        if len(self._cells) > _MOST_CELLS:
            self._forget()
        numbers = self._cells.numbers(sheet)
        found = crf.likely_spans(self._scores[numbers].sum(axis=0), self._transitions, least)
        kinds = self._weights.kinds
        return [Span(p, sheet.starts[first], sheet.ends[last], kinds[kind]) for p, first, last, kind in found]


def train(
    sheets: Sequence[Sheet],
    gold: Sequence[Sequence[GoldMention]],
    lexicon: Lexicon,
    advance: Callable[[int], object],
) -> TaggerWeights:
    kinds = sorted({mention.kind for mentions in gold for mention in mentions})
    labels = 2 * len(kinds) + 1
    names, starts, features = _feature_lists(sheets, lexicon)
    truth = np.concatenate(
        [_labels(sheet, marked, kinds) for sheet, marked in zip(sheets, gold, strict=True)]
    )
    sequences = _sentences(sheets, truth)
    weights = np.zeros((len(names) + labels, labels))
    squares, mean = np.full_like(weights, _FIRST_SQUARE), np.zeros_like(weights)
    # Few documents need as many steps as many do.
    passes = max(1, min(10, 2000 // len(sequences)))
    for epoch in range(EPOCHS):
        for seed in range(epoch * passes, (epoch + 1) * passes):
            crf.train_epoch(starts, features, truth, sequences, weights, squares, _RATE, _DROPOUT, seed)
        if epoch >= EPOCHS // 2:
            mean += weights / (EPOCHS - EPOCHS // 2)
        advance(1)
    mean = mean.round(3)
    kept = np.flatnonzero(np.abs(mean[: len(names)]).max(axis=1) >= _NEGLIGIBLE)
    table = dict(zip((names[row] for row in kept), mean[kept].tolist(), strict=True))
    return TaggerWeights(kinds, table, mean[len(names) :].tolist(), _THRESHOLD)


def _feature_lists(sheets: Sequence[Sheet], lexicon: Lexicon) -> tuple[list[str], crf.Integers, crf.Integers]:
    """The features' names, where each token's features start, and their numbers."""
    numbers: dict[str, int] = {}
    flat: list[int] = []
    bounds = [0]

    def add(column: str, cell: str) -> int:
        flat.extend(numbers.setdefault(name, len(numbers)) for name in features_of(column, cell, lexicon))
        bounds.append(len(flat))
        return len(bounds) - 2

    cells = _Cells(add)
    rows = np.concatenate([cells.numbers(sheet).T.ravel() for sheet in sheets])
    firsts, lengths = np.array(bounds)[rows], np.diff(bounds)[rows]
    starts = np.concatenate([[0], lengths.cumsum()])
    features = np.array(flat)[np.repeat(firsts - starts[:-1], lengths) + np.arange(starts[-1])]
    return list(numbers), starts[:: len(COLUMNS)].copy(), features


def _labels(sheet: Sheet, mentions: Sequence[GoldMention], kinds: list[str]) -> crf.Integers:
    """Of mentions that overlap, the longest is learned."""
    labels = np.zeros(len(sheet.tokens), dtype=np.int64)
    for start, end, kind, _ in sorted(mentions, key=lambda mention: mention.start - mention.end):
        tokens = sheet.tokens_of(start, end)
        if tokens and not labels[tokens.start : tokens.stop].any():
            labels[tokens.start : tokens.stop] = 2 * kinds.index(kind) + 2
            labels[tokens.start] -= 1
    return labels


def _sentences(sheets: Sequence[Sheet], truth: crf.Integers) -> crf.Integers:
    """Ranges of tokens, cut at full stops outside mentions. Short ones make for more steps."""
    cuts, offset = {0}, 0
    for sheet in sheets:
        stops = (offset + at for at, token in enumerate(sheet.tokens) if token == ".")
        cuts.update(stop + 1 for stop in stops if not truth[stop])
        cuts.add(offset := offset + len(sheet.tokens))
    return np.array(list(pairwise(sorted(cuts))), dtype=np.int64)
