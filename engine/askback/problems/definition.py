"""What defined a subset. A description may not use it, or it would only repeat the question."""

from dataclasses import dataclass

from askback.store import Store
from askback_grammar.resolved import Linked, Values
from askback_grammar.tree import Query, SavedSet, leaves


@dataclass(frozen=True)
class Definition:
    query: str | None = None
    fields: frozenset[str] = frozenset()
    entities: frozenset[str] = frozenset()  # of tags


def definition_of(store: Store, resolved: Query) -> Definition:
    terms = list(leaves(resolved))
    fields = {term.field for term in terms if isinstance(term, Values)}
    tags = [term for term in terms if isinstance(term, Linked) and term.relationship == "TAGGED"]
    entities = {id for tag in tags for id in tag.ids or ()}
    if names := [term.name for term in terms if isinstance(term, SavedSet)]:
        for row in store.read("sets.definitions", names=names):
            fields.update(row["fields"] or ())
            entities.update(row["entities"] or ())
    return Definition(str(resolved), frozenset(fields), frozenset(entities))
