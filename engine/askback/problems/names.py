"""The words, tags, fields and sets of a corpus, by their first letters: what can be typed next."""

import heapq
from bisect import bisect_left
from collections.abc import Iterable, Iterator

from askback.language.words import fold
from askback.problems.spelling import lexicon
from askback.store import Store

MOST_VALUES = 5000  # of one field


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
    fields = store.state()["fields"]
    yield "@", Names((row["name"], row["size"]) for row in store.read("sets.all"))
    yield ":", Names((name, 0) for name in [*fields, "id", "title", "text", "tag", "major", "entity"])
    concepts = store.value("info.concepts")
    yield "tag:", Names((name, tagged) for name, tagged, _, _ in concepts)
    yield "entity:", Names((name, mentions) for name, _, mentions, in_vocabulary in concepts if in_vocabulary)
    yield "", Names(lexicon(store).frequencies.items())
    for field in fields:
        values = store.value("info.common_values", field=field, limit=MOST_VALUES)
        yield f"{field}:", Names((str(value), count) for value, count in values)
