"""The words, tags, fields and sets of a corpus, by their first letters: what can be typed next."""

import heapq
from bisect import bisect_left
from collections.abc import Iterable, Iterator

from askback.language.words import fold
from askback.problems.spelling import lexicon
from askback.store import Store

MOST_VALUES = 5000  # of one field
ANY_CONCEPT = "*"  # in place of a prefix: tags and entities together


class Names:
    def __init__(self, uses: Iterable[tuple[str, int]] = ()) -> None:
        entries = sorted((fold(name), -count, name) for name, count in uses)
        self._keys = [key for key, _, _ in entries]
        self._ranked = [(rank, name) for _, rank, name in entries]

    def starting(self, prefix: str, limit: int) -> list[tuple[str, int]]:
        """Each with how often it is used, the commonest first. Case and accents do not matter."""
        key = fold(prefix)
        first, last = bisect_left(self._keys, key), bisect_left(self._keys, key + "\U0010ffff")
        return [(name, -rank) for rank, name in heapq.nsmallest(limit, self._ranked[first:last])]


def corpus_names(store: Store) -> Iterator[tuple[str, Names]]:
    """Names by what stands before them in a query: `@`, `tag:`, `year:`, or nothing for words.

    Those of the fields themselves come under `:`. What is quick to read comes first.
    """
    for prefix in ["@", ":", "tag:", "entity:", "", *(f"{field}:" for field in store.state()["fields"])]:
        yield prefix, names_after(store, prefix)


def names_after(store: Store, prefix: str) -> Names:
    fields = store.state()["fields"]
    if prefix == ":":
        return Names((name, 0) for name in [*fields, "id", "title", "text", "tag", "major", "entity"])
    if prefix not in ("@", "tag:", "entity:", ANY_CONCEPT, "") and prefix[:-1] not in fields:
        return Names()
    return store.cached(("names", prefix), lambda: Names(_uses(store, prefix)), ignores_sets=prefix != "@")


def _uses(store: Store, prefix: str) -> Iterable[tuple[str, int]]:
    if prefix == "@":
        return ((row["name"], row["size"]) for row in store.read("sets.all"))
    if prefix == "":
        return lexicon(store).frequencies.items()
    if prefix not in ("tag:", "entity:", ANY_CONCEPT):
        values = store.value("info.common_values", field=prefix[:-1], limit=MOST_VALUES)
        return ((str(value), count) for value, count in values)
    concepts = store.cached("concept uses", lambda: store.value("info.concepts"), ignores_sets=True)
    if prefix == "entity:":
        return ((name, mentions) for name, _, mentions, in_vocabulary in concepts if in_vocabulary)
    return (
        (name, tagged + mentions * (prefix == ANY_CONCEPT)) for name, tagged, mentions, _ in concepts if name
    )
