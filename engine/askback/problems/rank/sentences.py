"""The best sentences of the best documents."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from askback.language.sentence_breaks import sentence_spans
from askback.problems.rank.index import Index
from askback.problems.rank.ranker import RERANKED, Ranked, Ranker
from askback.problems.rank.scoring import score

DOCUMENTS_READ = 100
# A sentence often leaves its subject to its document, so that document's score counts too.
DOCUMENT_POWER = 0.5
FEEDBACK_WEIGHT = 0.3


class Sentence(NamedTuple):
    document: str
    field: str
    start: int
    end: int
    text: str


def best_sentences(
    ranker: Ranker, text: str, ranked: Ranked, texts: Sequence[Sequence[str]], limit: int
) -> list[tuple[Sentence, float]]:
    """`texts` has the id, the title and the text of each document in `ranked`."""
    sentences = [sentence for document in texts for sentence in _sentences(*document)]
    numbered = ((str(number), "", sentence.text) for number, sentence in enumerate(sentences))
    rows = ranker.index.rows(sentence.document for sentence in sentences)
    languages = {str(number): ranker.index.stream.languages[row] for number, row in enumerate(rows.tolist())}
    index = Index.of_texts(numbered, ranker.index, languages)
    if indicator := ranked.scored.indicator:
        scores = indicator.scores(index, None, limit)
    else:
        query = ranked.query | ranked.synonyms
        for term, weight in ranked.scored.added.items():
            query[term] = query.get(term, 0) + FEEDBACK_WEIGHT * weight
        method = replace(ranker.method, steps=ranker.method.steps & {"proximity"})
        scores = score(index, method, query, limit).scores
    of_documents = ranked.scored.scores[rows]
    scores *= (of_documents / (of_documents.max(initial=0) or 1)) ** DOCUMENT_POWER
    if "neural" in ranker.method.steps:
        rows = index.best(scores, RERANKED)
        ranker.rerank(text, [sentences[row].text for row in rows], scores, rows)
    return [(sentences[row], float(scores[row])) for row in index.best(scores, limit)]


def _sentences(id: str, title: str, text: str) -> list[Sentence]:
    found = [Sentence(id, "text", start, end, text[start:end]) for start, end in sentence_spans(text)]
    repeated = found and found[0].text.rstrip(". ") == title.rstrip(". ")
    return [Sentence(id, "title", 0, len(title), title), *found] if title and not repeated else found
