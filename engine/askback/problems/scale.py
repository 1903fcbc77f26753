"""A large corpus is never read whole. Work on it starts from a sample, and from the full-text index."""

from askback.store import Store

# About 115,000 abstracts, which `describe` indexes in 1.2 GB.
MOST_TOKENS_HELD = 25_000_000


def tokens_stored(store: Store) -> int:
    """As of the last call of `store.state`."""
    return store.cached("tokens stored", lambda: int(store.value("scale.tokens")), ignores_sets=True)


def is_large(store: Store) -> bool:
    return tokens_stored(store) > MOST_TOKENS_HELD


def spread_ids(store: Store, tokens: float) -> list[str]:
    """Every so-manyth document, with about that many tokens in all."""
    ids: list[str] = store.value("scale.spread_ids", step=max(1.0, tokens_stored(store) / tokens))
    return ids
