"""`rank`: the best documents or sentences for a text, with their snippets."""

from collections.abc import Iterable, Sequence
from typing import Any

from askback.errors import UsageError
from askback.language.stems import STOP_MARK
from askback.language.words import tokenize
from askback.problems.rank.index import Index
from askback.problems.rank.keywords import keywords as keywords_of
from askback.problems.rank.method import method_named
from askback.problems.rank.ranker import Ranked, Ranker
from askback.problems.rank.results import RankedHit, RankedTerm, Ranking, SentenceHit
from askback.problems.rank.sentences import DOCUMENTS_READ, best_sentences
from askback.problems.scale import hit_counts, is_large
from askback.problems.snippets import Marker
from askback.problems.wording import check_count, listed
from askback.store import Store
from askback_grammar.resolved import Token, Words
from askback_grammar.tree import Or

_MOST_CHECKED = 100


def rank(
    store: Store,
    text: str,
    limit: int = 10,
    model: str | None = None,
    within: Any = None,
    expand: str | Iterable[str] | None = None,
    feedback: Any = None,
    sentences: bool = False,
    keywords: bool = False,
    encoder: str | None = None,
) -> Ranking:
    method = method_named(model, expand)
    check_count("the limit", limit, 0)
    if not isinstance(text, str) or not (tokenize(text) or feedback is not None):
        raise UsageError("there are no words to rank by", "give a text, such as 'insulin resistance in mice'")

    for _ in range(2):  # again if the corpus turns out to have changed since it was indexed
        revision = store.cached("revision", lambda: store.state().get("revision"))
        ranker = Ranker(store, method, within, feedback, encoder)
        ranked = (
            ranker.ranked(text, max(limit, DOCUMENTS_READ)) if sentences else ranker.documents(text, limit)
        )
        [read] = store.read("ranking.texts", ids=[ranker.index.ids[row] for row in ranked.rows.tolist()])
        if read["revision"] == revision:
            break
        store.state()

    index = ranker.index
    texts = [(id, title or "", body or "") for id, title, body in read["texts"]]
    marker = _marker(index, ranked)
    if sentences:
        hits = _sentence_hits(ranker, text, ranked, texts, limit, marker)
    else:
        scores = {index.ids[row]: float(ranked.scored.scores[row]) for row in ranked.rows.tolist()}
        hits = []
        for id, title, body in texts:
            heading, snippet = marker.title(title), marker.snippet(body)
            hits.append(RankedHit(id, scores[id], heading.text, snippet.text, snippet.marks, heading.marks))
    for hit in hits if keywords else ():
        hit.keywords = keywords_of(index, index.row_of[hit.id])
    ids = list(dict.fromkeys(hit.id for hit in hits))
    return Ranking(
        text, method.name, ids, hits, _terms(index, ranked), ranker.notes + _unknown(store, index, text)
    )


def _sentence_hits(
    ranker: Ranker,
    text: str,
    ranked: Ranked,
    texts: Sequence[tuple[str, str, str]],
    limit: int,
    marker: Marker,
) -> list[RankedHit]:
    titles = {id: title for id, title, _ in texts}
    hits: list[RankedHit] = []
    for (id, field, start, end, written), score in best_sentences(ranker, text, ranked, texts, limit):
        title, sentence = marker.title(titles[id]), marker.sentence(written)
        hits.append(
            SentenceHit(
                id, score, title.text, sentence.text, sentence.marks, title.marks, [], field, start, end
            )
        )
    return hits


def _marker(index: Index, ranked: Ranked) -> Marker:
    """Marks what the user asked for. Terms from feedback are many and common, and would drown that."""
    terms = [*ranked.query, *ranked.synonyms] or list(ranked.scored.added)[:5]
    tokens = (Token("inflected", index.word(term), forms=index.spellings(term)) for term in terms)
    return Marker(Or(tuple(Words((token,)) for token in tokens)))


def _terms(index: Index, ranked: Ranked) -> list[RankedTerm]:
    sources = {"query": ranked.query, "vocabulary": ranked.synonyms, "feedback": ranked.scored.added}
    terms = [
        RankedTerm(index.word(term), weight, source)
        for source, weights in sources.items()
        for term, weight in weights.items()
    ]
    if indicator := ranked.scored.indicator:
        for term, weight, shape in zip(indicator.terms, indicator.weights, indicator.shapes, strict=True):
            terms.append(RankedTerm(index.word(term), float(weight), "indicator", shape.tolist()))
    return terms


def _unknown(store: Store, index: Index, text: str) -> list[str]:
    words = list(dict.fromkeys(tokenize(text)))
    unknown = [
        word
        for word, keys in zip(words, index.keys(words), strict=True)
        if not any(key in index.numbers or key.startswith(STOP_MARK) for key in keys)
    ]
    if unknown and is_large(store):  # the index has a shortlist only
        counts = hit_counts(store, [[word] for word in unknown[:_MOST_CHECKED]], 1)
        unknown = [word for word, count in zip(unknown, counts, strict=False) if not count]
    return [f"no document has {listed(list(map(repr, unknown)))}"] if unknown else []
