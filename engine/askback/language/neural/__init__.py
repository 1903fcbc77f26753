"""Pretrained networks, loaded by name from Hugging Face. They need the `neural` extra."""

from askback.language.neural.loading import has_extra, loading, require_extra
from askback.language.neural.relevance import embed, rerank, similarities

__all__ = ["embed", "has_extra", "loading", "require_extra", "rerank", "similarities"]
