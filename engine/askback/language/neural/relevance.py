"""How well passages fit a query: by a cross-encoder, or by the angle between their embeddings."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from askback.language.neural.loading import loading

RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
_BATCH = 8  # on a CPU, larger batches only add padding


def rerank(query: str, passages: Sequence[str], model: str | None = None) -> list[float]:
    """A logit for each passage: above 0, it more likely answers the query than not."""
    encoder = _cross_encoder(model or RERANKER)
    pairs = [(query, passage) for passage in passages]
    return encoder.predict(pairs, batch_size=_BATCH, show_progress_bar=False).tolist() if pairs else []


@cache
def _cross_encoder(name: str) -> Any:
    with loading(name):
        from sentence_transformers import CrossEncoder
        from torch.nn import Identity

        return CrossEncoder(name, activation_fn=Identity())
