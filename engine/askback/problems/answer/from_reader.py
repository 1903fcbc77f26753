"""Answers by the neural extra: a reranker picks the passages, and a reader marks spans in them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.special import expit

from askback.errors import UsageError
from askback.language.neural import rerank
from askback.language.neural.reader import half_precision, load_reader, read
from askback.language.questions.extraction import Span, answer_words, overlap, pooled
from askback.language.questions.lexicon import keys
from askback.language.questions.need import Need
from askback.language.questions.network import log_shares
from askback.language.questions.sentences import Sentence, Source, sentence_spans
from askback.problems.answer.from_text import CANDIDATES, item_of
from askback.problems.answer.results import Item
from askback.problems.answer.trace import Trace
from askback.problems.answer.validation import supports

CHECKER = "deepset/roberta-base-squad2"
_WORTH_CHECKING = 5.0
_LONGEST_PASSAGE = 1500
_RERANKED, _READ = 10, 3
# In logits: a passage so far behind the best is not read.
_FARTHEST = 5.0
_RELEVANCE_WEIGHT = 2.5
_TEMPERATURE = 2.5


@dataclass(frozen=True)
class _Passage:
    source: Source
    text: str

    @property
    def titled(self) -> str:
        return (
            self.text
            if self.text == self.source.title
            else f"{self.source.title[:300]}. {self.text}".lstrip(". ")
        )

    def sentence_at(self, start: int, end: int) -> Sentence:
        touched = [(a, b) for a, b in sentence_spans(self.text) if a < end and b > start]
        return Sentence(
            self.source, touched[0][0], " ".join(self.text[touched[0][0] : touched[-1][1]].split())
        )


@dataclass(frozen=True)
class Models:
    """Names on Hugging Face, or folders. None is the default one, and the checker may be "none"."""

    reader: str | None = None
    reranker: str | None = None
    checker: str | None = None


def read_answers(
    trace: Trace, need: Need, sources: Sequence[Source], models: Models, notes: list[str]
) -> list[Item]:
    question, passages = need.question.doc.text, _best_passages(need, sources)
    with half_precision():
        scores = rerank(question, [passage.titled for passage in passages], models.reranker)
    best = sorted(zip(scores, passages, strict=True), key=lambda pair: -pair[0])[:_READ]
    best = [(score, passage) for score, passage in best if score >= best[0][0] - _FARTHEST]
    trace.stage("passage reranking", (f"{score:5.1f}  {passage.source.id}" for score, passage in best))
    readings = [(score, p, found) for score, p in best if (found := read(question, p.text, models.reader))]
    if not readings:
        return []
    logits = np.array([_RELEVANCE_WEIGHT * score + found[0].margin for score, _, found in readings])
    spans, margins, passage_of = [], {}, {}
    for weight, (_, passage, found) in zip(np.exp(log_shares(logits / _TEMPERATURE)), readings, strict=True):
        for start, end, share, _ in found:
            text = " ".join(passage.text[start:end].split())
            spans.append(Span(text, passage.sentence_at(start, end), share=float(weight * share)))
            margins[id(spans[-1])], passage_of[id(spans[-1])] = found[0].margin, passage.text
    chosen = pooled(sorted(spans, key=lambda span: -span.share), CANDIDATES)
    trace.stage(
        "answer extraction",
        (f"{share:.2f}  {span.text}; {margins[id(span)]:+.1f} against no answer" for span, share in chosen),
    )
    span, share = chosen[0]
    margin, second = margins[id(span)], None
    if margin > _WORTH_CHECKING:
        second = _second_opinion(question, passage_of[id(span)], span.text, models.checker, notes)
    other, agreement = second or ((margin, share) if margin > _WORTH_CHECKING else (min(margin, -3), 0.3))
    if second:
        trace.stage("second reading", [f"agrees to {agreement:.2f}; {other:+.1f} against no answer"])
    if trace.wanted:
        supports(trace, need, [span.text for span, _ in chosen])
    # A logistic regression on the tuning articles of SQuAD 2.0, rounded.
    confidence = expit(0.1 * (margin + other) + 0.6 * np.log(share * (agreement + 0.02)) - 0.85)
    return [item_of(span, confidence * own / share) for span, own in chosen]


def _second_opinion(
    question: str, passage: str, answer: str, checker: str | None, notes: list[str]
) -> tuple[float, float] | None:
    """Another reader's margin over no answer, and how much of `answer` it would give too."""
    if checker == "none":
        return None
    if checker is None and (problem := _checker_problem()):
        notes.append(problem)
        return None
    found = read(question, passage, checker or CHECKER)
    words = answer_words(answer)
    agreement = sum(r.share * overlap(answer_words(passage[r.start : r.end]), words) for r in found)
    return (found[0].margin, agreement) if found else None


@cache
def _checker_problem() -> str | None:
    """The default checker is a help and no need, so it is tried only once."""
    try:
        load_reader(CHECKER)
    except UsageError:
        return f"cannot load {CHECKER}, so no second reader checked the answer; --checker none does not try"
    return None


def _best_passages(need: Need, sources: Sequence[Source]) -> list[_Passage]:
    passages = [_Passage(source, text) for source in sources for text in _pieces(source.text or source.title)]

    def promise(passage: _Passage) -> float:
        return passage.source.score * need.share(
            {need.synonyms.get(key, key) for key in keys(passage.titled)}
        )

    return sorted(passages, key=promise, reverse=True)[:_RERANKED]


def _pieces(text: str) -> Iterator[str]:
    """Whole sentences."""
    first = last = 0
    for start, end in sentence_spans(text):
        if end - first > _LONGEST_PASSAGE and last > first:
            yield text[first:last]
            first = start
        last = end
    if last > first:
        yield text[first:last]
