"""How well passages fit a query: by a cross-encoder, or by the angle between their embeddings."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from askback.language.neural.loading import loading

RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
ENCODER = "intfloat/e5-small-v2"
_EMBEDDINGS_KEPT = 50_000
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


def similarities(query: str, passages: Sequence[str], model: str | None = None) -> list[float]:
    """The cosine of each passage's embedding and the query's."""
    name = model or ENCODER
    # E5 was trained with these words before its input, and its files do not say so.
    asking, telling = ("query: ", "passage: ") if "e5-" in name.lower() else (None, None)
    encoder, known = _encoder(name), _embeddings(name)
    if len(known) > _EMBEDDINGS_KEPT:
        known.clear()
    new = [passage for passage in dict.fromkeys(passages) if passage not in known]
    options = {"batch_size": _BATCH, "normalize_embeddings": True, "show_progress_bar": False}
    known.update(zip(new, encoder.encode_document(new, prompt=telling, **options), strict=True))
    asked = encoder.encode_query(query, prompt=asking, **options)
    return [float(known[passage] @ asked) for passage in passages]


@cache
def _embeddings(name: str) -> dict[str, Any]:
    return {}


@cache
def _encoder(name: str) -> Any:
    with loading(name):
        from sentence_transformers import SentenceTransformer

        return SentenceTransformer(name)
