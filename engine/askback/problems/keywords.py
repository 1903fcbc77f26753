"""`keywords`: the phrases that say what a document is about, or what sets a subset apart."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from math import log
from typing import Any

from askback.language.keyphrases.candidates import Candidate, Key, candidates, parts_of
from askback.language.keyphrases.ranking import Rarity, distinct, spelling, weights
from askback.problems.noted import Noted
from askback.problems.samples import OPENING, drawn_from, drawn_outside, select_to_sample, texts
from askback.problems.scale import document_count
from askback.problems.search import in_order
from askback.problems.spelling import lexicon
from askback.problems.wording import check_count
from askback.store import Row, Store
from askback_grammar.tree import Query, Text

SAMPLE = 2000
MOST_KEYWORDS = 1000
_BACKGROUND, _LEAST_BACKGROUND = 1000, 10


@dataclass(frozen=True)
class Keyword:
    """The best has a `score` of 1. `document` is None for a keyword of several documents."""

    text: str
    score: float
    query: Query
    document: str | None


def keywords(store: Store, subset: Any, limit: int, each: bool) -> Noted[Keyword]:
    check_count("limit", limit, 1, MOST_KEYWORDS)
    words = lexicon(store)
    rarity = store.cached("rarity", lambda: Rarity(words.frequencies), ignores_sets=True)
    # Programs ask for one id after another, and looking each up first would take as long as the work.
    is_one_id = isinstance(subset, list) and len(subset) == 1 and isinstance(subset[0], str)
    for row in texts(store, subset, "Finding keywords") if is_one_id else ():
        return Noted(_of_document(row, rarity, limit))
    chosen = select_to_sample(store, subset, "take keywords from", None if each else SAMPLE)
    result: Noted[Keyword] = Noted(notes=chosen.notes)
    if each or len(chosen.weights) == 1:
        for row in texts(store, in_order(chosen.ids), "Finding keywords"):
            result += _of_document(row, rarity, limit)
        return result
    if len(chosen.weights) > SAMPLE:
        result.notes.append(f"the keywords are those of a sample of {SAMPLE:,} documents")
    others = [] if subset is None else _others(store, chosen.weights)
    result += _of_subset(store, chosen.weights, others, rarity, limit)
    return result


def _of_document(row: Row, rarity: Rarity, limit: int) -> list[Keyword]:
    found = candidates(row["title"], row["text"], row["language"])
    scores = weights(found, row["language"], rarity)
    return _best(scores, lambda key: spelling(found[key].spellings), limit, row["id"])


def _of_subset(
    store: Store, members: Mapping[str, float], others: list[str], rarity: Rarity, limit: int
) -> list[Keyword]:
    """A phrase counts by its standing in each member, and by how much rarer it is in the other documents."""
    drawn = drawn_from(members, SAMPLE)
    standing: dict[Key, float] = defaultdict(float)
    uses: dict[Key, list[tuple[str, ...]]] = defaultdict(list)
    inside: Counter[Key] = Counter()
    for row, found in _openings(store, drawn, "Finding keywords"):
        inside.update({part for key in found for part in parts_of(key)})
        for key, weight in weights(found, row["language"], rarity).items():
            # With no others to rule out `year` and `results`, only a high standing counts.
            standing[key] += members[row["id"]] * weight ** (0.5 if others else 3)
            uses[key].append(found[key].spellings[-1])
    # What only one member has says little of them all.
    scores = {key: value if inside[key] > 1 else value / len(drawn) for key, value in standing.items()}
    if others:
        outside: Counter[Key] = Counter()
        for parts in _phrases_of(store, others):
            outside.update(parts.intersection(scores))
        for key in scores:
            lift = inside[key] / len(drawn) / ((outside[key] + 1) / (len(others) + 1))
            scores[key] *= max(log(lift), 0.001)
    return _best(scores, lambda key: spelling(uses[key]), limit, None)


def _openings(store: Store, ids: list[str], task: str) -> Iterator[tuple[Row, dict[Key, Candidate]]]:
    for row in texts(store, ids, task):
        yield row, candidates(row["title"], row["text"][:OPENING], row["language"])


def _phrases_of(store: Store, others: list[str]) -> list[frozenset[Key]]:
    """Most subsets are compared with the same others, so the last are kept."""
    kept: dict[str, dict[str, frozenset[Key]]] = store.cached("other phrases", dict, ignores_sets=True)
    last = kept.get("last", {})
    known = {id: last[id] for id in others if id in last}
    for row, found in _openings(store, [id for id in others if id not in known], "Comparing with the rest"):
        known[row["id"]] = frozenset(part for key in found for part in parts_of(key))
    kept["last"] = known
    return list(known.values())


def _others(store: Store, members: Mapping[str, float]) -> list[str]:
    if document_count(store) - len(members) < min(_LEAST_BACKGROUND, len(members)):
        return []
    return drawn_outside(store, members, _BACKGROUND)


def _best(
    scores: Mapping[Key, float], spelled: Callable[[Key], str], limit: int, document: str | None
) -> list[Keyword]:
    ordered = sorted(scores, key=scores.__getitem__, reverse=True)
    phrases: Iterator[tuple[Key, str]] = ((key, spelled(key)) for key in ordered)
    return [
        Keyword(text, round(scores[key] / scores[ordered[0]], 4), Text(text), document)
        for key, text in islice(distinct(phrases), limit)
    ]
