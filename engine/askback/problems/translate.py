"""`translate`: a query in another engine's language, meaning there what it means here."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import product
from math import prod

from askback.errors import QueryError, UsageError
from askback.language.inflections import usual_inflections
from askback.problems.resolve import ResolvedQuery, Unknown, resolve
from askback.problems.resolve.reading import is_foreign, pointing_into
from askback.problems.resolve.text import Forms
from askback.problems.scale import occurring
from askback.problems.search import pasteable
from askback.problems.spelling import corpus_forms
from askback.store import Store
from askback_cypher.compiler import compile_query
from askback_cypher.schema import Schema
from askback_grammar import dialects
from askback_grammar.printer import as_written
from askback_grammar.resolved import Linked, Values, Words
from askback_grammar.tree import Query, leaves, map_leaves

TARGETS = (*dialects.WRITABLE, "cypher")
_MOST_LOOKED_UP = 500  # spellings of one phrase


@dataclass
class Translation:
    """`notes` name every repair, and all that could not be carried over exactly."""

    text: str
    notes: list[str]

    def __str__(self) -> str:
        return self.text


def translate(
    store: Store, query: str | Query, from_: str, to: str, earlier: Mapping[int, Query] | None = None
) -> Translation:
    if to not in TARGETS:
        raise UsageError(f"{to!r} is no dialect that askback writes", f"choose one of {', '.join(TARGETS)}")
    with pointing_into(query):
        if to == "cypher":
            return _to_cypher(store, query, from_, earlier)
        if to == "askback":
            resolved = resolve(None, query, from_, earlier)
        else:
            resolved = _for_export(store, query, from_, earlier)
        written = dialects.write(resolved.tree, to)
    notes = [*resolved.notes, *(note.message for note in written.notes)]
    return Translation(written.text, list(dict.fromkeys(notes)))


def export_tree(store: Store, query: str | Query) -> Query:
    """The resolved query, whose words stand for real forms only: ready for `dialects.write`."""
    return _for_export(store, query, None, None).tree


def _for_export(
    store: Store, query: str | Query, dialect: str | None, earlier: Mapping[int, Query] | None
) -> ResolvedQuery:
    # The headings and journals of a foreign strategy are those of its own database, not of this corpus.
    names = None if is_foreign(dialect) or not store.exists() else store
    resolved = resolve(names, query, dialect, earlier, _real_forms(store), unknown=Unknown.TRUSTED)
    return replace(resolved, tree=map_leaves(resolved.tree, partial(_without_stray_forms, store)))


def _without_stray_forms(store: Store, leaf: Query) -> Query:
    """An unusual form of a word stays in a phrase only where the corpus has it in that phrase."""
    if not isinstance(leaf, Words) or len(leaf.tokens) < 2 or any(t.kind == "pattern" for t in leaf.tokens):
        return leaf
    choices = [token.forms_in(None) for token in leaf.tokens]
    kept = [set(usual_inflections(token.text)) for token in leaf.tokens]
    if all(map(set.issuperset, kept, choices)) or prod(map(len, choices)) > _MOST_LOOKED_UP:
        return leaf
    for phrase in occurring(store, [" ".join(forms) for forms in product(*choices)]):
        for own, form in zip(kept, phrase.split(), strict=True):
            own.add(form)
    tokens = (
        replace(token, forms=tuple(form for form in token.forms if form in own))
        for token, own in zip(leaf.tokens, kept, strict=True)
    )
    return replace(leaf, tokens=tuple(tokens))


def _real_forms(store: Store) -> Forms:
    @cache
    def source() -> Forms:  # not before a word asks: looking for the corpus may start its server
        return corpus_forms(store) if store.exists() else usual_inflections

    return lambda word: source()(word)


def _to_cypher(
    store: Store, query: str | Query, dialect: str, earlier: Mapping[int, Query] | None
) -> Translation:
    if store.exists():
        resolved, schema = resolve(store, query, dialect, earlier), store.schema
    else:
        resolved, schema = resolve(None, query, dialect, earlier), Schema(store.namespace or "")
        for leaf in leaves(resolved.tree):
            if isinstance(leaf, Linked | Values):
                raise QueryError(
                    f"the Cypher for {leaf} depends on what a corpus holds, and {store.connection} has none",
                    "load documents first, or name their corpus with --db",
                    code="untranslatable",
                    span=as_written(leaf).span,
                )
    return Translation(pasteable(compile_query(resolved.tree, schema)), resolved.notes)
