"""Which languages a corpus has."""

from collections import Counter
from collections.abc import Sequence

from askback.language.languages import ENGLISH
from askback.store import Store


def foreign_languages(store: Store) -> tuple[str, ...]:
    """Those other than English. A word of a query is looked for in each."""
    return tuple(sorted(store.state().get("languages", ())))


def languages_of(store: Store, ids: Sequence[str]) -> dict[str, str]:
    found = dict.fromkeys(ids, ENGLISH)
    if ids and (foreign := foreign_languages(store)):
        for row in store.read("analysis.in_languages", ids=list(ids), languages=list(foreign)):
            found.update(dict.fromkeys(row["ids"], row["language"]))
    return found


def documents_by_language(store: Store) -> dict[str, int]:
    """The commonest comes first."""
    counts: Counter[str] = Counter()
    for row in store.read("blocks.languages"):
        counts.update(row["languages"] or {ENGLISH: row["size"]})
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))
