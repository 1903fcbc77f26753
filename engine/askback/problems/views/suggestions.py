"""Completion for a box on a page: names are read when they are first asked for."""

from functools import partial
from itertools import islice

from askback.problems.completion import Completion, completions
from askback.problems.names import ANY_CONCEPT, names_after
from askback.store import Store

_LONGEST_TERM = 2000


def complete(store: Store, text: str, limit: int, entity: bool) -> list[Completion]:
    if not store.exists():
        return []
    if entity:
        found = names_after(store, ANY_CONCEPT).starting(text.strip(), limit)
        return [Completion(name, len(text), name, uses) for name, uses in found]
    return list(islice(completions(text[-_LONGEST_TERM:], partial(names_after, store), limit), limit))
