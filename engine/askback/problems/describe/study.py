"""The part of a large corpus that a search learns from: members, a sample, and the outsiders that matter."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from zlib import crc32

import numpy as np

from askback.language.token_stream import TokenStream
from askback.language.word_block import WordBlock
from askback.problems import scale
from askback.problems.describe.fit.relevance import board_association
from askback.problems.describe.fit.task import Task
from askback.problems.describe.index.corpus_index import CorpusIndex
from askback.problems.describe.index.terms import Kind
from askback.problems.describe.options import Options
from askback.problems.describe.result import Description
from askback.problems.measures import Fit
from askback.problems.subsets import Subset
from askback.problems.tokens import blocks_of
from askback.store import Store

# As shares of the documents that may be held: of abstracts, 3,000 members and 6,000 others at a time.
_MEMBERS = 0.026
_OUTSIDERS = 0.052
_TELLING_TERMS = 40
_UNSEEN_SHARE = 0.03  # of a query's hits; with fewer, another round would change little


class Study:
    """A large subset is thinned to a `share`, and all other documents with it, so that precision holds."""

    def __init__(self, store: Store, subset: Subset, within: Subset | None, options: Options) -> None:
        self.store, self.subset = store, subset
        self._within = None if within is None else within.weights
        room = scale.documents_held(store)
        # A high recall rests on the unusual members, and the paper's methods need every one.
        members = _MEMBERS * room * (3 if options.wanted_recall else 1)
        self.share = min(1.0, members / len(subset.weights)) if options.method == "best" else 1.0
        self._batch = max(1, int(_OUTSIDERS * room))
        self._held: set[str] = set()
        self._blocks: list[WordBlock] = []
        self._add(self._thinned(subset.weights))
        self._add(self._thinned(scale.spread_ids(store, self._batch / self.share, self._within)))

    def index(self) -> CorpusIndex:
        return CorpusIndex(TokenStream(self._blocks), self.store, partial=True)

    def add_lookalikes(self, task: Task) -> None:
        """The documents that have most of the terms which tell the members from the sample."""
        board = task.board
        strength = board_association(board) * (task.terms.kinds[board.terms] <= Kind.PAIR)
        best = [column for column in np.argsort(-strength)[:_TELLING_TERMS] if strength[column] > 0]
        texts = {str(getattr(task.terms.query(board.terms[each]), "text", "")): 1.0 for each in best}
        wanted = int(len(self.subset.weights) + self._batch / self.share)
        ids = scale.best_ids(self.store, texts, wanted, self._within)
        self._add(self._thinned(ids))

    def add_mistakes(self, found: Description, looked_exact: bool) -> bool:
        """Take in the documents that a query gets wrong. Return whether it is worth searching again."""
        # Where the subset may be just some query's hits, a single mistake counts.
        wrong = found.extra + found.missed if looked_exact else self._thinned(found.extra)
        unseen = [id for id in wrong if id not in self._held]
        if len(unseen) <= (0 if looked_exact else _UNSEEN_SHARE * self.share * found.hits):
            return False
        self._add(sorted(unseen, key=lambda id: _chance(id[::-1]))[: 2 * self._batch])
        return True

    def _thinned(self, ids: Iterable[str]) -> list[str]:
        return [id for id in ids if self.share == 1 or _chance(id) < self.share]

    def _add(self, ids: list[str]) -> None:
        new = tuple(sorted(set(ids) - self._held))
        self._held.update(new)
        self._blocks += _reader(self.store)(new)


def _chance(id: str) -> float:
    return crc32(id.encode()) * 0.6180339887498949 % 1


def _reader(store: Store) -> Callable[[tuple[str, ...]], list[WordBlock]]:
    """What a study read is kept for the next of the same subset, with other options."""
    return store.cached("studied", lambda: lru_cache(8)(partial(blocks_of, store)), ignores_sets=True)


def in_whole_corpus(folds: list[Fit], studied: Fit, whole: Fit) -> list[Fit]:
    """The folds' fits, with as many more extra hits as the chosen query has outside the study."""
    seen = (studied.hits - studied.found) * whole.size / studied.size
    factor = max(1.0, (whole.hits - whole.found + 1) / (seen + 1))
    return [
        Fit(fold.found, round(fold.found + (fold.hits - fold.found) * factor), fold.size) for fold in folds
    ]
