"""How well passages fit a query: by a cross-encoder, or by the angle between their embeddings."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from askback.language.neural.loading import loading
from askback.progress import progress

RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
ENCODER = "intfloat/e5-small-v2"
MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_EMBEDDINGS_KEPT = 50_000
_BATCH = 8  # on a CPU, larger batches only add padding
_TEXTS_AT_ONCE = 128
_ENCODING = {"batch_size": _BATCH, "normalize_embeddings": True, "show_progress_bar": False}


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
    asked = _encoder(name).encode_query(query, prompt=_prompt(name, "query"), **_ENCODING)
    return (embed(passages, name) @ asked).tolist() if passages else []


def embed(texts: Sequence[str], model: str | None = None) -> NDArray[np.float32]:
    """A row of length 1 for each text. By default, translations lie close together."""
    name = model or MULTILINGUAL_ENCODER
    encoder, known = _encoder(name), _embeddings(name)
    found = {text: known[text] for text in texts if text in known}
    new = sorted(set(texts) - found.keys(), key=lambda text: (len(text), text))
    with progress("Embedding", len(new), "texts") as advance:
        for start in range(0, len(new), _TEXTS_AT_ONCE):
            batch = new[start : start + _TEXTS_AT_ONCE]
            rows = encoder.encode_document(batch, prompt=_prompt(name, "passage"), **_ENCODING)
            found.update(zip(batch, rows, strict=True))
            advance(len(batch))
    if len(known) > _EMBEDDINGS_KEPT:
        known.clear()
    known.update(found)
    return np.array([found[text] for text in texts], np.float32)


def _prompt(name: str, role: str) -> str | None:
    """E5 was trained with these words before its input, and its files do not say so."""
    return f"{role}: " if "e5-" in name.lower() else None


@cache
def _embeddings(name: str) -> dict[str, Any]:
    return {}


@cache
def _encoder(name: str) -> Any:
    with loading(name):
        from sentence_transformers import SentenceTransformer

        return SentenceTransformer(name)
