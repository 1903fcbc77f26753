"""`similar`: the rest of the corpus, in the order of its likeness to some examples."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from askback.errors import UsageError
from askback.language.stems import stems
from askback.language.token_stream import Array
from askback.language.words import tokenize
from askback.problems import sets
from askback.problems.batches import batched
from askback.problems.definition import Definition
from askback.problems.rank.results import RankedHit, RankedTerm
from askback.problems.similar.links import link
from askback.problems.similar.pools import Pool, Request, last_pool, pool_for, population
from askback.problems.similar.profile import Profile
from askback.problems.similar.results import Similar
from askback.problems.snippets import Marker
from askback.problems.subsets import Subset, select
from askback.problems.wording import counted, listed
from askback.store import Row, Store
from askback_grammar.resolved import Token, Words
from askback_grammar.tree import Or

TERMS_FOR, TERMS_AGAINST, REASONS = 15, 5, 5
_RUNNERS_UP = 30
_TEXTS_AT_ONCE = 4096


@dataclass(frozen=True)
class Options:
    limit: int | None = 10
    thorough: bool = False
    neural: bool = False
    encoder: str | None = None
    save: str | None = None
    replace: bool = False
    link: bool = False

    def __post_init__(self) -> None:
        if self.limit is not None and (not isinstance(self.limit, int | np.integer) or self.limit < 0):
            raise UsageError(f"the limit cannot be {self.limit!r}", "give 0 or more, or None for all")
        if self.save is not None:
            sets.check_name(self.save)
        if self.neural or self.encoder:
            from askback.language.neural import require_extra

            require_extra()


def similar(store: Store, subset: Any, yes: Any, no: Any, within: Any, options: Options) -> Similar:
    if subset is None and yes is None:
        raise UsageError("there are no examples", "give a subset, or some documents as yes")
    if options.link:
        store.schema  # noqa: B018 - where there is no corpus, `writing` would make one
        with store.writing():  # so that no document changes between its reading and its links
            return _similar(store, subset, yes, no, within, options, is_writer=True)
    store.state()
    return _similar(store, subset, yes, no, within, options, is_writer=False)


def _similar(
    store: Store, subset: Any, yes: Any, no: Any, within: Any, options: Options, is_writer: bool
) -> Similar:
    examples, approved, rejected, scope = (_selected(store, given) for given in (subset, yes, no, within))
    if both := sorted(approved.weights.keys() & rejected.weights.keys()):
        raise UsageError(f"marked both yes and no: {listed(both)}", "take one of the two marks away")
    wanted = {id: weight for id, weight in examples.weights.items() if id not in rejected.weights}
    wanted |= approved.weights
    name = approved.name if subset is None else examples.name
    notes = [note for chosen in (examples, approved, rejected, scope) for note in chosen.notes]
    if not wanted:
        cause = f"all of {name} is marked no" if examples.weights else f"{name} has no documents"
        raise UsageError("; ".join([cause, *notes]), "give at least one document that is wanted")

    request = Request(
        wanted,
        frozenset(rejected.weights),
        None if within is None else frozenset(scope.weights),
        options.limit,
        options.thorough or (options.link and len(wanted) > 1),
        options.neural or options.encoder is not None,
        options.encoder,
    )
    pool = pool_for(store, request)
    space = pool.space
    profile = Profile.learn(space, wanted, request.no)
    scores = profile.scores()
    unmarked = pool.allowed()
    unmarked[space.rows(request.marked)] = False
    rows = space.best(scores, np.flatnonzero(unmarked), options.limit and options.limit + _RUNNERS_UP)
    texts = _texts(store, pool, [space.ids[row] for row in rows.tolist()], options.limit)
    hits = [_hit(profile, scores, document) for document in texts]
    marked = request.marked if request.within is None else request.marked & request.within
    result = Similar(
        name,
        pool.model,
        [hit.id for hit in hits],
        hits,
        _terms(profile, against=bool(request.no)),
        notes + _notes(pool, request),
        list(wanted),
        rejected.ids,
        population(store, request) - len(marked),
    )
    if options.save is not None:
        ranks = _ranks(hits)
        if is_writer:
            sets.check_free(store, options.save, ranks, options.replace)
            store.write(*sets.saving(options.save, ranks))
        else:
            sets.save(store, options.save, ranks, Definition(), options.replace)
        result.saved = options.save
    if options.link:
        result.links = link(store, pool, request)
    return result


def _selected(store: Store, given: Any) -> Subset:
    """Ids that the last call has read need no second look in the database."""
    if given is None:
        return Subset("", {})
    if isinstance(given, list | tuple | set | frozenset) and set(map(type, given)) <= {str}:
        pool = last_pool(store)
        if not given or (pool and all(map(pool.space.row_of.__contains__, given))):
            return Subset("the subset", dict.fromkeys(given, 1.0))
    return select(store, given)


def _texts(store: Store, pool: Pool, ids: list[str], limit: int | None) -> Iterator[Row]:
    """Of the first `limit` ids. The others come along, which spares a loop most of its round trips."""
    kept = pool.texts.copy()
    if all(id in kept for id in ids[:limit]):
        yield from map(kept.__getitem__, ids[:limit])
        return
    rows = (row for batch in batched(ids, _TEXTS_AT_ONCE) for row in store.read("documents.texts", ids=batch))
    yield from islice(rows, limit)
    pool.texts.clear()
    pool.texts.update((row["id"], row) for row in rows)


def _hit(profile: Profile, scores: Array, document: Row) -> RankedHit:
    row = profile.space.row_of[document["id"]]
    reasons = profile.reasons(row, REASONS)
    marker = _marker(document, reasons, profile.space.languages[row])
    title, snippet = marker.title(document["title"]), marker.snippet(document["text"])
    score = min(1.0, float(scores[row]))
    return RankedHit(document["id"], score, title.text, snippet.text, snippet.marks, title.marks, reasons)


def _marker(document: Row, words: list[str], language: str) -> Marker:
    starts = tuple(word[:3] for word in words)
    written = [
        word for word in {*tokenize(f"{document['title']} {document['text']}")} if word.startswith(starts)
    ]
    stemmed = list(zip(written, stems(written, language), strict=True))
    forms = (tuple(form for form, its in stemmed if its == stem) for stem in stems(words, language))
    return Marker(Or(tuple(Words((Token("inflected", each[0], forms=each),)) for each in forms if each)))


def _terms(profile: Profile, against: bool) -> list[RankedTerm]:
    sides = {
        "yes": profile.strongest(TERMS_FOR),
        "no": profile.strongest(TERMS_AGAINST, -1) if against else [],
    }
    return [
        RankedTerm(profile.space.spellings[column], float(profile.terms[column]), source)
        for source, columns in sides.items()
        for column in columns
    ]


def _ranks(hits: list[RankedHit]) -> dict[str, float]:
    """A set's ranks lie above 0 and up to 1, and a cosine may be negative."""
    if not hits:
        return {}
    zero = min(0, hits[-1].score - 1e-3)
    return {hit.id: (hit.score - zero) / (hits[0].score - zero) for hit in hits}


def _notes(pool: Pool, request: Request) -> list[str]:
    space, notes = pool.space, []
    rows = space.rows(request.yes)
    if not request.neural and not (space.terms.indptr[rows + 1] - space.terms.indptr[rows]).any():
        notes.append("the examples have no telling words, so the order means nothing")
    if pool.model == "words" and len(pool.languages) > 1:
        notes.append(
            f"documents in different languages ({listed(pool.languages)}) share few words; "
            "load a word list with askback vocabulary, or use --neural"
        )
    if pool.shortlisted:
        notes.append(
            f"compared {counted(len(space.ids), 'document')}, most of them picked by the examples' words; "
            "--thorough compares all"
        )
    return notes
