"""Which documents are read and compared: all that may be hits or, of very many, a shortlist."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

import numpy as np

from askback.language.token_stream import Array
from askback.problems.batches import batched
from askback.problems.bridge import bridged, has_bridge
from askback.problems.scale import best_ids, document_count, spread_ids
from askback.problems.search import in_order
from askback.problems.similar.profile import Profile
from askback.problems.similar.space import Space
from askback.problems.tokens import term_counts
from askback.store import Row, Store

T = TypeVar("T")

MOST_READ = 30_000
SHORTLIST = 1500
_SAMPLE = 600
_MARKS_READ = 1500
_QUERY_TERMS = 30
_COMMONEST_SHARE = 0.2
_MARKS_PER_SHORTLIST = 25
_RAREST_LANGUAGE = 0.03  # as a share of the documents; fewer may be wrong guesses


@dataclass(frozen=True)
class Request:
    """`within` is None for the whole corpus, and `limit` for all hits."""

    yes: Mapping[str, float]
    no: frozenset[str]
    within: frozenset[str] | None
    limit: int | None
    thorough: bool
    neural: bool
    encoder: str | None

    @cached_property
    def marked(self) -> frozenset[str]:
        return self.no.union(self.yes)


@dataclass(frozen=True)
class Pool:
    """The `space` that was made for `request`. Where `shortlisted`, it holds only the likelier documents."""

    request: Request
    space: Space
    model: str
    shortlisted: bool = False
    texts: dict[str, Row] = field(default_factory=dict)  # of the runners-up, the likely next hits

    def serves(self, request: Request) -> bool:
        """Whether the marks were all that changed, and in a shortlist's case, not by much."""
        first = self.request
        if (request.within, request.neural, request.encoder) != (first.within, first.neural, first.encoder):
            return False
        if not self.shortlisted:
            return request.within is None or request.marked - request.within == self._outsiders
        new = request.marked - first.marked
        return (
            not request.thorough
            and request.limit is not None
            and request.limit <= max(first.limit or 0, SHORTLIST // 4)
            and first.no <= request.no
            and first.yes.keys() <= request.yes.keys()
            and len(new) < min(len(first.marked), _MARKS_PER_SHORTLIST)
            and new <= self.space.row_of.keys()
        )

    def allowed(self) -> Array:
        """A new mask of the rows that lie within what was asked for."""
        return self._allowed.copy()

    @cached_property
    def languages(self) -> list[str]:
        return _languages(self.space.languages)

    @cached_property
    def _allowed(self) -> Array:
        within = self.request.within
        return np.array([within is None or id in within for id in self.space.ids], bool)

    @cached_property
    def _outsiders(self) -> frozenset[str]:
        return self.request.marked - (self.request.within or frozenset())


def last_pool(store: Store) -> Pool | None:
    return _kept(store).get("last")


def pool_for(store: Store, request: Request) -> Pool:
    """The last pool is kept until the documents change, so a call with one more mark reads nothing."""
    pool = last_pool(store)
    if pool is None or not pool.serves(request):
        pool = _kept(store)["last"] = _new_pool(store, request)
    return pool


def population(store: Store, request: Request) -> int:
    return document_count(store) if request.within is None else len(request.within)


def _kept(store: Store) -> dict[str, Pool]:
    return store.cached("similar", dict, ignores_sets=True)


def _new_pool(store: Store, request: Request) -> Pool:
    size = population(store, request)
    if size > MOST_READ and not request.thorough and request.limit is not None and 4 * request.limit < size:
        return _shortlist(store, request, size)
    ids = None if request.within is None else in_order(list(request.within | request.marked))
    return _read(store, request, ids)


def _read(
    store: Store,
    request: Request,
    ids: list[str] | None,
    sample: list[str] | None = None,
    size: int | None = None,
) -> Pool:
    counts, model = term_counts(store, ids), "words"
    if len(set(counts.languages)) > 1 and has_bridge(store):
        counts, model = bridged(store, counts), "bridge"
    embeddings = _embeddings(store, counts.ids, request.encoder) if request.neural else None
    space = Space(counts, sample, size, embeddings)
    return Pool(request, space, "neural" if request.neural else model, sample is not None)


def _embeddings(store: Store, ids: list[str], encoder: str | None) -> Array:
    from askback.language.neural import embed

    rows = (row for batch in batched(ids, 4096) for row in store.read("documents.texts", ids=batch))
    return embed([f"{row['title']}\n{row['text']}".strip() for row in rows], encoder)


def _shortlist(store: Store, request: Request, size: int) -> Pool:
    """A first profile, learned beside a sample, asks the full-text index for the documents worth reading."""
    sample = spread_ids(store, _SAMPLE, request.within)
    marks = [id for side in (request.yes, request.no) for id in _some(in_order(list(side)), _MARKS_READ)]
    known = list(dict.fromkeys([*marks, *sample]))
    counts = term_counts(store, known)
    languages = _languages(counts.languages)
    crosses = len(set(counts.languages)) > 1 and has_bridge(store)
    wordings = [bridged(store, counts, language) for language in languages] if crosses else [counts]
    wanted = max(SHORTLIST // len(wordings), 2 * (request.limit or 0))
    for wording in wordings:
        first = Profile.learn(Space(wording, sample, size), request.yes, request.no)
        known += best_ids(store, _query(first), wanted + len(request.marked), request.within)
    return _read(store, request, list(dict.fromkeys(known)), sample, size)


def _languages(of_documents: list[str]) -> list[str]:
    least = _RAREST_LANGUAGE * len(of_documents)
    return [language for language, count in Counter(of_documents).most_common() if count >= least]


def _query(profile: Profile) -> dict[str, float]:
    space = profile.space
    columns = profile.strongest(3 * _QUERY_TERMS)
    rare = [column for column in columns if space.shares[column] <= _COMMONEST_SHARE] or columns
    return {space.spellings[column]: float(profile.terms[column]) for column in rare[:_QUERY_TERMS]}


def _some(items: Sequence[T], most: int) -> list[T]:
    return list(items[:: -(-len(items) // most) or 1])
