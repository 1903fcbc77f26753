"""From a question to its best documents and sentences."""

from collections.abc import Collection, Sequence

from askback.language.parsing import load_model
from askback.language.questions.lexicon import keys
from askback.language.questions.need import Need
from askback.language.questions.network import Features, log_shares, network
from askback.language.questions.sentences import (
    Sentence,
    Source,
    entity_features,
    sentences_of,
    word_features,
)
from askback.problems.answer.trace import Trace
from askback.problems.rank import retrieve

DOCUMENTS = 10
PARSED_SENTENCES = 6
# Of long documents, only so many sentences get the ranker's features.
_MOST_SENTENCES = 300


def best_documents(trace: Trace, need: Need, within: Collection[str] | None) -> list[Source]:
    hits = retrieve(trace.store, need.query, DOCUMENTS, within)
    rows = {row["id"]: row for row in trace.read("documents.texts", ids=[id for id, _ in hits])}
    sources = [
        Source(id, rows[id]["title"] or "", rows[id]["text"] or "", rank, score / hits[0][1])
        for rank, (id, score) in enumerate(hits)
        if id in rows
    ]
    trace.stage("document retrieval", (f"{score:5.1f}  {id}" for id, score in hits))
    return sources


def pool_of(need: Need, sources: Sequence[Source]) -> list[Sentence]:
    sentences = [sentence for source in sources for sentence in sentences_of(source)]
    if len(sentences) > _MOST_SENTENCES:
        sentences.sort(key=lambda s: -need.share({need.synonyms.get(key, key) for key in keys(s.text)}))
    return sentences[:_MOST_SENTENCES]


def skimmed(need: Need, sentences: Sequence[Sentence]) -> dict[Sentence, Features]:
    """The best first, by their words alone."""
    return _ordered(dict(zip(sentences, word_features(need, sentences), strict=True)), "skimming")


def ranked(need: Need, sentences: dict[Sentence, Features]) -> dict[Sentence, Features]:
    """Parses them, and orders them again with their entities' types."""
    unread = [sentence for sentence in sentences if sentence.doc is None]
    for sentence, doc in zip(unread, load_model().pipe(s.text for s in unread), strict=True):
        sentence.doc = doc
    typed = {s: own | entity_features(need, s.doc) for s, own in sentences.items() if s.doc is not None}
    ordered = _ordered(typed, "sentences")
    return {
        s: own | {"score": s.score / 3, f"place {place}": 1} for place, (s, own) in enumerate(ordered.items())
    }


def _ordered(sentences: dict[Sentence, Features], model: str) -> dict[Sentence, Features]:
    if sentences:
        scores = log_shares(network(model).scores(list(sentences.values())))
        for sentence, score in zip(sentences, scores.tolist(), strict=True):
            sentence.score = score
    return dict(sorted(sentences.items(), key=lambda item: -item[0].score))
