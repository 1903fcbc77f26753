"""Documents in a list, with the words of a query marked."""

from collections.abc import Sequence
from dataclasses import dataclass

from askback.errors import UsageError
from askback.language.words import tokenize
from askback.problems.resolve import Unknown, resolve
from askback.problems.resolve.text import LONGEST_PHRASE, resolve_text
from askback.problems.search import search
from askback.problems.snippets import Hit, hits
from askback.store import Store
from askback_grammar.resolved import Linked, Values
from askback_grammar.tree import And, Not, Or, Query, Text, all_of, any_of, leaves

LONGEST_LIST = 500


@dataclass
class HitPage:
    """Of all `count` hits, those from place `start` on, counted from 0."""

    query: Query
    count: int
    start: int
    hits: list[Hit]
    cypher: str
    notes: list[str]


def page(store: Store, query: str, dialect: str | None, start: int, limit: int) -> HitPage:
    _check_length(limit)
    found = search(store, query, dialect, start + limit, ranked=True)
    ids = found.ids[start:]
    shown = hits(store, _with_names(store, found.query, ids), ids, found.texts_of(ids))
    return HitPage(runnable(found.query), found.count, start, shown, found.cypher, found.notes)


def excerpts(store: Store, ids: Sequence[str], query: str | None) -> list[Hit]:
    _check_length(len(ids))
    return hits(store, to_mark(store, query, ids), ids)


def runnable(query: Query) -> Query:
    """Without the alternatives that name what the corpus lacks, as another database's query may: ours may not."""
    match query:
        case Or(parts):
            return any_of([runnable(part) for part in parts if not _is_void(part)] or parts)
        case And(parts):
            return all_of(map(runnable, parts))
        case Not(part):
            return Not(runnable(part))
    return query


def _is_void(term: Query) -> bool:
    return (isinstance(term, Values) and not term.values) or (isinstance(term, Linked) and term.ids == ())


def to_mark(store: Store, query: str | None, ids: Sequence[str]) -> Query:
    """Terms under NOT as well: they are why a known document was missed."""
    if not query:
        return Or(())
    tree = resolve(store, query, unknown=Unknown.EMPTY).tree
    return _with_names(store, any_of([tree, Not(tree)]), ids)


def _with_names(store: Store, query: Query, ids: Sequence[str]) -> Query:
    """An entity is marked by the names under which these documents may mention it, or a narrower one."""
    entities = [
        leaf for leaf in leaves(query) if isinstance(leaf, Linked) and leaf.relationship == "MENTIONS"
    ]
    if not entities:
        return query
    exact, broad = (
        [id for leaf in entities if leaf.narrower == wide for id in leaf.ids or ()] for wide in (False, True)
    )
    names = store.value("views.spellings", documents=list(ids), exact=exact, broad=broad)
    phrases = [" ".join(words) for words in map(tokenize, names) if 0 < len(words) <= LONGEST_PHRASE]
    return any_of([query, *(resolve_text(Text(phrase)) for phrase in phrases)])


def _check_length(length: int) -> None:
    if length > LONGEST_LIST:
        raise UsageError(f"a list shows at most {LONGEST_LIST} documents at once", "ask for them in parts")
