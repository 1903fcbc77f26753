"""Which of some documents match a query, at a cost that follows their number and not the corpus's."""

import json
from collections.abc import Sequence

from askback.problems.resolve import ResolvedQuery, resolve
from askback.problems.resolve.fields import FieldValues
from askback.problems.search import matching_ids
from askback.store import Store
from askback_cypher.clauses import Clauses, Parameters
from askback_cypher.escape import Statement
from askback_grammar.resolved import Linked, Phrases, Resolved, Stated
from askback_grammar.tree import And, Not, Or, Query, any_of

# For this share of the corpus or more, the index is quicker than reading each document.
_INDEXED_SHARE = 0.02


class Sifter:
    """`verdicts` say of `field:text` whether any document has that whole value, which only all of them can tell."""

    def __init__(self, store: Store, ids: list[str]) -> None:
        self.store, self.ids = store, ids
        self.verdicts = _verdicts(store)

    def resolved(self, query: str) -> ResolvedQuery:
        return resolve(self.store, query, among=self.ids, whole_values=self.verdicts)

    def hits(self, tree: Query) -> set[str]:
        return sift(self.store, tree, self.ids)

    def kept_verdicts(self) -> str | None:
        """For the corpus's state."""
        return json.dumps(self.verdicts) if self.verdicts else None


def verdicts_after(store: Store, new_ids: list[str]) -> str | None:
    """New documents may be the first to have a whole value."""
    sifter = Sifter(store, new_ids)
    for term in [term for term, is_whole in sifter.verdicts.items() if not is_whole]:
        field, _, text = term.partition(":")
        values = FieldValues(store.value("routes.field_values", ids=new_ids, field=field))
        sifter.verdicts[term] = bool(values.equal_to(text))
    return sifter.kept_verdicts()


def _verdicts(store: Store) -> dict[str, bool]:
    return dict(json.loads(store.state().get("whole_values") or "{}"))


def sift(store: Store, query: Query, ids: Sequence[str]) -> set[str]:
    """`query` was resolved among `ids`, which are not analysed."""
    if len(ids) >= _INDEXED_SHARE * store.value("documents.count"):
        return set(matching_ids(store, query)).intersection(ids)
    return read_each(store, query, set(ids))


def read_each(store: Store, query: Query, ids: set[str]) -> set[str]:
    """A term is tried only on the documents that are still undecided."""
    if not ids:
        return set()
    match query:
        case Not(part):
            return ids - read_each(store, part, ids)
        case And(parts):
            for part in parts:
                ids = read_each(store, part, ids)
            return ids
        case Or(parts):
            found: set[str] = set()
            for part in parts:
                found |= read_each(store, part, ids - found)
            return found
    also = ids.intersection(query.also) if isinstance(query, Resolved) else set()
    if isinstance(query, Stated):
        return also
    if isinstance(query, Phrases):
        return also | read_each(store, any_of(query.words), ids) if query.words else also
    parameters = Parameters()
    clauses = Clauses(store.schema, parameters.add)
    test = _link_test(clauses, query) if isinstance(query, Linked) else clauses.test(query)
    documents = (
        f"UNWIND {parameters.add(list(ids))} AS id MATCH (d:{store.schema.label('Document')} {{id: id}})"
    )
    statement = Statement(f"{documents} WHERE {test} RETURN collect(id) AS ids", parameters)
    return also.union(store.connection.read(statement)[0]["ids"])


def _link_test(clauses: Clauses, term: Linked) -> str:
    """From the document upwards, where a search goes down from the concept."""
    conditions = clauses.link_conditions(term)
    if term.ids is not None:
        conditions.append(f"concept.id IN {clauses.hold(list(term.ids))}")
    upwards = "()-[:BROADER*0..]->" if term.narrower and term.ids is not None else ""
    where = f" WHERE {' AND '.join(conditions)}" if conditions else ""
    return f"EXISTS {{ (d)-[link:{term.relationship}]->{upwards}(concept){where} }}"
