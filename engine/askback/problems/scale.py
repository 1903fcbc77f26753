"""A large corpus is never read whole. Work on it starts from a sample, and from the full-text index."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from askback.problems.resolve import resolve
from askback.store import Store
from askback_cypher.escape import Statement
from askback_cypher.lucene import EVERYTHING, to_lucene
from askback_grammar.tree import Or, Text, leaves

# About 115,000 abstracts, which `describe` indexes in 1.2 GB.
MOST_TOKENS_HELD = 25_000_000
_MOST_TEXTS = 100  # each may take several of Lucene's 1,024 clauses


def document_count(store: Store) -> int:
    return store.cached("document count", lambda: int(store.value("documents.count")), ignores_sets=True)


def tokens_stored(store: Store) -> int:
    """As of the last call of `store.state`."""
    return store.cached("tokens stored", lambda: int(store.value("scale.tokens")), ignores_sets=True)


def is_large(store: Store) -> bool:
    return tokens_stored(store) > MOST_TOKENS_HELD


def documents_held(store: Store) -> int:
    """How many documents of this corpus's usual length may be in memory at once."""
    return MOST_TOKENS_HELD * document_count(store) // max(1, tokens_stored(store))


def spread_ids(store: Store, count: float, within: Collection[str] | None = None) -> list[str]:
    """Every so-manyth document, about `count` in all."""
    if within is not None:
        return sorted(within)[:: max(1, round(len(within) / count))]
    ids: list[str] = store.value("scale.spread_ids", step=max(1.0, document_count(store) / count))
    return ids


def best_ids(
    store: Store, texts: Mapping[str, float], limit: int, within: Collection[str] | None = None
) -> list[str]:
    """The documents that Lucene's BM25 finds best for weighted words and phrases."""
    heaviest = sorted((text for text in texts if texts[text] > 0), key=lambda text: -texts[text])[
        :_MOST_TEXTS
    ]
    # Inflections of one word give one clause.
    boosts = dict(zip(_clauses(store, heaviest)[::-1], map(texts.get, heaviest[::-1]), strict=True))
    query = " ".join(f"({clause})^{boost:.6f}" for clause, boost in boosts.items())
    depth = limit
    while query:  # the index knows nothing of subsets, so it is asked for more until enough are left
        found = _on_index(store, "best", query=query, limit=depth)
        kept = [id for id in found if within is None or id in within]
        if len(kept) >= limit or len(found) < depth:
            return kept[:limit]
        depth = int(depth * min(20, 1.5 * limit / max(len(kept), 1)))
    return []


def hit_counts(store: Store, alternatives: Sequence[Sequence[str]], most: int) -> list[int]:
    """For each list of words, how many documents have one of them, up to `most`."""
    queries = [" ".join(f"({clause})" for clause in set(_clauses(store, words))) for words in alternatives]
    return _on_index(store, "counts", queries=queries, limit=most)


def occurring(store: Store, words: Sequence[str]) -> list[str]:
    """Those that some document has just as they are written."""
    return _on_index(store, "occurring", words=list(words))


def _clauses(store: Store, texts: Sequence[str]) -> list[str]:
    resolved = resolve(store, Or(tuple(map(Text, texts)))).tree if texts else Or(())
    return [(to_lucene(leaf) or EVERYTHING).text for leaf in leaves(resolved)]


def _on_index(store: Store, name: str, **parameters: object) -> list[Any]:
    statement = Statement(
        store.schema.statement(f"scale.{name}"), {"index": store.schema.word_index, **parameters}
    )
    found: list[Any] = store.connection.read(statement)[0]["found"]
    return found
