"""Answers from sentences, by the lecture's stages."""

import math
from collections.abc import Mapping, Sequence
from itertools import islice

from scipy.special import expit

from askback.language.questions.classes import entity_labels
from askback.language.questions.extraction import (
    Span,
    answer_words,
    by_evidence,
    choices,
    overlap,
    pooled,
    scored,
)
from askback.language.questions.lexicon import key, keys
from askback.language.questions.need import Need
from askback.language.questions.network import Features, network
from askback.language.questions.patterns import matches
from askback.language.questions.sentences import Sentence
from askback.language.words import tokenize
from askback.problems.answer.results import Evidence, Item
from askback.problems.answer.retrieval import PARSED_SENTENCES, ranked, skimmed
from askback.problems.answer.trace import Trace
from askback.problems.answer.validation import Support, supports

CANDIDATES = 3
# In logits. The training corpus has no relations to learn it from.
_RELATED_BONUS = 1.0
_OFF_TARGET = 3.0
_LEAST_FOR_ITEM = 0.02


def best_sentences(
    trace: Trace, need: Need, sentences: Sequence[Sentence], patterns: Mapping[str, float]
) -> dict[Sentence, Features]:
    pool = skimmed(need, sentences)
    matching = (sentence for sentence in pool if any(matches(need.question, patterns, sentence.text)))
    chosen = [*islice(pool, PARSED_SENTENCES), *islice(matching, 2)]
    best = ranked(need, {sentence: pool[sentence] for sentence in chosen})
    trace.stage("sentence retrieval", (f"{math.exp(s.score):.2f}  {s.source.id}: {s.text}" for s in best))
    trace.stage(
        "sentence annotation",
        (", ".join(f"{e.text} ({e.label_})" for e in s.doc.ents) or "no entities" for s in best if s.doc),
    )
    return best


def extracted(
    trace: Trace, need: Need, sentences: Mapping[Sentence, Features], patterns: Mapping[str, float]
) -> tuple[list[Item], list[Item], list[Evidence]]:
    """Rival answers, the surest first; all that fill the asked role; and the sentences, the most telling first."""
    spans = scored(choices(need, sentences, patterns), network("spans"))
    best = pooled(spans, CANDIDATES)
    trace.stage(
        "answer extraction",
        (
            f"{share:.2f}  {span.text}" + "".join(f"; by {why}" for why in span.reasons)
            for span, share in best
        ),
    )
    if not best:
        return [], [], []
    found = supports(trace, need, [span.text for span, _ in best])
    features = [
        confidence_features(need, span, share, sentences[span.sentence], support)
        for (span, share), support in zip(best, found, strict=True)
    ]
    logits = network("confidence").scores(features) + [_RELATED_BONUS * support.related for support in found]
    logits -= [_OFF_TARGET * _is_off_target(need, span.sentence) for span, _ in best]
    rivals = [item_of(span, expit(logit)) for (span, _), logit in zip(best, logits, strict=True)]
    rivals.sort(key=lambda item: -item.confidence)
    evidence = [Evidence(sentence.source.id, sentence.text) for sentence in by_evidence(spans, best)]
    return rivals, _fillers(spans, sentences, rivals[0].confidence), evidence


def _is_off_target(need: Need, sentence: Sentence) -> bool:
    """Whether the question is about a name of which the sentence's whole document has no word."""
    target = need.question.target
    if (
        target is None
        or target.text.islower()
        or not need.target
        or not need.target.isdisjoint(keys(sentence.text))
    ):
        return False
    return need.target.isdisjoint(map(key, tokenize(f"{sentence.source.title} {sentence.source.text}")))


def confidence_features(
    need: Need, span: Span, share: float, sentence: Features, support: Support
) -> Features:
    labels = entity_labels(need.kind)
    entities = span.sentence.doc.ents if span.sentence.doc else ()
    fits = any(e.label_ in labels and (e.text in span.text or span.text in e.text) for e in entities)
    covered = sum(sentence[name] for name in ("weight of keywords", "keywords in title", "synonyms"))
    return {
        "always": 1,
        "share": share,
        "log share": math.log(share + 1e-3),
        "keywords in sentence": covered,
        "keywords in document": min(sentence["keywords in document"] + sentence["synonyms"], 1),
        "target": sentence["target"],
        "role": span.fills,
        "type fits": fits,
        "type does not fit": bool(labels) and not fits,
        "bag of words": math.log1p(support.words),
        "phrases": math.log1p(support.phrases),
        "declarative": support.declarative > 0,
    }


def item_of(span: Span, confidence: float) -> Item:
    return Item(
        span.text, round(float(confidence), 3), [Evidence(span.sentence.source.id, span.sentence.text)]
    )


def _fillers(spans: Sequence[Span], sentences: Mapping[Sentence, Features], confidence: float) -> list[Item]:
    """Spans of sentences that have all that the question says. They are no rivals, so none is less sure."""
    items: list[Item] = []
    for span in spans:
        own = sentences[span.sentence]
        if span.fills and own["target"] > 0.99 and span.share >= _LEAST_FOR_ITEM * spans[0].share:
            new, words = item_of(span, confidence), answer_words(span.text)
            same = next((item for item in items if overlap(answer_words(item.answer), words)), None)
            if same is None:
                items.append(new)
            elif new.evidence[0] not in same.evidence and same.answer.lower() in span.text.lower():
                same.evidence += new.evidence
    return items
